// Starting goroutines and waking them.
#include <utility>

#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"

namespace mgo::sched {
namespace {

// Ends a goroutine's wait. Returns whether the caller must put it in a run queue. It need not if the goroutine had yet
// to finish parking, and so will carry on by itself (parking.h).
bool claim(G& g, int64_t result) {
  MGO_TRACE(wake(g));
  g.result = result;
  WaitReason reason = std::exchange(g.waitReason, WaitReason::kNone);
  if (!g.parking.wake()) return false;
  if (g.bubble != 0) [[unlikely]]
    timer::noteWoken(g, reason);
  if (profile::timesWaits) [[unlikely]]
    profile::noteRunnable(g, reason);
  g.setStatus(Status::kRunnable);
  return true;
}

// Puts the goroutine in the run-next slot. Returns whether that pushed another out of the slot and into the ring.
bool runNext(G& g) {
  P& p = currentP();
  G* displaced = p.queue.swapNext(&g);
  if (displaced != nullptr) p.queue.push(displaced, globalQueue);
  return displaced != nullptr;
}

// Switches to a coroutine. The caller is about to park and leave this P to it, so no idle P has to be woken.
void handOverTo(G& g) {
  G& self = currentG();
  self.waitReason = WaitReason::kCoroutine;
  // A locked thread can pass to `g` only after the caller has stopped, so then the scheduler wakes `g` (passThreadTo).
  self.coroutineWait = {&g, g.id, self.bound};
  if (!self.bound && claim(g, 0) && runNext(g)) wakeIdleP();
}

void start(const abi::Closure* function, void* returnAddress, bool system) {
  G& g = newGoroutine(function, reinterpret_cast<uintptr_t>(returnAddress), system);
  if (profile::timesWaits) [[unlikely]]
    profile::noteRunnable(g);
  makeRunnable(g);
}

}  // namespace

alignas(os::kCacheLine) GlobalQueue<G> globalQueue;
alignas(os::kCacheLine) IdleSet idleSet;
alignas(os::kCacheLine) std::atomic<int64_t> outsideWaits;

G& newGoroutine(const abi::Closure* function, uintptr_t createdAt, bool system) {
  if (function == nullptr) os::fatal("go of nil func value");
  M& m = currentM();
  G& g = *m.p->deadGoroutines.take();
  // The dead G is marked as scanned in this cycle, so that the collector does not read it while it is half made. Its
  // one pointer is shaded here instead.
  gc::ensureScanned(g);
  if (mgo_marking) gc::shade(function);
  g.function = function;
  g.id = m.p->deadGoroutines.nextId();
  g.createdAt = createdAt;
  const G* parent = runningG(m);
  g.parentAge = parent == nullptr ? 0 : g.id - parent->id;
  if (parent != nullptr && parent->bubble != 0 && !system) [[unlikely]] {
    g.bubble = parent->bubble;
    timer::joinBubble(g);
  }
  g.system = system;
  g.panicsOnFault = g.labelled = false;
  if (parent != nullptr && parent->labelled && !system) [[unlikely]]
    setLabels(g, labelsOf(*parent));
  g.setStatus(Status::kRunnable);
  if (!system) bump(m.p->goroutines);
  MGO_TRACE(create(g));
  MGO_RACE(race::create(g));
  return g;
}

void endOutsideWaits(int64_t count) {
  outsideWaits -= count;
  // Those goroutines may have run and blocked again already, and the program may be deadlocked.
  wakeSysmonIfDormant();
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
  // If the caller is the scheduler, and this is its P's only goroutine, it will run that itself and needs no help.
  if (p == nullptr || p->queue.size() > 1 || p->queue.hasNext() || runningG(currentM()) != nullptr) wakeIdleP();
}

}  // namespace mgo::sched

using namespace mgo::sched;

void mgo_go(const mgo::abi::Closure* function) { start(function, __builtin_return_address(0), false); }
void mgo_go_system(const mgo::abi::Closure* function) { start(function, __builtin_return_address(0), true); }

uint64_t mgo_goroutine_id() { return currentG().id; }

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
  commitPark(g);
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
