// A timer for each thread, which sends it SIGPROF whenever it has used so much processor time.
//
// One timer for the whole process would be simpler. But it has at most one signal pending, so it loses samples once a
// few cores are busy, and the kernel need not send that signal to the thread that used the time.
//
// Locks: one of LockRank::kScheduler, which guards the list of threads and their M::profileTimer.
#pragma once

#include "runtime/sched/processor.h"

namespace mgo::sched {

// Each thread calls the first when it is ready for signals, and the second before it ends.
void addTimedThread(M& m);
void removeTimedThread(M& m);
// Sets the period of every thread's timer, now and to come. With 0 there are no timers.
void setThreadTimers(int64_t period);

}  // namespace mgo::sched
