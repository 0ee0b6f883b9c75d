// What the heap and the collector call in the scheduler. The other direction is in gc/hooks.h.
//
// Goroutines, their stacks and their wait records are outside the collected heap. Channels and timers
// are inside it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/cpu/routines.h"
#include "runtime/os/print.h"
#include "runtime/os/system.h"

namespace mgo::sched {

// ---- In a runtime call on a goroutine, with no lock held. Each may return on another thread and P.

// Suspends the goroutine so that it can be scanned, calls `function` on the scheduler's stack with this P,
// and then resumes the goroutine, scanning it first if a cycle has begun.
void suspendAndCall(void (*function)(void*), void* argument);
// Yields if the goroutine has been asked to.
void honourPreemption();

// Has the collector pass over the current C++ frame and all newer ones, until this is destroyed. They are scanned
// conservatively, and what an earlier call left in them would keep the last large object alive beside the next.
class HoldsNoPointers {
 public:
  [[gnu::always_inline]] HoldsNoPointers() { scanFrom(os::thisFrameAsSwitchFrame()); }
  ~HoldsNoPointers() { scanFrom(nullptr); }

 private:
  static void scanFrom(const os::SwitchFrame* frame);
};

// ---- On the scheduler's stack, with a P

// Returns once every other P has stopped. If another thread is stopping the world, this one waits its turn.
// Returns false if some have not stopped within `patience`. Either way, startTheWorld must follow.
bool stopTheWorld(int64_t patience = os::kNever);
// Returns the time at which the Ps that had stopped were free again.
int64_t startTheWorld();
// Whether another P has still not answered a request to stop that has since been given up.
bool anyoneIsLate();

// ---- On a P, on either stack

// Whether someone is waiting to stop the world.
bool stopRequested();
// Whether this P has something better to do than idle work: a goroutine, a timer that is due, or a stop.
bool hasWork(int64_t now);
// Whether a timer of this P is due.
bool timerDue(int64_t now);
// Gives the system back the stack memory that is not in use, which otherwise takes a second or so.
void releaseStackMemory();
// As mgo_semaphore_release.
void releaseSemaphore(uint32_t* counter);

// Every goroutine, dead or alive, has a slot below this number. It never shrinks.
size_t goroutineSlots();
// While marking: shades a goroutine's roots, unless it is dead or has been scanned in this cycle. If another
// thread is scanning it, waits for that to end.
void scanGoroutine(size_t slot);
// Shades the timers that are waiting to fire. Any that come or go while marking are shaded then.
void scanSchedulerRoots();

// ---- With the world stopped

// Shades a goroutine's roots whatever the cycle. `preciseOnly` leaves out all that is scanned conservatively.
void visitGoroutine(size_t slot, bool preciseOnly);
// Whether the goroutine is parked on channels or a semaphore and nothing else. If so, and if it can be woken
// at all, `reachable` is true for the address of at least one of those.
bool isBlockedOnUnreachable(size_t slot, bool (*reachable)(const void* address));
// Prints its heading and traceback, as runtime.Stack does.
void printGoroutine(size_t slot, os::Printer& out);
// The bytes of machine stacks and object stacks in use.
size_t stackBytesInUse();

// ---- Anywhere but in a signal handler

// Sets an idle P looking for work, unless one is looking already.
void wakeIdleP();
int procCount();

}  // namespace mgo::sched
