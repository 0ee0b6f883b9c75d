// What the collector tells of itself: runtime.MemStats, runtime/metrics and GODEBUG=gctrace=1.
#pragma once

#include <cstdint>

#include "runtime/gc/pacer.h"
#include "runtime/profile/metrics.h"

namespace mgo::gc {

// Times are monotonic nanoseconds, and sizes are bytes.
struct CycleRecord {
  uint32_t number = 0;
  bool forced = false;
  int64_t start = 0;
  int64_t end = 0;
  int64_t firstPause = 0;
  int64_t paused = 0;       // In all.
  int64_t markingTime = 0;  // Of all Ps together.
  uint64_t heapAtStart = 0;
  uint64_t heapAtEnd = 0;
  uint64_t goal = 0;
  Pacer::Outcome outcome{};
};

// By the P that ended the cycle, before the world can stop again.
void recordCycle(const CycleRecord& record);
void recordPause(int64_t duration);

// The second needs the world stopped.
void addCycleMetrics(profile::Metrics& metrics);
void addHeapMetrics(profile::Metrics& metrics);

}  // namespace mgo::gc
