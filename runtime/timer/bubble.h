// Bubbles: groups of goroutines that share a fake clock, for testing/synctest.
//
// A goroutine is *durably blocked* if only another in its bubble, or that bubble's clock, can wake it. The scheduler
// reports each member that starts, parks, wakes or ends (sched/upcalls.h), and the bubble counts those that are not
// durably blocked. When none is left, the bubble is idle. It then wakes the member that is in synctest.Wait, or else
// its *driver*: the goroutine that made it, which moves the clock to the next timer, fires that, and parks again.
//
// Goroutines, channels and timers name their bubble by a 16-bit number, which fits in space that they had to spare.
// Zero means none. Numbers are given out in rotation, so a channel that outlives its bubble is seen to be foreign.
//
// Invariants
//   B1. A bubble's clock moves only while every member but the driver is durably blocked. So a member may read it
//       without a lock.
//       Not asserted: a goroutine outside may resume a coroutine of the bubble at any time, which is its own race.
//   B2. Whoever sets a bubble's alarm to a time that has come also fires it. So nothing is due in an idle bubble.
//       Not asserted: a breach only makes the alarm ring at the driver's next turn.
//
// Locks:   Bubble::lock (LockRank::kBubble) guards the counts, and G::durable of the members.
// Context: on a P, but for noteWoken, which any thread may call.
#pragma once

#include "runtime/sched/goroutine.h"
#include "runtime/timer/timer.h"

namespace mgo::timer {

struct Bubble {
  TimerQueue timers;
  std::atomic<int64_t> now;  // Nanoseconds since 1970. It stands for the monotonic clock too.

  os::Lock<os::LockRank::kBubble> lock;
  int64_t members;  // With the driver.
  int64_t active;   // The members that are not durably blocked.
  G* driver;
  G* root;    // The first goroutine, until it ends. The clock stops then.
  G* waiter;  // The one in synctest.Wait.
};

Bubble& bubbleAt(sched::BubbleId id);
// Every bubble that has ever been used, for the collector.
std::span<Bubble> allBubbles();

// The time on a bubble's clock, or for zero, on the monotonic clock.
inline int64_t timeIn(sched::BubbleId id) { return id == 0 ? os::monotonicTime() : bubbleAt(id).now.load(); }

}  // namespace mgo::timer
