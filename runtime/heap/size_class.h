// Size classes: the sizes that small objects are rounded up to.
//
// They are the ones Go uses, because a program can see them in cap(s) after an append.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime/abi/values.h"
#include "runtime/heap/region.h"

namespace mgo::heap {

constexpr size_t kWordSize = sizeof(uintptr_t);
constexpr size_t kPageSize = 8192;
constexpr size_t kMaxSmallSize = 32768;  // A larger object has a span to itself.

inline constexpr auto kClassSizes = std::to_array<uint16_t>({
    0,    8,    16,   24,    32,    48,    64,    80,    96,    112,   128,   144,   160,   176,   192,   208,   224,
    240,  256,  288,  320,   352,   384,   416,   448,   480,   512,   576,   640,   704,   768,   896,   1024,  1152,
    1280, 1408, 1536, 1792,  2048,  2304,  2688,  3072,  3200,  3456,  4096,  4864,  5376,  6144,  6528,  6784,  6912,
    8192, 9472, 9728, 10240, 10880, 12288, 13568, 14336, 16384, 18432, 19072, 20480, 21760, 24576, 27264, 28672, 32768,
});
constexpr size_t kClassCount = kClassSizes.size();

inline constexpr auto kClassOfWords = [] {
  std::array<uint8_t, kMaxSmallSize / kWordSize + 1> table{};
  uint8_t sizeClass = 0;
  for (size_t words = 0; words < table.size(); words++) {
    if (words * kWordSize > kClassSizes[sizeClass]) sizeClass++;
    table[words] = sizeClass;
  }
  return table;
}();

// `size` is at most kMaxSmallSize.
constexpr size_t classOf(size_t size) { return kClassOfWords[(size + kWordSize - 1) / kWordSize]; }

// An object with pointers whose size is not known until run time has a *trailer*: one word at the end of its slot,
// which points to its Layout. Up to abi::kMaxShapeSize the slot is a word longer than its size class. Above that the
// word is taken out of the class, because Go takes a word for a header there, and cap(s) must agree with Go's.
constexpr size_t trailedClassOf(size_t size) { return classOf(size > abi::kMaxShapeSize ? size + kWordSize : size); }
constexpr size_t trailedSlotSize(size_t sizeClass) {
  size_t size = kClassSizes[sizeClass];
  return size > abi::kMaxShapeSize ? size : size + kWordSize;
}
constexpr size_t kMaxTrailedSize = kMaxSmallSize - kWordSize;

// The bytes that an allocation of `size` may use.
constexpr size_t usableSize(size_t size, bool pointers) {
  if (size > (pointers ? kMaxTrailedSize : kMaxSmallSize))
    return size > kArenaCapacity ? size : roundUp(size, kPageSize);
  return pointers ? trailedSlotSize(trailedClassOf(size)) - kWordSize : kClassSizes[classOf(size)];
}

constexpr size_t kMaxSlots = 1024;  // In a span.

// For an offset in a span, offset * reciprocalOf(slotSize) >> 32 is offset / slotSize.
constexpr uint32_t reciprocalOf(uint32_t slotSize) { return UINT32_MAX / slotSize + 1; }

// The number of pages in a span of such slots, which wastes at most a sixteenth of it. A roomy span spreads the cost of
// its record, and of taking locks, over more objects. It would be wasted on a kind of object that is seldom allocated.
constexpr size_t spanPages(size_t slotSize, bool roomy) {
  constexpr size_t kRoomyPages = 4;
  size_t mostPages = slotSize * kMaxSlots / kPageSize;
  size_t pages = !roomy ? 1 : mostPages < kRoomyPages ? mostPages : kRoomyPages;
  while (pages * kPageSize % slotSize > pages * kPageSize / 16) pages++;
  return pages;
}

}  // namespace mgo::heap
