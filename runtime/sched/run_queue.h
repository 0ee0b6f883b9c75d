// The queues of goroutines that are ready to run: one for each P, and a global one.
//
// A P's queue is a lock-free ring buffer with one producer and many consumers: only the thread that holds the P adds to
// it, and both that owner and thieves on other Ps take from it. Beside the ring is the *run-next slot*, which holds one
// goroutine that goes ahead of all the others. That is usually one that has just been woken by a send, so that it runs
// while the value is still in the processor's cache.
//
// Invariants
//   Q1. The ring holds the items from head_ to tail_, at most kCapacity. Both counters only grow, modulo 2^32.
//   Q2. Only the owner writes the slots and tail_. It fills a slot before it publishes the new tail_.
//       Not asserted: a queue does not know its owner. ThreadSanitizer tests the order.
//   Q3. A taker reads slots first, and then claims them by a compare-and-swap on head_. If the owner has reused
//       any of those slots, head_ has moved, the swap fails and what was read is dropped. So every item is taken
//       exactly once.
//       Not asserted here: a goroutine that was taken twice breaks R1.
//   Q4. Adding ends in a sequentially consistent write, and isEmpty() reads likewise. idle_set.h builds on that.
//       Not asserted: a memory order cannot be observed.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>

#include "runtime/os/lock.h"

namespace mgo::sched {

// The global queue is a ring buffer under a lock, which grows without bound. A list linked through the Gs would need no
// memory, but moving a batch would then take a cache miss for each G.
template <typename T>
class GlobalQueue {
 public:
  size_t size() const { return size_.load(); }

  void push(std::span<T* const> items) {
    os::Guard guard(lock_);
    size_t size = size_.load(std::memory_order_relaxed);
    while (size + items.size() > capacity_) grow(size);
    for (T* item : items) slots_[(head_ + size++) & (capacity_ - 1)] = item;
    size_.store(size);
  }
  void push(T* item) { push({&item, 1}); }

  // Fills `items` with the oldest, as far as there are any, and returns how many it took.
  size_t pop(std::span<T*> items) {
    os::Guard guard(lock_);
    size_t size = size_.load(std::memory_order_relaxed);
    size_t count = std::min(size, items.size());
    for (T*& item : items.first(count)) item = slots_[head_++ & (capacity_ - 1)];
    size_.store(size - count, std::memory_order_relaxed);
    return count;
  }

 private:
  void grow(size_t size) {
    size_t capacity = std::max(2 * capacity_, os::kPageSize / sizeof(T*));
    auto** slots = static_cast<T**>(os::mapOrDie(capacity * sizeof(T*)));
    for (size_t i = 0; i < size; ++i) slots[i] = slots_[(head_ + i) & (capacity_ - 1)];
    if (slots_ != nullptr) os::unmap(static_cast<void*>(slots_), capacity_ * sizeof(T*));
    slots_ = slots;
    capacity_ = capacity;
    head_ = 0;
  }

  os::Lock<os::LockRank::kGlobalQueue> lock_;
  T** slots_ = nullptr;
  size_t capacity_ = 0;
  size_t head_ = 0;
  std::atomic<size_t> size_{0};
};

template <typename T, uint32_t kCapacity = 256>
class RunQueue {
 public:
  static constexpr uint32_t kHalf = kCapacity / 2;

  // ---- For the owner

  // When the ring is full, its older half goes to `overflow`.
  void push(T* item, GlobalQueue<T>& overflow) {
    uint32_t tail = tail_.load(std::memory_order_relaxed);
    if (tail - head_.load(std::memory_order_acquire) == kCapacity) [[unlikely]]
      spill(overflow);
    slot(tail).store(item, std::memory_order_relaxed);
    tail_.store(tail + 1);
  }

  // The ring must have room for them all.
  void pushAll(std::span<T* const> items) {
    uint32_t tail = tail_.load(std::memory_order_relaxed);
    os::check(tail - head_.load(std::memory_order_relaxed) + items.size() <= kCapacity, "Q1: a run queue overflows");
    for (T* item : items) slot(tail++).store(item, std::memory_order_relaxed);
    tail_.store(tail);
  }

  // Fills the run-next slot, and returns what was there.
  T* swapNext(T* item) { return next_.exchange(item); }

  T* pop() {
    uint32_t head = head_.load(std::memory_order_acquire);
    while (head != tail_.load(std::memory_order_relaxed)) {
      T* item = slot(head).load(std::memory_order_relaxed);
      if (head_.compare_exchange_weak(head, head + 1, std::memory_order_acq_rel)) return item;
    }
    return nullptr;
  }

  // For prefetching: the item that is `skip` places behind the front, or null. A thief may take it at any time.
  T* peek(uint32_t skip) {
    uint32_t head = head_.load(std::memory_order_relaxed);
    return tail_.load(std::memory_order_relaxed) - head > skip ? slot(head + skip).load(std::memory_order_relaxed)
                                                               : nullptr;
  }

  // ---- For anyone

  T* takeNext() { return hasNext() ? next_.exchange(nullptr) : nullptr; }

  // Takes the older half of the ring, rounded up, and returns how many that was.
  uint32_t takeHalf(T* (&items)[kHalf]) {
    for (;;) {
      uint32_t head = head_.load(std::memory_order_acquire);
      uint32_t size = tail_.load(std::memory_order_acquire) - head;
      if (size == 0) return 0;
      if (size > kCapacity) continue;  // The head that we read is stale.
      uint32_t count = size - size / 2;
      for (uint32_t i = 0; i < count; ++i) items[i] = slot(head + i).load(std::memory_order_relaxed);
      if (head_.compare_exchange_strong(head, head + count, std::memory_order_acq_rel)) return count;
    }
  }

  bool hasNext() const { return next_.load() != nullptr; }
  // The number of items in the ring. head_ is read first, so a race can make this too large but never negative.
  uint32_t size() const {
    uint32_t head = head_.load();
    return tail_.load() - head;
  }
  // This can miss an item that the owner is moving from the run-next slot to the ring. That loses no wake-up, since the
  // owner calls wakeIdleP afterwards.
  bool isEmpty() const { return !hasNext() && size() == 0; }

 private:
  std::atomic<T*>& slot(uint32_t index) { return slots_[index % kCapacity]; }

  [[gnu::noinline]] void spill(GlobalQueue<T>& overflow) {
    T* items[kHalf];
    overflow.push({items, takeHalf(items)});
  }

  std::atomic<uint32_t> head_{0};
  std::atomic<uint32_t> tail_{0};
  std::atomic<T*> next_{nullptr};
  std::atomic<T*> slots_[kCapacity] = {};
};

}  // namespace mgo::sched
