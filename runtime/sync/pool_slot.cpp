// The fast path of sync.Pool, which keeps one object for each P. Go code can be preempted and moved to another P
// between any two instructions, but C++ cannot. So this function can use its P's slot without an atomic instruction.
#include <utility>

#include "runtime/sched/processor.h"

namespace {

// An interface value.
struct Object {
  const void* type;
  void* data;
};

// stdlib/sync/pool.mg mirrors this.
struct PoolSlot {
  Object object;
  uint32_t cycle;
  char padding[108];  // Processors fetch cache lines in pairs.
};
static_assert(sizeof(PoolSlot) == 128);

}  // namespace

void mgo_pool_swap(void* slots, int64_t count, void* object) {
  using namespace mgo;
  int id = sched::currentP().id;
  if (id >= count) return;
  PoolSlot& slot = static_cast<PoolSlot*>(slots)[id];
  Object& given = *static_cast<Object*>(object);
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
