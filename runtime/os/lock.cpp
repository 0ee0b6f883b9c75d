#include "runtime/os/lock.h"

namespace mgo::os {
namespace {

void setHeldRanks(uint64_t ranks) { cpu::writeThreadState<offsetof(cpu::ThreadBlock, heldRanks)>(ranks); }

}  // namespace

void UnrankedLock::lockSlow() {
  // Spins with exponential back-off. Each look at the lock takes its cache line from the holder. Staying away for a
  // while lets the holder get through many critical sections at full speed, which does far more work in all.
  constexpr int kFirstPause = 16;
  constexpr int kLastPause = 512;
  for (int pauses = kFirstPause; pauses <= kLastPause; pauses *= 2) {
    for (int i = 0; i < pauses; ++i) cpu::relax();
    if (held_.load(std::memory_order_relaxed) == 0 && held_.exchange(1, std::memory_order_acquire) == 0) return;
  }
  // The holder is probably not running, so sleep. A release clears `sleepers_` and wakes only one thread. That thread
  // sets it again before it takes the lock, so its own release wakes the next.
  for (;;) {
    sleepers_.store(1);
    if (held_.exchange(1) == 0) return;
    futexWait(held_, 1, kMillisecond);
  }
}

void UnrankedLock::wakeSleeper() {
  sleepers_.store(0);
  futexWake(held_);
}

uint64_t heldRanks() { return cpu::readThreadState<uint64_t, offsetof(cpu::ThreadBlock, heldRanks)>(); }

void noteLocked(LockRank rank) {
  uint64_t held = heldRanks();
  uint64_t bit = uint64_t{1} << static_cast<unsigned>(rank);
  if (held >= bit && !(held == bit && rank == LockRank::kChannel)) {
    print("runtime: taking a lock of rank ", static_cast<int>(rank), " while holding the ranks ", Hex{held}, "\n");
    setHeldRanks(0);
    fatal("lock ordering problem");
  }
  setHeldRanks(held | bit);
}

void noteUnlocked(LockRank rank) { setHeldRanks(heldRanks() & ~(uint64_t{1} << static_cast<unsigned>(rank))); }

void Event::signal() {
  if (state_.exchange(kSignalled) == kSleeping) futexWake(state_);
}

bool Event::wait(int64_t deadline) {
  uint32_t expected = kClear;
  if (state_.compare_exchange_strong(expected, kSleeping)) {
    while (state_.load() == kSleeping) {
      int64_t timeout = deadline == kNever ? kNever : deadline - monotonicTime();
      if (timeout <= 0) break;
      futexWait(state_, kSleeping, timeout);
    }
  }
  return state_.exchange(kClear) == kSignalled;
}

}  // namespace mgo::os
