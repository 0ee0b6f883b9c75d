// The marker: turns white objects grey, and grey ones black.
//
// Marking is bound by cache misses. Following one pointer at a time would stall twice for each object: once to read its
// mark, and once to read its contents. So the marker works in rounds of three steps. It reads the pointers out of a few
// dozen grey objects. It looks up all their marks, and picks out the white ones without branching. Only then does it
// mark those, and prefetch them for the next round. Within a step no load depends on another, so the processor overlaps
// the misses.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/gc/shade_buffer.h"
#include "runtime/heap/span.h"

namespace mgo::gc {

// Memory that is still to be scanned.
struct Grey {
  // The address to scan from, with a heap::Scan in its low bits. It may be partway through an Extent.
  uintptr_t tagged;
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

// Each P has a marker. It keeps grey objects to itself only during a slice of marking, and ends each slice with
// publish(), so that no work is stranded on a P that goes back to running goroutines (G5).
class Marker {
 public:
  // Empties any P's buffer, and makes grey the white objects that it points into.
  void markShaded(ShadeBuffer& buffer);
  void push(Grey grey);
  size_t greyCount() const { return greyCount_; }
  bool hasGreys() const { return greyCount_ != 0; }

  // Scans until `budget` more work is done. Returns false if there was no grey object left to take.
  bool scan(uint64_t budget);
  // Moves all its grey objects to the shared queue.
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
  size_t arenaSize_ = 0;  // The arena's size when the round began. Objects beyond it are new, and so black.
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
