// The scavenger: decides how many free pages to return to the system.
//
// In every cycle the heap swings between its live size and its goal. So free pages within the goal are about to be used
// again, and releasing them would only cause page faults. Those beyond the goal are released after a delay, in case the
// goal goes back up, or at once if the process is over GOMEMLIMIT.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mgo::gc {

// heap::releasePages, with an event for the trace.
size_t releasePages(size_t keep, size_t limit);

// Called with the world stopped. The arena will need `wanted` bytes, and may have `allowed`.
void setResidentTargets(size_t wanted, size_t allowed);

// From sysmon. Releases a few megabytes at most, and returns the time at which to come back.
int64_t scavenge(int64_t now);

// To be called when a large object has taken `size` bytes of fresh pages, because no run of free pages was long enough
// for it. If the process is now well over its target, this releases as much from the shorter runs.
void offsetGrowth(size_t size);

}  // namespace mgo::gc
