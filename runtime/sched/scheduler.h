// The scheduler: many goroutines (G) on few threads (M), each of which holds a processor (P) while it runs them.
//
// One shared run queue would make every switch fight over a lock. So each P has its own, and a P that runs dry
// steals half of another's. docs/scheduler.md gives the whole picture.
//
//                          go                 wake
//               kDead ----------> kRunnable <------- kWaiting
//                 ^                |  ^   ^              ^
//                 |            run |  |   | lost its P   | park
//                 |                v  |   |              |
//                 +------------- kRunning <--> kSyscall  |
//                        exit         |  yield, preempt  |
//                                     +------------------+
//
// Where to read
//   switch.cpp     what happens to a goroutine that stops, and to the one that runs next
//   find_work.cpp  choosing that one, stealing, and going idle
//   wake.cpp       making goroutines runnable
//   sysmon.cpp     the thread that notices when nothing is switching, with preempt.cpp and syscall.cpp
//   world.cpp      stopping every P
//   upcalls.h      where the scheduler calls the timers, the netpoller and the collector
//
// Invariants
//   S1. A P answers a request to stop only in the scheduler, where it holds no lock and no unreported pointer.
//       So a runtime call that does not switch is atomic as far as the collector's phases are concerned.
//   S2. While the collector marks, a goroutine is scanned before it runs.
//   S3. If a goroutine is runnable and a P is idle, some thread is searching or is about to (idle_set.h).
//       Not asserted: no thread can see that another is "about to".
#pragma once

#include "runtime/os/poller.h"
#include "runtime/sched/events.h"
#include "runtime/sched/processor.h"
#include "runtime/sched/upcalls.h"
#include "runtime/sched/world.h"

namespace mgo::sched {

extern GlobalQueue<G> globalQueue;
extern IdleSet idleSet;

// The goroutines that only something outside the program can wake: those that wait for a descriptor, and those
// that have lost their P in a system call. It falls only once they are in a run queue, or have a P again.
extern std::atomic<int64_t> outsideWaits;
void endOutsideWaits(int64_t count);

// ---- wake.cpp. On a P, with no lock held that ranks after kTimers.

// Returns a goroutine that belongs to the caller, and has yet to be made runnable.
G& newGoroutine(const abi::Closure* function, uintptr_t createdAt, bool system = false);
// Sets an idle P looking for work, unless one is looking already. Any thread may call this, with or without a P.
void wakeIdleP();
// Puts it in this P's run-next slot.
void makeRunnable(G& g);
// Ends the wait of a goroutine that the caller has taken out of a wait queue. Its park returns `result`.
void wake(G* g, int64_t result = 0);
// The same for any thread, with or without a P. They go to the back of a queue. The span is overwritten.
void wakeAll(std::span<G*> goroutines);
// Wakes the coroutine that this thread's locked goroutine has stopped for. Returns it if it has taken the thread over,
// and so must run next.
G* passThreadTo(M& m, G& heir);

// ---- find_work.cpp

// Returns the goroutine to run next, with a P to run it on. Sleeps until there is one.
G& findRunnable(M& m);
// Does what the P's attention bits ask, and returns them. It takes a retired P from the thread, and the caller
// must then hand that off.
uint32_t attend(M& m);
// Whether any run queue holds a goroutine.
bool anyWork();
// Whether this P has something better to do than the collector's idle work: a goroutine, a timer that is due, or a
// stop.
bool hasWork(int64_t now);

// ---- watcher.cpp

// The watcher sleeps in this. The netpoller adds the descriptors to it, and counts the goroutines that wait for them.
extern os::Poller poller;
extern std::atomic<int64_t> descriptorWaits;

// Whether there are timers or descriptors to wait for, and no idle thread is doing so.
bool needsWatcher();
// For a thread without a P: if a watcher is needed, waits as that. Returns whether it did. It may then have a P.
bool watch(M& m);
// Makes sure that the watcher, if there is one, wakes no later than this.
void wakeWatcherBy(int64_t when);
// Wakes the goroutines whose descriptors are ready, unless the watcher will. Returns whether there were any.
bool pollDescriptors();
// Whether descriptors are being waited for, and only pollDescriptors() will notice them.
bool descriptorsUnwatched();

// ---- switch.cpp

// In a runtime call with no lock held: yields if the P has been asked to. It may return on another thread and P.
void honourPreemption();

// ---- preempt.cpp

void initializePreemption();
// Asks the P to come to the scheduler, and signals its thread. That may have no effect, so callers ask again.
void preempt(P& p, Attention why);
// The handler's part. `context` is the signal's.
void preemptInterrupted(void* context);

// ---- syscall.cpp

// Takes the P, and makes it idle, if it is still in the system call with this number in P::syscalls.
bool retakeFromSyscall(P& p, uint32_t syscall);

}  // namespace mgo::sched
