// Starting goroutines and waking them.
#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"

namespace mgo::sched {
namespace {

bool claim(G& g, int64_t result) {
  MGO_TRACE(wake(g));
  g.result = result;
  g.waitReason = WaitReason::kNone;
  if (!g.parking.wake()) return false;
  g.setStatus(Status::kRunnable);
  return true;
}

// Returns whether that pushed another goroutine out into the ring.
bool runNext(G& g) {
  P& p = currentP();
  G* displaced = p.queue.swapNext(&g);
  if (displaced != nullptr) p.queue.push(displaced, globalQueue);
  return displaced != nullptr;
}

// The caller is about to stop, so there is no work for another P.
void handOverTo(G& g) {
  G& self = currentG();
  self.waitReason = WaitReason::kCoroutine;
  self.heir = self.bound ? &g : nullptr;  // A locked thread can go only once the caller has left it.
  if (!self.bound && claim(g, 0) && runNext(g)) wakeIdleP();
}

void start(const abi::Closure* function, void* returnAddress, bool system) {
  makeRunnable(newGoroutine(function, reinterpret_cast<uintptr_t>(returnAddress), system));
}

}  // namespace

alignas(os::kCacheLine) GlobalQueue<G> globalQueue;
alignas(os::kCacheLine) IdleSet idleSet;
alignas(os::kCacheLine) std::atomic<int64_t> outsideWaits;

G& newGoroutine(const abi::Closure* function, uintptr_t createdAt, bool system) {
  if (function == nullptr) os::fatal("go of nil func value");
  M& m = currentM();
  G& g = *m.p->deadGoroutines.take();
  // It counts as scanned in this cycle, so that the collector does not look at it half made.
  gc::ensureScanned(g);
  if (mgo_marking) gc::shade(function);
  g.function = function;
  g.id = m.p->deadGoroutines.nextId();
  g.createdAt = createdAt;
  g.parentAge = runningG(m) == nullptr ? 0 : g.id - runningG(m)->id;
  g.system = system;
  g.panicsOnFault = false;
  g.setStatus(Status::kRunnable);
  if (!system) bump(m.p->goroutines);
  MGO_TRACE(create(g));
  return g;
}

void endOutsideWaits(int64_t count) {
  outsideWaits -= count;
  wakeSysmonIfDormant();  // They may have run and blocked already, which could be a deadlock.
}

void wakeIdleP() {
  if (!idleSet.wantsSearcher()) return;
  if (int p = idleSet.recruit(); p != kNoP) startSearcher(p);
}

void makeRunnable(G& g) {
  runNext(g);
  wakeIdleP();
}

void wake(G* g, int64_t result) {
  if (claim(*g, result)) makeRunnable(*g);
}

G* passThreadTo(M& m, G& heir) {
  // The heir may be still running, or have a thread of its own, if the two were locked differently at their last turn.
  if (!claim(heir, 0)) return nullptr;
  if (heir.bound) {
    makeRunnable(heir);
    return nullptr;
  }
  bind(m, &heir);
  return &heir;
}

void wakeAll(std::span<G*> goroutines) {
  size_t count = 0;
  for (G* g : goroutines) {
    if (claim(*g, 0)) goroutines[count++] = g;
  }
  if (count == 0) return;
  P* p = currentM().p;
  if (p == nullptr) {
    globalQueue.push(goroutines.first(count));
  } else {
    for (G* g : goroutines.first(count)) p->queue.push(g, globalQueue);
  }
  // A scheduler that has found a single goroutine will run it itself.
  if (p == nullptr || p->queue.size() > 1 || p->queue.hasNext() || runningG(currentM()) != nullptr) wakeIdleP();
}

}  // namespace mgo::sched

using namespace mgo::sched;

void mgo_go(const mgo::abi::Closure* function) { start(function, __builtin_return_address(0), false); }
void mgo_go_system(const mgo::abi::Closure* function) { start(function, __builtin_return_address(0), true); }

int64_t mgo_goroutine_count() {
  int64_t count = 0;
  for (const P* p : allPs()) count += p->goroutines.load(std::memory_order_relaxed);
  return std::max<int64_t>(count, 1);  // The counters change while they are being added up.
}

void mgo_coroutine_new(uintptr_t* slot, const mgo::abi::Closure* function) {
  G& g = newGoroutine(function, reinterpret_cast<uintptr_t>(__builtin_return_address(0)));
  g.waitReason = WaitReason::kCoroutine;
  g.setStatus(Status::kWaiting);
  MGO_TRACE(coroutine(g));
  g.parking.commit();
  *slot = reinterpret_cast<uintptr_t>(&g);
}

void mgo_coroutine_switch_begin(uintptr_t* slot) {
  G& other = *reinterpret_cast<G*>(*slot);
  *slot = reinterpret_cast<uintptr_t>(&currentG());
  handOverTo(other);
}

void mgo_coroutine_exit(uintptr_t* slot) {
  handOverTo(*reinterpret_cast<G*>(*slot));
  mgo_goexit();
}
