// The race between a goroutine that is going to sleep and the one that wakes it.
//
// A goroutine joins a wait queue first, and only then leaves its stack. A waker may find it in between, when it
// cannot be run yet. Holding the queue's lock throughout would prevent that, but the goroutine passes through
// generated code on the way, where it may be preempted. So an early waker just leaves a note:
//
//                commit                 wake
//    kAwake ---------------> kParked -----------> kAwake     the waker runs it
//       |        wake                  commit
//       +------------------> kWoken  -----------> kAwake     it carries on by itself
//
// No wake-up is lost, and none is doubled: each park has exactly one waker, both sides swap the same word, and
// whichever comes second sees the other's mark and takes the goroutine.
#pragma once

#include <atomic>
#include <cstdint>

namespace mgo::sched {

class Parking {
 public:
  // By the sleeper's thread, once its stack is safe. If this returns true the goroutine is no longer ours.
  bool commit() {
    if (state_.exchange(kParked, std::memory_order_acq_rel) == kAwake) return true;
    state_.store(kAwake, std::memory_order_relaxed);
    return false;
  }

  // Whether commit() is sure to fail, so that there is no point in freezing the stack.
  bool woken() const { return state_.load(std::memory_order_relaxed) == kWoken; }

  // If this returns true, the caller now owns the goroutine. It sees all that came before commit(), or else
  // commit() sees all that came before this.
  bool wake() {
    if (state_.load(std::memory_order_acquire) != kParked &&
        state_.exchange(kWoken, std::memory_order_acq_rel) != kParked) {
      return false;
    }
    state_.store(kAwake, std::memory_order_relaxed);
    return true;
  }

 private:
  enum State : uint8_t { kAwake, kParked, kWoken };
  std::atomic<State> state_{kAwake};
};

}  // namespace mgo::sched
