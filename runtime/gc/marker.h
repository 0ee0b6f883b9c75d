// The marker: turns white objects grey, and grey ones black.
//
// Following one pointer at a time would wait for memory twice an object: for its state, and for
// its contents. So the marker works in rounds. It reads the pointers out of a few dozen grey objects,
// picks out the white ones without branching, and only then marks and prefetches them. Within a step
// no load waits for another, and the processor overlaps the cache misses.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/gc/shade_buffer.h"
#include "runtime/heap/span.h"

namespace mgo::gc {

// Memory that is still to be scanned.
struct Grey {
  uintptr_t tagged;  // An address, with a heap::Scan in its low bits. In an Extent, where to go on from.
  uint64_t scanWord;

  static Grey of(uintptr_t address, heap::Scan scan, uint64_t word) {
    return {address | static_cast<uintptr_t>(scan), word};
  }
  static Grey of(const heap::Extent& extent) {
    return of(reinterpret_cast<uintptr_t>(extent.address), heap::Scan::kExtent, reinterpret_cast<uintptr_t>(&extent));
  }
};

// The grey objects that no marker holds.
size_t sharedGreyCount();

// One P's. It holds grey objects only until its next publish(), which comes before the P runs anything else.
class Marker {
 public:
  // Empties any P's buffer, and makes grey the white objects that it points into.
  void markShaded(ShadeBuffer& buffer);
  void push(Grey grey);
  bool hasGreys() const { return greyCount_ != 0; }

  // Scans until `budget` more work is done. Returns false if there was no grey object left to take.
  bool scan(uint64_t budget);
  // Shares all its grey objects.
  void publish() { share(greyCount_); }

  // Totals, which the collector takes and resets.
  uint64_t markedBytes = 0;
  uint64_t work = 0;

 private:
  static constexpr size_t kRoundObjects = 96;
  static constexpr size_t kRoundPointers = 192;
  static constexpr size_t kMaxFound = kRoundPointers + 64;  // One more mask always fits.
  static_assert(kMaxFound == ShadeBuffer::kCapacity);
  static constexpr size_t kMaxGreys = 2048;

  void scanRound();
  size_t scanArray(Grey grey, size_t foundCount);
  size_t collect(uintptr_t address, uint64_t mask, size_t foundCount);
  void markFound(size_t foundCount);
  void share(size_t count);
  bool takeShared();

  size_t greyCount_ = 0;
  size_t arenaSize_ = 0;  // As the round began. Whatever lies beyond it is new, and so black.
  // Left uninitialised, so that a program that never collects never touches them.
  ShadeBuffer::Batch found_;  // Pointers into the arena.
  struct White {
    heap::Span* span;
    size_t slot;
  };
  std::array<White, kMaxFound> white_;
  std::array<Grey, kMaxGreys> greys_;
};

}  // namespace mgo::gc
