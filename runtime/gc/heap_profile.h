// The heap profile: counts of the objects that heap/sampler.h chose, by the stack that allocated them.
#pragma once

#include <cstddef>
#include <cstdint>

// The one function that reads the profile is alone in a section, which the linker drops with it if nothing calls it.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] const char __start_mgo_heap_profile_reader[];
// The runtime's own tests have no compiled code, hence the weak reference.
extern "C" [[gnu::weak]] int64_t mgo_memory_profile_rate asm("runtime.MemProfileRate");

namespace mgo::gc {

struct Local;
struct AllocationCounts;

// The rate of every P's sampler. It changes only while the world is stopped.
extern int64_t samplingRate;

// A program that cannot read the profile takes no samples.
inline int64_t wantedSamplingRate() {
  return __start_mgo_heap_profile_reader != nullptr ? __atomic_load_n(&mgo_memory_profile_rate, __ATOMIC_RELAXED) : 0;
}
// Gives a P's sampler the current rate.
void resetSampler(Local& local);
// In a runtime call. It stops the world to follow a change of runtime.MemProfileRate.
void changeSamplingRate();

// For an object that the running goroutine has just been given.
void countAllocation(const void* object, size_t size);
// For the sweeper.
void countFree(AllocationCounts& counts);

}  // namespace mgo::gc
