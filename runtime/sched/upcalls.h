// Upcalls: all that the scheduler knows of the layers above it.
//
// The runtime's folders form layers (docs/architecture.md), and a file may include only its own and lower ones. But
// only the scheduler knows when a P has time to spare, or when a goroutine is about to run, and that is when timers
// fire, sockets are polled and the collector works. So it has to call upward. Those calls are declared here, each in
// the namespace of the folder that defines it. They are ordinary functions that the linker resolves, and cost no more
// than any other call. The layers between the scheduler and the collector use this file too.
//
// Context: "on a P" means that the thread holds a P, and is on its scheduler stack or in a runtime call. Unless it says
// otherwise, a function here is called on a P, with no runtime lock held, and never in a signal handler.
#pragma once

#include <span>

#include "runtime/os/poller.h"
#include "runtime/sched/goroutine.h"

namespace mgo::sched {
struct P;
}

namespace mgo::timer {

// Fires a batch of the timers of `owner` that are due. The goroutines that they wake go to the caller's own P.
void runDue(sched::P& owner, int64_t now);

// The scheduler calls these four only for a goroutine that is in a bubble (timer/bubble.h), when it starts, ends, parks
// and is woken. parkInBubble stands for Parking::commit. The caller of noteWoken need not have a P.
void joinBubble(sched::G& g);
void leaveBubble(sched::G& g);
bool parkInBubble(sched::G& g);
void noteWoken(sched::G& g, sched::WaitReason reason);

}  // namespace mgo::timer

namespace mgo::report {

// Sysmon calls these two, without a P. The first is for when no goroutine can ever run again, and the second for when
// a signal such as SIGQUIT has asked for every goroutine's traceback.
[[noreturn]] void dieOfDeadlock();
[[noreturn]] void dumpAndExit(int signal);

}  // namespace mgo::report

// While something wants to know how long goroutines wait, the scheduler tells it when one is about to park and when one
// has become runnable, and then, if G::timed, when it runs. The caller owns the goroutine. It need not have a P, and
// may hold locks that rank before kProfile.
namespace mgo::profile {

extern std::atomic<bool> timesWaits;
void noteParking(sched::G& g);
void noteRunnable(sched::G& g, sched::WaitReason reason = sched::WaitReason::kNone);
void noteRunning(sched::G& g);

}  // namespace mgo::profile

// The collector has no threads or goroutines of its own. The Ps do its work, in short slices between goroutines.
namespace mgo::gc {

// A P's allocation cache and marking state. It is never freed: a P that GOMAXPROCS retires just keeps it.
struct Local;
Local* newLocal();
// A thread calls this whenever it acquires a P, so that it allocates from that P's cache. Releasing one needs no call.
void attach(Local* local);

// A P calls takeTime() before it chooses each goroutine. While the collector marks, this gives it a quarter of the P's
// time. Otherwise it starts a cycle if one is due. It may stop the world.
extern bool wantsTime;  // Accessed as a relaxed atomic.
void takeTimeSlow();
inline void takeTime() {
  if (__atomic_load_n(&wantsTime, __ATOMIC_RELAXED)) takeTimeSlow();
}

// A P that has found nothing to run calls this, to mark or sweep for some tens of microseconds. It may stop the world.
// Returns false if the collector does not need the P any more, which may then go idle.
bool workWhileIdle();

// Sysmon calls this, without a P. It returns unused pages to the system, and asks for a cycle if there has been none
// for long. Returns the monotonic time by which it must be called again; calling it sooner is cheap.
int64_t tick(int64_t now);

// Sysmon calls this in a deadlock, for the trace. It finds which goroutines can reach what the others wait for.
void recordWhoCouldWake();

// The number of cycles that have begun. It changes only while the world is stopped, when mgo_marking is set.
extern uint32_t cycle;

// While the collector marks, a goroutine's stacks must be scanned before it runs (G1). Whoever is about to run or
// change a goroutine calls ensureScanned(), which does the scan if no marker has got there yet.
inline bool isScanned(const sched::G& g) { return g.scanState.load(std::memory_order_acquire) == cycle * 2; }
void scanOnce(sched::G& g);
inline void ensureScanned(sched::G& g) {
  if (mgo_marking && !isScanned(g)) [[unlikely]]
    scanOnce(g);
}

// Keeps the object that `pointer` points into alive in this cycle. This is the write barrier (G2) for pointers that the
// runtime stores itself: it shades both the old and the new. A word that points into no object is ignored. It may be
// called with locks held, but only while mgo_marking is set or roots are being scanned.
void shade(const void* pointer);

}  // namespace mgo::gc

namespace mgo::chan {

// Shades the pointers in one value of the channel's element type. The collector calls this for a goroutine that is
// waiting to send that value.
void shadeElement(const Channel& channel, const void* value);

// Whether every channel that a parking goroutine waits for, in a send, a receive or a select, belongs to its bubble.
bool waitsOnlyInBubble(const sched::G& g, sched::WaitReason reason);

}  // namespace mgo::chan

namespace mgo::netpoll {

// Wakes the goroutines that wait for the descriptors which the kernel has reported ready, and returns whether there
// were any. The caller need not have a P.
bool deliver(std::span<const os::Poller::Report> reports);

}  // namespace mgo::netpoll
