// The fast path of sync.Pool, which keeps a few objects for each P. Go code can be preempted and moved to another P
// between any two instructions, but C++ cannot. So these functions can use their P's cache without an atomic
// instruction.
#include <algorithm>
#include <iterator>

#include "runtime/sched/processor.h"

using namespace mgo;

namespace {

static_assert(sizeof(go::PoolCache) == 128);

// The words have often just been stored one at a time. Atomic loads keep the compiler from merging them into one wide
// load, which would defeat the processor's store forwarding and stall.
void copy(go::Any& to, const go::Any& from) {
  to.type = __atomic_load_n(&from.type, __ATOMIC_RELAXED);
  to.data = __atomic_load_n(&from.data, __ATOMIC_RELAXED);
}

bool pop(go::PoolCache& cache, go::Any& object) {
  if (cache.count == 0) return false;
  go::Any& top = cache.objects[--cache.count];
  if (cache.old > cache.count) cache.old = cache.count;
  copy(object, top);
  top.data = nullptr;
  return true;
}

bool push(go::PoolCache& cache, go::Any& object) {
  if (cache.count == std::ssize(cache.objects)) return false;
  copy(cache.objects[cache.count++], object);
  return true;
}

// Drops the objects that have lain unused through two collections.
void age(go::PoolCache& cache) {
  int64_t dropped = gc::cycle - cache.cycle > 1 ? cache.count : cache.old;
  int64_t kept = cache.count - dropped;
  for (int64_t i = 0; i < cache.count; ++i) copy(cache.objects[i], i < kept ? cache.objects[i + dropped] : go::Any{});
  cache.count = cache.old = kept;
  cache.cycle = gc::cycle;
}

// The write barrier for all the stores above is to shade every pointer that they could move: the given one, the top
// one, and all the rest if the cache is to be aged.
template <auto operation>
[[gnu::noinline]] bool afterCollectorsWork(go::PoolCache& cache, go::Any& object) {
  bool aging = cache.cycle != gc::cycle;
  if (mgo_marking) {
    gc::shade(object.data);
    for (int64_t i = aging ? 0 : std::max<int64_t>(cache.count - 1, 0); i < cache.count; ++i)
      gc::shade(cache.objects[i].data);
  }
  if (aging) age(cache);
  return operation(cache, object);
}

template <auto operation>
bool onOwnCache(void* caches, int64_t count, void* object) {
  int id = sched::currentP().id;
  if (id >= count) return false;  // The P is newer than the pool.
  go::PoolCache& cache = static_cast<go::PoolCache*>(caches)[id];
  go::Any& value = *static_cast<go::Any*>(object);
  if (mgo_marking || cache.cycle != gc::cycle) [[unlikely]]
    return afterCollectorsWork<operation>(cache, value);
  return operation(cache, value);
}

}  // namespace

bool mgo_pool_get(void* caches, int64_t count, void* object) { return onOwnCache<pop>(caches, count, object); }
bool mgo_pool_put(void* caches, int64_t count, void* object) { return onOwnCache<push>(caches, count, object); }
