// The roots that goroutines hold: their machine stacks, their object stacks and their wait records.
//
// Those are all outside the collected heap, so nothing leads the marker to them. It goes through the goroutines by
// their slots (sched::goroutineAt) instead.
#pragma once

#include <cstddef>

#include "runtime/os/target.h"

namespace mgo::gc {

// While one of these exists, the collector skips the C++ frame that declared it, and all newer ones. C++ frames are
// otherwise scanned conservatively, and a stale word that an earlier call left in the allocator's frames would keep the
// last large object alive while the next is allocated.
class HoldsNoPointers {
 public:
  [[gnu::always_inline]] HoldsNoPointers() { scanFrom(cpu::thisFrameAsSwitchFrame()); }
  ~HoldsNoPointers() { scanFrom(nullptr); }

 private:
  static void scanFrom(const cpu::SwitchFrame* frame);
};

// ---- While marking

// Shades a goroutine's roots, unless it is dead or has been scanned in this cycle. If another thread is scanning it,
// this waits for that to end.
void scanGoroutine(size_t slot);
// Shades the timers that are waiting to fire, and the labels of profiles' samples.
void scanSchedulerRoots();

// ---- With the world stopped

// Shades a goroutine's roots even if it has been scanned in this cycle. `preciseOnly` leaves out all that is scanned
// conservatively.
void visitGoroutine(size_t slot, bool preciseOnly);
// Whether the goroutine is parked on nothing but channels or a semaphore, and `reachable` is false for the address of
// each.
bool isBlockedOnUnreachable(size_t slot, bool (*reachable)(const void* address));

}  // namespace mgo::gc
