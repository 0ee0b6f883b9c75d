// The scavenger: decides how many free pages to return to the system.
//
// A heap swings between its live size and its goal in every cycle, so pages below the goal are about
// to be used again, and releasing them would only buy page faults. Those above it go, after a delay
// in case the goal goes back up; and at once if the process is over GOMEMLIMIT.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mgo::gc {

// Called with the world stopped. The arena will need `wanted` bytes, and may have `allowed`.
void setResidentTargets(size_t wanted, size_t allowed);

// From sysmon. Releases a few megabytes at most, and returns the time at which to come back.
int64_t scavenge(int64_t now);

// The process has just grown by `size`, because no free run was long enough. Releases as much from
// the short ones, if it is now well over its target.
void offsetGrowth(size_t size);

}  // namespace mgo::gc
