// Semaphores: where a goroutine sleeps when a sync.Mutex is taken.
//
// A semaphore is just a counter in user memory. A wait queue beside each counter would make every mutex larger,
// contended or not. So sleepers live here, in a hash table keyed by the counter's address. Each bucket is a digital
// search tree: further bits of the hash choose the left or right child at each level, which keeps the tree shallow
// without any balancing. Each node of the tree is the first sleeper on one counter, and the others queue behind it.
//
// Invariants
//   M1. A counter is raised only under its bucket's lock, and only if nobody sleeps on it. A goroutine joins the
//       sleepers only under that lock, having seen the counter at zero. So no wake-up is lost.
//   M2. A release that finds a sleeper passes its unit straight to that one, which need not try again.
//       Not asserted: it leaves no state but what M1 requires.
//
// Locks: Bucket::lock (LockRank::kSemaphore). It is dropped before waking anyone.
#include "runtime/sync/semaphore.h"

#include <utility>

#include "runtime/sched/scheduler.h"
#include "runtime/trace/holders.h"
#include "runtime/trace/sites.h"

namespace mgo::sync {
namespace {

using sched::G;
using sched::SemaphoreWait;

constexpr unsigned kBucketBits = 9;

uint64_t hashOf(const uint32_t* counter) { return reinterpret_cast<uintptr_t>(counter) * 0x9e3779b97f4a7c15; }

SemaphoreWait& node(G* g) { return g->semaphoreWait; }

// Puts `g` in the place of the tree's node at `link`.
void replace(G*& link, G* g) {
  std::ranges::copy(node(link).children, node(g).children);
  link = g;
}

struct alignas(os::kCacheLine) Bucket {
  os::Lock<os::LockRank::kSemaphore> lock;
  G* root = nullptr;

  // Returns the link that holds, or would hold, the counter's first sleeper.
  G*& find(const uint32_t* counter) {
    G** link = &root;
    for (uint64_t path = hashOf(counter) << kBucketBits; *link != nullptr && node(*link).counter != counter;
         path <<= 1) {
      link = &node(*link).children[path >> 63];
    }
    return *link;
  }

  void add(G* g, uint32_t* counter, bool front) {
    node(g) = {counter, nullptr, g, {}};
    G*& first = find(counter);
    if (first == nullptr) {
      first = g;
    } else if (front) {
      node(g).next = first;
      node(g).last = node(first).last;
      replace(first, g);
    } else {
      node(node(first).last).next = g;
      node(first).last = g;
    }
  }

  G* remove(const uint32_t* counter) {
    G*& link = find(counter);
    G* first = link;
    if (first == nullptr) return nullptr;
    if (G* second = node(first).next) {
      node(second).last = node(first).last;
      replace(link, second);
      return first;
    }
    // That was the counter's last sleeper, so its node goes. Any leaf below it can take its place, since the leaf's
    // hash begins with the bits that lead here.
    G** leaf = &link;
    while (node(*leaf).children[0] != nullptr || node(*leaf).children[1] != nullptr) {
      leaf = &node(*leaf).children[node(*leaf).children[0] == nullptr];
    }
    G* moved = std::exchange(*leaf, nullptr);
    if (moved != first) replace(link, moved);
    return first;
  }
};

Bucket buckets[1 << kBucketBits];

Bucket& bucketOf(const uint32_t* counter) { return buckets[hashOf(counter) >> (64 - kBucketBits)]; }

bool tryAcquire(uint32_t& counter) {
  std::atomic_ref<uint32_t> shared(counter);
  uint32_t value = shared.load();
  while (value != 0 && !shared.compare_exchange_weak(value, value - 1)) continue;
  return value != 0;
}

}  // namespace

bool release(uint32_t* counter) {
  Bucket& bucket = bucketOf(counter);
  bucket.lock.lock();
  G* sleeper = bucket.remove(counter);
  if (os::kChecked && sleeper != nullptr)
    os::check(std::atomic_ref(*counter) == 0, "M1: a goroutine sleeps on a raised counter");
  if (sleeper == nullptr) ++std::atomic_ref<uint32_t>(*counter);
  bucket.lock.unlock();
  if (sleeper != nullptr) sched::wake(sleeper);
  return sleeper != nullptr;
}

void cancelWait(G& g) {
  uint32_t* counter = node(&g).counter;
  Bucket& bucket = bucketOf(counter);
  os::Guard guard(bucket.lock);
  // The queue goes round once, which keeps the others in order.
  const G* last = node(bucket.find(counter)).last;
  for (G* next = nullptr; next != last;) {
    next = bucket.remove(counter);
    if (next != &g) bucket.add(next, counter, false);
  }
}

}  // namespace mgo::sync

using namespace mgo;
using namespace mgo::sched;
using namespace mgo::sync;

bool mgo_semaphore_acquire_begin(uint32_t* counter, bool front, int32_t reason) {
  if (tryAcquire(*counter)) return false;
  Bucket& bucket = bucketOf(counter);
  os::Guard guard(bucket.lock);
  if (tryAcquire(*counter)) return false;
  G& g = currentG();
  g.waitReason = static_cast<WaitReason>(static_cast<int32_t>(WaitReason::kSemaphore) + reason);
  bucket.add(&g, counter, front);
  return true;
}

void mgo_semaphore_release(uint32_t* counter, bool handOff) {
  // The lock is the sleeper's from here on, but that will note so only when it runs.
  if (handOff && trace::notingHolders) trace::slotsOf(counter)->set(nullptr, {});
  if (release(counter) && handOff && stack::canSpareCarrier(stack::Need::kSlight))
    mgo_switch(cpu::Switch::kYieldInRuntime);
}

[[gnu::noinline]] static void writeNote(trace::HolderSlot& slot, const uint32_t* counter) {
  const G& g = currentG();
  const auto* link = static_cast<const cpu::FrameLink*>(__builtin_frame_address(0));
  slot.set(counter, {g.id, trace::usersCall(link, g.stack.carrier().top)});
}

// Unlock is an atomic instruction, which waits for all earlier stores. So a loop that takes one lock again makes none.
void mgo_note_holder(uint32_t* counter, bool shared) {
  trace::Holder holder{currentG().id, reinterpret_cast<uintptr_t>(__builtin_return_address(0))};
  trace::HolderSlot& slot = trace::slotsOf(counter)[shared ? holder.goroutine % trace::kReaderSlots : 0];
  if (!slot.has(counter, holder)) writeNote(slot, counter);
}

void mgo_forget_reader(uint32_t* counter) { trace::forgetReader(counter, currentG().id); }

void mgo_note_delegate(const abi::Closure* function) {
  if (function != nullptr) MGO_TRACE(delegate(*function));
}
