// A P's allocation cache, which lets it allocate without a lock.
//
// For each kind of slot it holds one span and, within that, a *run* of adjacent free slots that are already zeroed and
// marked as allocated. To allocate is only to bump a pointer through the run, which generated code does inline.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "runtime/abi/values.h"
#include "runtime/heap/page_heap.h"
#include "runtime/heap/sampler.h"

// The linker defines these if the program has any shape.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" __attribute__((weak)) const mgo::abi::Shape __start_mgo_shapes[], __stop_mgo_shapes[];
// NOLINTEND(bugprone-reserved-identifier)

namespace mgo::heap {

// Kinds of slot are numbered. First come three for each size class, then the program's shapes.
constexpr size_t kPlainKinds = 0;                  // No pointers.
constexpr size_t kPointerKinds = kClassCount;      // Only pointers, as in []*T, and no larger than a shape.
constexpr size_t kTrailedKinds = 2 * kClassCount;  // With a trailer.
constexpr size_t kShapeKinds = 3 * kClassCount;

inline size_t shapeCount() { return __stop_mgo_shapes - __start_mgo_shapes; }

// Makes the pools, before any Cache.
void initializePools();
// Offers a swept span's free slots to every P.
void addToPool(Span& span);

// Objects by size class, and their bytes. The numbers only grow, except that a flush takes back unused slots.
struct Tally {
  std::array<uint64_t, kClassCount> objects{};
  uint64_t bytes = 0;

  void add(const Span& span, int64_t count) {
    objects[span.sizeClass] += count;
    bytes += count * span.slotSize;
  }
};

// Only its P touches it, or a thread that has stopped the world.
class Cache {
 public:
  // The shapes' runs follow the Cache in memory, so this many more zeroed bytes must come after it.
  static size_t trailingBytes() { return shapeCount() * sizeof(abi::FreeRun); }
  Cache();

  abi::FreeRun& run(size_t kind) { return reinterpret_cast<abi::FreeRun*>(this + 1)[ptrdiff_t(kind - kShapeKinds)]; }

  // Replaces an exhausted run, from the current span, or else the pool, or else new pages. While the collector marks,
  // the new run's slots are black. If `filled`, the caller is about to overwrite all of the first slot, which has no
  // pointers, so that one is not zeroed. Returns false if it needs fresh pages and `source` forbids them.
  bool refill(size_t kind, PageSource source, bool filled);
  // Returns a span whose one slot is allocated, and black while the collector marks. It counts as having no pointers
  // yet, and the caller must zero its dirty pages. Returns null if it needs fresh pages and `source` forbids them.
  Span* allocateLarge(size_t size, PageSource source, bool dense = false);

  // Gives back every run and span, so that the states and the tally say exactly what is allocated.
  void flush();

  const Tally& allocated() const { return allocated_; }

  // Whether the heap profile is to record the large object, or the first slot of the run, that was handed out last.
  bool takeSampled() { return std::exchange(sampled_, false); }
  Sampler sampler;

 private:
  struct Cursor {
    Span* span;          // Null if the kind has not been used since the last flush.
    Cursor* nextActive;  // Links those with a span.
    uint64_t free;       // The free slots of the group that are not yet in a run.
    uint32_t group;
    bool sampleDue;  // The run was cut short before a slot that is to be sampled.
  };

  bool advance(Cursor& cursor, size_t kind, PageSource source);

  bool sampled_ = false;
  Tally allocated_;
  Cursor* cursors_;  // One for each kind.
  Cursor* active_ = nullptr;
  [[maybe_unused]] abi::FreeRun classRuns_[kShapeKinds]{};  // Last, so that run() sees one array.
};

}  // namespace mgo::heap
