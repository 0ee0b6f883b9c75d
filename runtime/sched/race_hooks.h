// What the runtime tells the race detector, which is in race/detector.cpp.
//
// These are weak references, and only code that was compiled with -race draws the detector into the program. In any
// other, MGO_RACE tests a constant.
//
// Context: on a P. A goroutine that is named must be the running one, or one that waits and that the caller will wake.
#pragma once

#include <cstddef>

#include "runtime/sched/goroutine.h"

#define MGO_RACE(...)                                     \
  do {                                                    \
    if (&::mgo::race::initialize != nullptr) [[unlikely]] \
      __VA_ARGS__;                                        \
  } while (false)

namespace mgo::race {

// Before the main goroutine is made.
[[gnu::weak]] void initialize();
// For a program that is about to exit with status 0. If there have been races, it exits with another.
[[gnu::weak]] void finish();

// From now on there may be more than one goroutine.
[[gnu::weak]] void startWatching();
[[gnu::weak]] void create(sched::G& g);
[[gnu::weak]] void run(sched::G& g);
[[gnu::weak]] void end(sched::G& g);

// The memory is about to hold new objects, so what happened to the old ones no longer counts.
[[gnu::weak]] void forget(uintptr_t start, size_t size);

// See abi/race_entries.def. An exchange acquires the last release, and takes its place.
[[gnu::weak]] void acquire(sched::G& g, const void* address);
[[gnu::weak]] void release(sched::G& g, const void* address, bool merge);
[[gnu::weak]] void exchange(sched::G& g, const void* address);

}  // namespace mgo::race
