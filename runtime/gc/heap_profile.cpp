// An allocation is known at once, but a free only when the sweeper finds it, so a count of the two as they stand would
// show garbage as memory in use. Instead the profile shows the heap as it was when marking last ended, once that
// cycle's sweep is over. Each event waits until then: it is *due* in the sweep that could first find the object dead.
#include "runtime/gc/heap_profile.h"

#include "runtime/gc/attachment.h"
#include "runtime/gc/collector.h"
#include "runtime/gc/sweep.h"
#include "runtime/profile/records.h"

namespace mgo::gc {

struct AllocationCounts {
  struct Events {
    int64_t allocations;
    int64_t frees;
    uint32_t due;  // A heap::sweepEpoch.
  };
  Events shown;
  Events waiting[2];  // For the sweep that is under way and the next, each at its epoch modulo 2.

  // Shows the events that were due in `epoch` or before it.
  void settle(uint32_t epoch) {
    for (Events& events : waiting) {
      if (events.due > epoch) continue;
      shown.allocations += std::exchange(events.allocations, 0);
      shown.frees += std::exchange(events.frees, 0);
    }
  }

  Events& dueIn(uint32_t epoch) {
    if (epoch >= 2) settle(epoch - 2);
    waiting[epoch % 2].due = epoch;
    return waiting[epoch % 2];
  }
};

namespace {

constinit profile::Table<AllocationCounts> table;

}  // namespace

int64_t samplingRate;

void resetSampler(Local& local) { local.cache.sampler.setRate(samplingRate, sched::randomBits(sched::currentM())); }

void changeSamplingRate() {
  sched::withWorldStopped([] {
    samplingRate = wantedSamplingRate();
    flushCaches();  // The runs that the Ps hold were cut at the old rate.
    forEachLocal(resetSampler);
  });
}

void countAllocation(const void* object, size_t size) {
  profile::CallStack calls = profile::currentStack();
  table.lock.lock();
  AllocationCounts& counts = table.find(calls.frames(), size);
  counts.dueIn(heap::sweepEpoch + 1).allocations++;
  table.lock.unlock();
  attachSample(object, counts);
}

void countFree(AllocationCounts& counts) {
  os::Guard guard(table.lock);
  counts.dueIn(heap::sweepEpoch).frees++;
}

// A record has the bytes allocated and freed, and then the objects allocated and freed.
extern "C" [[gnu::section("mgo_heap_profile_reader")]] int64_t mgo_read_heap_profile(uintptr_t* words,
                                                                                     int64_t capacity) {
  profile::Records records(words, capacity);
  os::Guard guard(table.lock);
  uint32_t swept = heap::sweepEpoch - (sweepDone() ? 0 : 1);
  table.forEach([&](AllocationCounts counts, std::span<const uint32_t> frames, size_t size) {
    counts.settle(swept != 0 ? swept : UINT32_MAX);  // Before the first collection, all there is to show is what waits.
    auto [allocations, frees, due] = counts.shown;
    auto bytes = static_cast<int64_t>(size);
    if (allocations != 0) records.add({allocations * bytes, frees * bytes, allocations, frees}, frames);
  });
  return records.size();
}

}  // namespace mgo::gc
