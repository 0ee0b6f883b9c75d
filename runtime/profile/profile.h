// Profiles: where a program spends its processor time, its memory and its waiting. docs/profiling.md tells the story.
//
// The runtime only collects stacks and counts. Go's own runtime/pprof names the frames and writes the files, through
// stdlib/runtime/profile.mg and stdlib/overlay/runtime/pprof.
//
// Where to read
//   call_stack.h            taking a stack cheaply, and turning it into source frames later
//   records.h               counting by stack, and handing the counts to the library
//   processor.cpp           samples of processor time, taken by a signal handler
//   waits.cpp               blocking, mutexes and the time spent in run queues
//   gc/heap_profile.cpp     samples of allocations, which heap/sampler.h chooses
//   metrics.h               runtime/metrics
//
// Locks: each Table's (LockRank::kProfile).
#pragma once

#include <csignal>

#include "runtime/profile/records.h"
#include "runtime/sched/processor.h"

namespace mgo::profile {

// In the order that abi/profile_entries.def gives.
enum class Kind : uint8_t { kProcessor, kBlocking, kMutexes, kGoroutines };

// The runtime's goroutine that is running a finalizer or a cleanup, if any. The profile of goroutines then includes it.
extern std::atomic<const sched::G*> inFinalizer;

// ---- processor.cpp. The rate is in samples for each second of a thread's processor time.

int64_t setProcessorRate(int64_t rate);
void readProcessorSamples(Records& records);
// The handler of SIGPROF calls this if it is set. Through a pointer, programs that never profile need not link it.
extern std::atomic<void (*)(const siginfo_t& info, void* context)> onTimer;
// The labels of samples that have yet to be read are roots.
void shadeSampledLabels();

// While one of these exists, the thread's samples have this frame on top. The goroutine must not stop meanwhile.
class Activity {
 public:
  explicit Activity(const stack::RuntimeFunction& name) : outer_(sched::currentM().activity) {
    sched::currentM().activity = &name;
  }
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity() { sched::currentM().activity = outer_; }

 private:
  const stack::RuntimeFunction* outer_;
};
inline constexpr stack::RuntimeFunction kMarking{"runtime.gcMark"};
inline constexpr stack::RuntimeFunction kSweeping{"runtime.gcSweep"};

// ---- waits.cpp. The rates are those of runtime.SetBlockProfileRate and runtime.SetMutexProfileFraction.

int64_t setWaitRate(Kind kind, int64_t rate);
void readWaits(Kind kind, Records& records);

}  // namespace mgo::profile
