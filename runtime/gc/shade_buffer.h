// The write barrier's buffer. The barrier only appends pointers here, and the marker looks up their objects later, in a
// batch.
//
// Each P has one. It is a ring that only that P fills, but that any P may empty. If it were private, the collector
// would have to stop the world just to learn whether any buffer still leads to a white object, and start it again if
// one did.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace mgo::gc {

struct ShadeBuffer {
  static constexpr size_t kCapacity = 256;
  using Batch = std::array<uintptr_t, kCapacity>;

  std::atomic<uint64_t> head;  // Advanced by the owner, with release order, after it has written a word.
  std::atomic<uint64_t> tail;  // Advanced by compare-and-swap, by whoever has copied the words out.
  std::array<std::atomic<uintptr_t>, kCapacity> words;

  // For the owner. Returns false if the ring is full.
  bool add(uintptr_t word) {
    uint64_t at = head.load(std::memory_order_relaxed);
    if (at - tail.load(std::memory_order_acquire) == kCapacity) return false;
    words[at % kCapacity].store(word, std::memory_order_relaxed);
    head.store(at + 1, std::memory_order_release);
    return true;
  }

  // Empties the ring into `batch`, and says how many words it had.
  size_t takeAll(Batch& batch) {
    for (;;) {
      uint64_t from = tail.load(std::memory_order_acquire);
      size_t count = head.load(std::memory_order_acquire) - from;
      if (count == 0) return 0;
      if (count > kCapacity) continue;  // The tail moved between the two loads.
      for (size_t i = 0; i < count; i++) batch[i] = words[(from + i) % kCapacity].load(std::memory_order_relaxed);
      if (tail.compare_exchange_strong(from, from + count)) return count;
    }
  }
};

}  // namespace mgo::gc
