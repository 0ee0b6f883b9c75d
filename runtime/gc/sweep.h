// The sweeper: after marking, frees every slot that is not marked.
//
// Sweeping a span reads and writes only its slots' states, never the objects, so the whole heap is swept in a small
// fraction of the time that marking took. There are no lists of unswept spans. The arena is divided into *stretches* of
// 2 MB, and Ps claim them in address order, when they allocate and when they are idle.
#pragma once

#include "runtime/gc/collector.h"

namespace mgo::gc {

constexpr size_t kSweepBatchBytes = 2 << 20;  // The arena is a whole number of these stretches.

// With the world stopped and the caches flushed, makes every span unswept.
void startSweep();

// Some stretch has yet to be claimed.
bool sweepPending();
// Every stretch has been swept.
bool sweepDone();

// Sweeps one stretch, in some microseconds. Returns false if none was left.
bool sweepBatch(Local& local);

}  // namespace mgo::gc
