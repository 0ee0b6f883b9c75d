// Finds the pointers in memory from its Layout.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/abi/values.h"
#include "runtime/heap/span.h"

namespace mgo::gc {

// The program may be writing the word at this very moment.
inline uintptr_t loadWord(uintptr_t base, size_t index) {
  return __atomic_load_n(reinterpret_cast<const uintptr_t*>(base) + index, __ATOMIC_RELAXED);
}

// Calls visit with the word at each set bit of the mask.
template <typename Visit>
[[gnu::always_inline]] inline void forEachMasked(uintptr_t base, uint64_t mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(loadWord(base, std::countr_zero(mask)));
}

// Calls visit(address, mask) for stretches of up to 64 words, whose masks together have the pointers
// among words [from, to) of an array at `base`.
template <typename Visit>
void forEachMask(uintptr_t base, size_t from, size_t to, const abi::Layout& layout, Visit visit) {
  size_t stride = layout.size / heap::kWordSize;
  size_t pointerWords = layout.pointerWords;
  const uint64_t* masks = layout.mask();
  // Several small elements are taken as one.
  uint64_t repeated = masks[0];
  for (; stride <= 32 && stride < to; stride *= 2) {
    repeated |= repeated << stride;
    pointerWords += stride;
    masks = &repeated;
  }
  for (size_t element = from == 0 ? 0 : from - from % stride; element < to; element += stride) {
    size_t first = std::max(from, element) - element;
    size_t end = std::min(to - element, pointerWords);
    for (size_t word = first / 64 * 64; word < end; word += 64) {
      uint64_t mask = masks[word / 64];
      if (first > word) mask &= ~uint64_t{0} << (first - word);
      if (end - word < 64) mask &= ~(~uint64_t{0} << (end - word));
      visit(base + (element + word) * heap::kWordSize, mask);
    }
  }
}

// Calls visit with each pointer in `size` bytes of values.
template <typename Visit>
void forEachPointer(const void* start, size_t size, const abi::Layout& layout, Visit visit) {
  forEachMask(reinterpret_cast<uintptr_t>(start), 0, size / heap::kWordSize, layout,
              [&](uintptr_t address, uint64_t mask) { forEachMasked(address, mask, visit); });
}

// The contents of a slot with a trailer. The layout is null if the slot has yet to be taken from its run.
inline heap::Extent trailedExtent(uintptr_t address, size_t slotSize) {
  size_t size = slotSize - heap::kWordSize;
  return {reinterpret_cast<void*>(address), size, reinterpret_cast<const abi::Layout*>(loadWord(address + size, 0))};
}

// Calls visit with each pointer in an object.
template <typename Visit>
void forEachPointer(heap::Object object, Visit visit) {
  const heap::Span& span = *object.span;
  if (span.scanWord == 0) return;
  if (span.scan == heap::Scan::kMask) return forEachMasked(object.address(), span.scanWord, visit);
  heap::Extent extent =
      span.scan == heap::Scan::kTrailer ? trailedExtent(object.address(), span.slotSize) : span.extent;
  if (extent.layout != nullptr) forEachPointer(extent.address, extent.size, *extent.layout, visit);
}

}  // namespace mgo::gc
