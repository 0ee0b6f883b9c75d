// A policy takes over the scheduler's decisions. Only the explorer (explore/explorer.h) has one.
//
// With a policy there is one P and no sysmon, so a goroutine runs until it stops by itself. All else is as ever:
// goroutines park, wake and are put in the run queues by the same code.
#pragma once

#include <optional>

#include "runtime/sched/goroutine.h"

namespace mgo::sched {

struct Policy {
  // Stands in for the search of the run queues. It takes the goroutines out of them, and sees to timers, descriptors
  // and the collector.
  G& (*choose)();
  // Makes a system call for the running goroutine. It may decline one that `mayWait`, which then gives up the P.
  std::optional<int64_t> (*call)(const cpu::SyscallRequest& request, bool mayWait);
};

extern const Policy* policy;  // Set at start-up, or never.

}  // namespace mgo::sched
