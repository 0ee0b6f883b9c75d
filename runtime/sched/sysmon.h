// Sysmon, the system monitor: a thread without a P that watches over the others.
//
// The scheduler runs only when a goroutine stops, so something has to notice when none does. Sysmon preempts goroutines
// whose time slice is over, takes Ps back from long system calls, sees to the timers and descriptors that no P has time
// for, and reports deadlocks. It wakes every 20 µs while it finds Ps to take back, and otherwise backs off to every 10
// ms. While every P is idle it is *dormant*: it sleeps until it is woken.
#pragma once

#include <cstdint>

namespace mgo::sched {

void startSysmon();

// To be called after taking an idle P, and after any change that could turn an idle program into a deadlocked one.
void wakeSysmonIfDormant();
// To be called after a P's earliestTimer has come forward. Wakes sysmon if it would otherwise sleep long past `when`.
void wakeSysmonForTimer(int64_t when);
// Has sysmon start the thread for a P that IdleSet::recruit returned. That P counts as searching from then on, so there
// is never more than one such request.
void requestSearcher(int p);
// Has sysmon print every goroutine and end the program. For signal handlers.
void requestDump(int signal);

}  // namespace mgo::sched
