// The runtime's own locks, which block a thread, and the order in which they may be taken.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/os/print.h"
#include "runtime/os/system.h"

namespace mgo::os {

// A thread may take a lock only if all that it holds come earlier in this list. The one exception is
// that a select holds several channels, which it takes in order of address. The checked runtime tests this.
enum class LockRank : uint8_t {
  kChannel,
  kPollDescriptor,
  kSemaphore,
  kTimers,
  kBubble,
  kSampleRate,
  kScheduler,
  kGlobalQueue,
  kGoroutinePool,
  kCarriers,
  kBlocks,
  kSlabs,
  kSpecials,
  kCentral,
  kPageHeap,
  kMarkQueue,
  kProfile,
  kMetadata,
  kTrace,
  kCount,
};

// A futex-based mutex. The runtime's critical sections last nanoseconds, so most of their cost is that of the atomic
// instructions. The usual design needs two: one to take the lock, and one on release to learn whether any thread is
// asleep. This one releases with a plain store, and then reads `sleepers_`. The processor may reorder those two, and so
// miss a thread that is just falling asleep. That is why sleepers wake by themselves every millisecond. Zeroed memory
// is an unlocked lock.
class UnrankedLock {
 public:
  void lock() {
    if (held_.exchange(1, std::memory_order_acquire) != 0) [[unlikely]]
      lockSlow();
  }
  void unlock() {
    held_.store(0, std::memory_order_release);
    if (sleepers_.load(std::memory_order_relaxed) != 0) [[unlikely]]
      wakeSleeper();
  }

 private:
  void lockSlow();
  void wakeSleeper();

  std::atomic<uint32_t> held_{0};
  std::atomic<uint32_t> sleepers_{0};  // Set by each thread that goes to sleep.
};

void noteLocked(LockRank rank);
void noteUnlocked(LockRank rank);
// A bit for the rank of each lock that this thread holds.
uint64_t heldRanks();
// For assertions. Only the checked runtime keeps track, and in the other this is always true.
inline bool holdsNoLock() { return !kChecked || heldRanks() == 0; }

template <LockRank kRank>
class Lock {
 public:
  void lock() {
    if (kChecked) noteLocked(kRank);
    lock_.lock();
  }
  void unlock() {
    lock_.unlock();
    if (kChecked) noteUnlocked(kRank);
  }

 private:
  UnrankedLock lock_;
};

// Holds a lock until the end of a block.
template <typename AnyLock>
class [[nodiscard]] Guard {
 public:
  explicit Guard(AnyLock& lock) : lock_(lock) { lock_.lock(); }
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard() { lock_.unlock(); }

 private:
  AnyLock& lock_;
};

// Lets one thread sleep until another wakes it. A wake-up that comes first is kept for the next wait.
class Event {
 public:
  // May be called in a signal handler.
  void signal();
  // Returns false if the monotonic clock reached `deadline` first.
  bool wait(int64_t deadline = kNever);

 private:
  enum State : uint32_t { kClear, kSignalled, kSleeping };
  std::atomic<uint32_t> state_{kClear};
};

}  // namespace mgo::os
