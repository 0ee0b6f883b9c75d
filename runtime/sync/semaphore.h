// Semaphores, for the runtime's own use. semaphore.cpp describes them.
#pragma once

#include <cstdint>

#include "runtime/sched/goroutine.h"

namespace mgo::sync {

// Wakes the first goroutine that sleeps on the counter, or else adds one to it. Returns whether it woke one. The caller
// must have a P.
bool release(uint32_t* counter);

// Takes a sleeper out of its counter's queue. The caller must wake it.
void cancelWait(sched::G& g);

}  // namespace mgo::sync
