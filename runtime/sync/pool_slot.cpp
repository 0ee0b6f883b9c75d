// The fast path of sync.Pool, which keeps one object for each P. Go code can be preempted and moved to another P
// between any two instructions, but C++ cannot. So this function can use its P's slot without an atomic instruction.
#include <utility>

#include "runtime/sched/processor.h"

static_assert(sizeof(mgo::go::PoolSlot) == 128);

void mgo_pool_swap(void* slots, int64_t count, void* object) {
  using namespace mgo;
  int id = sched::currentP().id;
  if (id >= count) return;
  go::PoolSlot& slot = static_cast<go::PoolSlot*>(slots)[id];
  go::Any& given = *static_cast<go::Any*>(object);
  if (mgo_marking) [[unlikely]] {
    gc::shade(slot.object.data);
    gc::shade(given.data);
  }
  // The caller has just stored these two words one at a time. Atomic loads keep the compiler from merging them into one
  // wide load, which would defeat the processor's store forwarding and stall.
  given.type = std::exchange(slot.object.type, __atomic_load_n(&given.type, __ATOMIC_RELAXED));
  given.data = std::exchange(slot.object.data, __atomic_load_n(&given.data, __ATOMIC_RELAXED));
  if (gc::cycle - std::exchange(slot.cycle, gc::cycle) > 1) given = {};
}
