// The scheduler: many goroutines (G) on few threads (M), each of which holds a processor (P) while it runs them.
//
// A single run queue would make every switch fight over one lock. So each P has a queue of its own, and a P whose queue
// is empty steals half of another's. A thread that is looking for goroutines to steal is said to be *searching* (Go
// calls it spinning). docs/scheduler.md gives the whole picture.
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
//   policy.h       how the explorer takes over the choice of the next goroutine
//   upcalls.h      where the scheduler calls the timers, the netpoller and the collector
//
// Invariants
//   S1. When the world is being stopped, a P stops only in the scheduler. There it holds no lock, and no pointer that
//       the collector cannot find. So the collector never changes phase during a runtime call, unless that call
//       switches.
//   S2. While the collector marks, a goroutine's stacks are scanned before it runs.
//   S3. If a goroutine is runnable and a P is idle, some thread is searching or is about to (idle_set.h).
//       Not asserted: no thread can see that another is "about to".
#pragma once

#include "runtime/os/poller.h"
#include "runtime/sched/events.h"
#include "runtime/sched/policy.h"
#include "runtime/sched/processor.h"
#include "runtime/sched/race_hooks.h"
#include "runtime/sched/upcalls.h"
#include "runtime/sched/world.h"

namespace mgo::sched {

extern GlobalQueue<G> globalQueue;
extern IdleSet idleSet;

// The number of goroutines that only something outside the program can wake: those that wait for a descriptor or for
// the collector, and those that have lost their P during a system call. While there are any, an idle program is not
// deadlocked. A goroutine is taken off the count only once it is in a run queue, or has a P again, so that the test for
// deadlock cannot miss it.
extern std::atomic<int64_t> outsideWaits;
void endOutsideWaits(int64_t count);

// ---- wake.cpp. On a P, with no lock held that ranks after kTimers.

// Makes a goroutine that will call `function`. The caller owns it (R1), and has yet to put it in a queue.
G& newGoroutine(const abi::Closure* function, uintptr_t createdAt, bool system = false);
// Parking::commit, for a goroutine that may be in a bubble.
inline bool commitPark(G& g) { return g.bubble == 0 ? g.parking.commit() : timer::parkInBubble(g); }
// Sets an idle P looking for work, unless one is looking already. Any thread may call this, with or without a P.
void wakeIdleP();
// Puts the goroutine in this P's run-next slot, and wakes an idle P in case there is now work to steal.
void makeRunnable(G& g);
// Ends the wait of a goroutine that the caller has taken out of a wait queue. Its park returns `result`.
void wake(G* g, int64_t result = 0);
// Wakes several goroutines, from any thread. They go to the back of the caller's run queue or, if it has no P, of the
// global one. The span is overwritten.
void wakeAll(std::span<G*> goroutines);
// The two sides of an iter.Pull share a locked thread. This wakes `heir`, the side that this thread's goroutine is
// switching to, and locks the thread to it. Returns `heir` if so, and it must then run next. Returns null if it could
// not take the thread.
G* passThreadTo(M& m, G& heir);

// ---- find_work.cpp

// Returns the goroutine to run next, with a P to run it on. Sleeps until there is one.
G& findRunnable(M& m);
// Clears the P's attention bits, does what they asked, and returns them. If GOMAXPROCS has retired the P, this sets
// `m.p` to null, and the caller must pass the P to handOffP.
uint32_t attend(M& m);
// Whether any run queue holds a goroutine, or a policy may.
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
// For a thread without a P. If a watcher is needed, the thread becomes it, sleeps until a timer is due or a descriptor
// is ready, and tries to get a P. Returns false if no watcher was needed.
bool watch(M& m);
// Makes sure that the watcher, if there is one, wakes no later than this.
void wakeWatcherBy(int64_t when);
// Polls without blocking, and wakes the goroutines whose descriptors are ready. Returns whether there were any. It does
// nothing while there is a watcher, which would see them first.
bool pollDescriptors();
// Whether goroutines are waiting for descriptors and there is no watcher, so that only pollDescriptors() will wake
// them.
bool descriptorsUnwatched();

// ---- switch.cpp

// In a runtime call with no lock held: yields if the P has been asked to. It may return on another thread and P.
void honourPreemption();

// ---- preempt.cpp

void initializePreemption();
// Sets an attention bit of the P, and sends its thread a signal to interrupt the running goroutine. The signal may
// arrive where the goroutine cannot be stopped, so callers repeat this until the P has responded.
void preempt(P& p, Attention why);
// Called by the handler of that signal, with its `context`.
void preemptInterrupted(void* context);

// ---- syscall.cpp

// Takes the P from a thread that is blocked in the kernel, and makes it idle. `syscall` is a value that the caller has
// read from P::syscalls. Returns false if that system call has returned since.
bool retakeFromSyscall(P& p, uint32_t syscall);

}  // namespace mgo::sched
