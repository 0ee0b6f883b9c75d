// What the scheduler calls in the heap and the collector.
//
// The collector has no threads or goroutines of its own. A P does its work in short slices between
// goroutines, so that a timer or a woken goroutine never waits long behind it.
//
// Context: "on a P" means on the scheduler's stack or in a runtime call, with a Local attached and no
// runtime lock held. Nothing here may be called from a signal handler.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/abi/entry_points.h"

namespace mgo::gc {

// Reserves the arena and reads GOGC, GOMEMLIMIT and GODEBUG. It comes before everything else here.
void initialize();

// One P's allocation cache and marking state. It is never freed: a P that GOMAXPROCS retires just keeps it.
struct Local;
Local* newLocal();
// A thread calls this whenever it acquires a P. It sets ThreadState::runBias. Releasing needs no call.
void attach(Local* local);

// On a P, between goroutines, before choosing the next. Gives the collector its quarter of this P's
// time, and starts a cycle that is overdue. It may stop the world.
extern bool wantsTime;  // Relaxed atomic.
void takeTimeSlow();
inline void takeTime() {
  if (__atomic_load_n(&wantsTime, __ATOMIC_RELAXED)) takeTimeSlow();
}

// On a P that has found nothing to run. Marks or sweeps for some tens of microseconds, and may stop
// the world. If it returns false the P may sleep, and if it was the last one awake that is a deadlock.
bool workWhileIdle();

// From sysmon, without a P. Returns unused pages to the system and asks for the periodic cycle.
// Returns the monotonic time by which it wants to be called again; calling it sooner is cheap.
int64_t tick(int64_t now);

// Counts the cycles that have begun. It changes only while the world is stopped, as mgo_marking is set.
// While marking, a goroutine last scanned in an earlier cycle must be scanned before it runs again. A
// new goroutine counts as scanned, once its closure has been shaded.
extern uint32_t cycle;

// Reports a root, or a pointer that the runtime is about to drop from, or add to, memory that it
// reports as roots. Any word will do: what does not point into an allocated object is ignored.
// On a P, though locks may be held, and only while mgo_marking is set (or in a root scan).
void shade(const void* pointer);
// The same for every aligned word of a range: a conservative scan.
void shadeRange(const void* start, size_t size);
// The same for the pointers in `size` bytes of values with this layout, which may be null.
void shadeValues(const void* start, size_t size, const abi::Layout* layout);

// With the world stopped: gives the slot of each goroutine that is blocked and can never wake.
void forEachLeak(void (*visit)(size_t goroutine));

// Tells the pacer that a goroutine with so many bytes of frames has been scanned.
void countScannedStack(size_t size);

// mgo_move shades what it overwrites and what it copies, so it also serves for copies between goroutines.
// It and mgo_clear need a P, never block and may be called with locks held. mgo_alloc may suspend its
// caller and resume it on another P, so no lock may be held across it.

}  // namespace mgo::gc
