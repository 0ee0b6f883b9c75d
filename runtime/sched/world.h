// Stopping the world: bringing every other P to a halt in the scheduler. world.cpp explains the protocol.
#pragma once

#include "runtime/sched/processor.h"

namespace mgo::sched {

// ---- On the scheduler's stack, with a P

// Returns once every other P has stopped. If another thread is stopping the world, this one waits its turn. Returns
// false if some P has not stopped within `patience`. Either way, startTheWorld must follow.
bool stopTheWorld(int64_t patience = os::kNever);
// Returns the time at which the Ps that had stopped were free to run again.
int64_t startTheWorld();
// After a stop that ran out of patience: whether some other P has still not seen the request.
bool anyoneIsLate();
// Waits for as long as another thread has the world stopped, or is stopping it.
void waitWhileStopped(P& p);

// ---- Anywhere

// Whether some thread has the world stopped, or is stopping it.
bool stopRequested();
// For a crash report: stops the other Ps for good, as far as they will stop in a short time. It takes no lock.
void freezeTheWorld();

// ---- In a runtime call on a goroutine, with no lock held. Each may return on another thread and P.

// Suspends the goroutine so that it can be scanned, calls `function` on the scheduler's stack with this P, and then
// resumes the goroutine.
void suspendAndCall(void (*function)(void*), void* argument);

// Runs `action` while no other P runs anything.
template <typename Action>
void withWorldStopped(Action action) {
  auto stopAndRun = [](void* argument) {
    stopTheWorld();
    (*static_cast<Action*>(argument))();
    startTheWorld();
  };
  suspendAndCall(stopAndRun, &action);
}

}  // namespace mgo::sched
