// The race between a goroutine that is going to sleep and the one that wakes it.
//
// A goroutine that blocks first joins a wait queue, and only then switches off its stack. A waker on another thread may
// find it in between, while it is still running and so cannot be put in a run queue. Holding the wait queue's lock
// until the switch would prevent that, but the goroutine passes through generated code on the way, where it may be
// preempted. So a waker that comes early only records that it has been there:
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
  // Called by the scheduler once the goroutine has left its stack. If this returns true the goroutine is parked, and
  // belongs to its waker. If it returns false the goroutine has been woken already, and should run again.
  bool commit() {
    if (state_.exchange(kParked, std::memory_order_acq_rel) == kAwake) return true;
    state_.store(kAwake, std::memory_order_relaxed);
    return false;
  }

  // Whether commit() is sure to fail, so that there is no point in freezing the stack.
  bool woken() const { return state_.load(std::memory_order_relaxed) == kWoken; }

  // Returns true if the goroutine was parked: the caller now owns it, and must make it runnable. Both sides use acquire
  // and release order, so whichever comes second sees all that the first has written.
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
