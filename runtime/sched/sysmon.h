// sysmon: a thread without a P that watches over the others.
//
// Scheduling happens when goroutines stop, so something has to notice when they do not. sysmon ends time slices,
// takes Ps back from system calls, sees to timers and descriptors that nobody else is looking at, and reports
// deadlocks. It looks every 20 µs while it finds things to do, backs off to 10 ms, and lies dormant while every P
// is idle.
#pragma once

#include <cstdint>

namespace mgo::sched {

void startSysmon();

// After taking an idle P, or anything else that could change what sysmon makes of an idle program.
void wakeSysmonIfDormant();
// After publishing a timer that is the earliest in its queue.
void wakeSysmonForTimer(int64_t when);
// Has sysmon start the thread for a P that IdleSet::recruit returned. That counts as searching, so there is one at a
// time.
void requestSearcher(int p);
// Has sysmon print every goroutine and end the program. For signal handlers.
void requestDump(int signal);

}  // namespace mgo::sched
