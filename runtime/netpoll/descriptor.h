// What the runtime knows of one polled descriptor: whether it has become ready, and who waits for that.
//
// The library first attempts its read or write without blocking, and waits only if that fails with EAGAIN. The poller
// is edge-triggered: the kernel reports once that a descriptor has become ready. That report may come between the
// failed attempt and the wait, so it has to be remembered.
//
//                     report                           prepare
//    not ready  ------------------>  ready  ---------------------------> not ready
//        |   wait                      ^
//        +--------->  waiters  --------+  report: wakes them all
//
// Why no wake-up is lost. The order is always prepare, attempt, wait.
//   D1. `ready` is cleared only before an attempt. So if the attempt fails, any report that it has missed comes
//       after the clearing.
//       Not asserted: the attempt is the library's, and the runtime does not see it.
//   D2. A report sets `ready` and takes the waiters under the lock, and wait() tests `ready` and joins them under
//       it. So that report either stops the wait or ends it.
//   D3. Closing and deadlines change under the same lock, and take the waiters likewise.
//   D4. With several callers, one may clear `ready` after another's failed attempt. Then its own attempt uses up
//       what was reported, or fails and proves that nothing is left.
//       Not asserted: it follows from D1.
// A report may still be on its way when a descriptor is closed and its record is reused. It carries the old
// generation, and is dropped. Records are never freed, so looking is safe.
//
// Locks: LockRank::kPollDescriptor.
#pragma once

#include <utility>

#include "runtime/os/lock.h"

namespace mgo::netpoll {

enum Status : int32_t { kGoAhead, kClosing, kTimedOut, kPark };
enum Direction : int32_t { kRead, kWrite };

// `Waiter` has a member `nextPollWaiter`. Functions that return one return a list, which the caller must wake.
template <typename Waiter>
class Descriptor {
 public:
  // Resets the record for a newly opened descriptor, and returns the generation that its reports must carry.
  uint16_t open() {
    os::Guard guard(lock_);
    closing_ = false;
    for (Side& side : sides_) {
      os::check(side.waiters == nullptr, "D3: closing has left a waiter behind");
      side.ready = false;
      side.deadline = 0;
    }
    return ++generation_;
  }

  Status prepare(Direction direction) {
    Status status = statusOf(sides_[direction]);
    if (status == kGoAhead && sides_[direction].ready) sides_[direction].ready = false;
    return status;
  }

  // If it answers kPark, it has called joined(deadline) under the lock.
  template <typename Joined>
  Status wait(Direction direction, Waiter* waiter, Joined joined) {
    Side& side = sides_[direction];
    os::Guard guard(lock_);
    os::check(side.waiters == nullptr || !side.ready.load(std::memory_order_relaxed),
              "D2: a report has left a waiter behind");
    if (closing_) return kClosing;
    if (side.ready) return kGoAhead;
    if (statusOf(side) == kTimedOut) return kTimedOut;
    waiter->nextPollWaiter = std::exchange(side.waiters, waiter);
    joined(side.deadline.load());
    return kPark;
  }

  Waiter* report(Direction direction, uint16_t generation) {
    os::Guard guard(lock_);
    if (generation != generation_) return nullptr;
    sides_[direction].ready = true;
    return std::exchange(sides_[direction].waiters, nullptr);
  }

  // Waiters have to look at the new deadline, so they are all woken.
  Waiter* setDeadline(Direction direction, int64_t deadline) {
    os::Guard guard(lock_);
    sides_[direction].deadline = deadline;
    return std::exchange(sides_[direction].waiters, nullptr);
  }

  // Takes the waiters, if their deadline has come. Calls pending(deadline) under the lock, with 0 if nobody is left
  // waiting for one.
  template <typename Pending>
  Waiter* expire(Direction direction, int64_t now, Pending pending) {
    Side& side = sides_[direction];
    os::Guard guard(lock_);
    bool expired = side.deadline != 0 && side.deadline <= now;
    pending(expired || side.waiters == nullptr ? 0 : side.deadline.load());
    return expired ? std::exchange(side.waiters, nullptr) : nullptr;
  }

  Waiter* close(Direction direction) {
    os::Guard guard(lock_);
    closing_ = true;
    return std::exchange(sides_[direction].waiters, nullptr);
  }

 private:
  struct Side {
    std::atomic<bool> ready{false};
    std::atomic<int64_t> deadline{0};
    Waiter* waiters = nullptr;
  };

  Status statusOf(const Side& side) const {
    if (closing_) return kClosing;
    int64_t deadline = side.deadline;
    return deadline != 0 && deadline <= os::monotonicTime() ? kTimedOut : kGoAhead;
  }

  os::Lock<os::LockRank::kPollDescriptor> lock_;
  uint16_t generation_ = 0;
  std::atomic<bool> closing_{false};
  Side sides_[2];
};

}  // namespace mgo::netpoll
