// Choosing the next goroutine: from this P, from the global queue, from the network, from another P, or not at all.
#include <utility>

#include "runtime/sched/scheduler.h"

namespace mgo::sched {
namespace {

using Queue = RunQueue<G>;

// A P checks its timers only every so many switches, because reading the clock costs as much as a switch.
constexpr uint32_t kSwitchesPerTimerCheck = 8;
// A P whose own queue never empties would starve the global queue, so every so often that goes first. The number is a
// prime, so that it does not fall into step with a pattern in the program.
constexpr uint32_t kSlicesPerGlobalCheck = 61;
// How long a searcher spins before it sleeps. That is about what it would cost to sleep and be woken.
constexpr int64_t kSearchTime = 20 * os::kMicrosecond;
// A goroutine in a run-next slot usually runs within nanoseconds, when its waker blocks. Stealing it would only
// split up a pair that work best on one P. So it is left for this long.
constexpr int64_t kRunNextGrace = 4 * os::kMicrosecond;
constexpr int64_t kNapTime = 50 * os::kMicrosecond;

void checkTimers(P& p) {
  if (earliestTimerOf(p) != os::kNever) runTimersOf(p, os::monotonicTime());
}

// Returns the first goroutine of the batch, and puts the others in the P's ring, which must be empty.
G* adopt(P& p, std::span<G*> batch) {
  if (batch.empty()) return nullptr;
  if (batch.size() > 1) p.queue.pushAll(batch.subspan(1));
  return batch[0];
}

G* takeGlobal(P& p, size_t most) {
  if (globalQueue.size() == 0) return nullptr;
  MGO_TRACE(detour(p));
  G* batch[Queue::kHalf];
  size_t share = std::min(most, globalQueue.size() / procCount() + 1);
  G* g = adopt(p, {batch, globalQueue.pop({batch, share})});
  // A thread may have taken its last look for work (I2) while the batch was in neither queue, and gone to sleep.
  if (share > 1) wakeIdleP();
  return g;
}

// When there are many goroutines, each has dropped out of the processor's cache by the time that its turn comes. So
// this prefetches the G that is four places from running, and the stack of the one that is two places from it.
void prefetchAhead(Queue& queue) {
  const G* soon = queue.peek(1);
  if (soon == nullptr) return;
  soon->stack.prefetch();
  __builtin_prefetch(reinterpret_cast<const void*>(__atomic_load_n(&soon->state.objectLow, __ATOMIC_RELAXED)));
  __builtin_prefetch(__atomic_load_n(&soon->function, __ATOMIC_RELAXED));
  const G* later = queue.peek(3);
  if (later == nullptr) return;
  __builtin_prefetch(&later->state);
  __builtin_prefetch(&later->result);
}

G* takeLocal(P& p) {
  if (G* g = p.queue.takeNext()) return g;  // It inherits the time slice.
  G* g = bump(p.slices) % kSlicesPerGlobalCheck == 0 ? takeGlobal(p, 1) : nullptr;
  if (g != nullptr) return g;
  prefetchAhead(p.queue);
  return p.queue.pop();
}

enum class Search : uint8_t {
  kFound,     // This P now has work, or one of its attention bits is set.
  kNothing,   // There is no work anywhere, so the thread may sleep.
  kHandOffs,  // There is nothing to steal, but goroutines keep passing through run-next slots.
};

Search stealNext(P& thief, P& victim) {
  uint32_t switches = victim.switches.load(std::memory_order_relaxed);
  if (!idleSet.contains(victim.id)) {
    int64_t until = os::monotonicTime() + kRunNextGrace;
    os::yieldThread();  // The kernel may have given the thief the core of the thread that woke it.
    while (os::monotonicTime() < until) cpu::relax();
  }
  G* g = victim.switches.load(std::memory_order_relaxed) == switches ? victim.queue.takeNext() : nullptr;
  if (g == nullptr) return Search::kHandOffs;
  MGO_TRACE(steal(victim, 1));
  thief.queue.push(g, globalQueue);
  return Search::kFound;
}

Search stealFrom(P& thief, P& victim, int64_t now) {
  G* batch[Queue::kHalf];
  if (uint32_t count = victim.queue.takeHalf(batch); count != 0) {
    MGO_TRACE(steal(victim, count));
    thief.queue.pushAll({batch, count});
    return Search::kFound;
  }
  timer::runDue(victim, now);
  if (!thief.queue.isEmpty()) return Search::kFound;
  return victim.queue.hasNext() ? stealNext(thief, victim) : Search::kNothing;
}

Search search(M& m, bool spin) {
  P& p = *m.p;
  std::span<P* const> victims = allPs();
  int64_t now = os::monotonicTime();
  for (int64_t until = now + kSearchTime; now < until; now = os::monotonicTime()) {
    Search best = Search::kNothing;
    size_t first = randomBelow(m, victims.size());
    for (size_t i = 0; i < victims.size(); ++i) {
      Search result = stealFrom(p, *victims[(first + i) % victims.size()], now);
      if (result == Search::kFound) return result;
      if (result == Search::kHandOffs) best = result;
    }
    if (globalQueue.size() != 0 || p.attention.load(std::memory_order_relaxed) != 0) return Search::kFound;
    // Only a running goroutine makes new work. So if every busy P is searching, there is nothing to spin for.
    if (!spin || best != Search::kNothing || idleSet.busy() <= idleSet.searching()) return best;
    for (int i = 0; i < 32; ++i) cpu::relax();
  }
  return Search::kNothing;
}

void endSearch(M& m) {
  if (std::exchange(m.searching, false)) idleSet.endSearch();
}

void giveUpP(M& m) {
  P& p = *std::exchange(m.p, nullptr);
  if (p.stacks.spare != 0) stack::carriers[p.stacks.spare].trim(0);
  releaseP(p);
}

// While two goroutines keep waking each other, a searcher that went to sleep would be woken again at once, at the cost
// of a system call by the waker. So it only sleeps for a moment, and still counts as searching, which keeps wakers from
// doing that.
void nap(M& m) {
  giveUpP(m);
  os::sleepThread(kNapTime);
  if (int p = idleSet.acquire(); p != kNoP) attachP(m, p);
}

// Puts a thread that has no P to sleep, as the watcher if one is needed, until it has a P again.
void idle(M& m) {
  while (m.p == nullptr) {
    int p = idleSet.lookAgain(std::exchange(m.searching, false), anyWork);
    if (p == kNoP && watch(m)) continue;
    attachP(m, p != kNoP ? p : idleSet.sleep(m.sleeper));
    m.searching = true;
  }
}

// The slow path, for a P whose own queue is empty. It tries its timers, the global queue, the network, stealing and the
// collector's work, and at last gives up the P. Returns null if the caller should look again.
[[gnu::noinline]] G* findElsewhere(M& m) {
  P& p = *m.p;
  MGO_TRACE(detour(p));
  checkTimers(p);
  if (!p.queue.isEmpty()) return nullptr;
  if (G* g = takeGlobal(p, Queue::kHalf)) return g;
  if (pollDescriptors()) return nullptr;

  m.searching = m.searching || idleSet.beginSearch();
  if (m.searching) MGO_TRACE(activity(trace::Activity::kSpinning));
  // While the collector has work, that is a better way to pass the time than spinning.
  Search result = m.searching ? search(m, !mgo_marking) : Search::kNothing;
  if (result == Search::kFound) return nullptr;
  if (gc::workWhileIdle()) {
    endSearch(m);
    if (mgo_marking || anyWork()) wakeIdleP();  // I3
    return nullptr;
  }
  result == Search::kHandOffs ? nap(m) : giveUpP(m);
  return nullptr;
}

// A thread has no P here only if it has lost it in a system call, and another thread has been following the policy.
[[gnu::noinline]] G& followPolicy(M& m) {
  idle(m);
  endSearch(m);
  MGO_TRACE(detour(*m.p));
  return policy->choose();
}

}  // namespace

const Policy* policy;

bool anyWork() {
  if (policy != nullptr) return true;
  return globalQueue.size() != 0 || std::ranges::any_of(allPs(), [](const P* p) { return !p->queue.isEmpty(); });
}

bool hasWork(int64_t now) {
  return !currentP().queue.isEmpty() || globalQueue.size() != 0 || timerDue(now) || stopRequested();
}

uint32_t attend(M& m) {
  P& p = *m.p;
  MGO_TRACE(detour(p));
  uint32_t attention = p.attention.exchange(0);
  waitWhileStopped(p);
  if (p.id >= procCount()) {
    m.p = nullptr;
    endSearch(m);
    return attention;
  }
  if ((attention & (kTimerDue | kSliceOver)) != 0) checkTimers(p);
  if ((attention & kSliceOver) != 0) {
    // Goroutines that wake each other through the run-next slot share one time slice, and it is over. So the one in
    // that slot goes to the back of the ring, behind one that has been waiting in the global queue.
    if (G* g = takeGlobal(p, 1)) p.queue.push(g, globalQueue);
    if (G* g = p.queue.takeNext()) p.queue.push(g, globalQueue);
    if (p.stacks.spare != 0) stack::carriers[p.stacks.spare].trim(0);
    if (p.queue.size() > 1) wakeIdleP();
  }
  return attention;
}

G& findRunnable(M& m) {
  if (policy != nullptr) [[unlikely]]
    return followPolicy(m);
  for (;;) {
    if (m.p == nullptr) [[unlikely]]
      idle(m);
    P& p = *m.p;
    if (p.attention.load(std::memory_order_relaxed) != 0) [[unlikely]] {
      attend(m);
      if (m.p == nullptr) handOffP(p);
      continue;
    }
    gc::takeTime();
    if (bump(p.switches) % kSwitchesPerTimerCheck == 0) checkTimers(p);
    G* g = takeLocal(p);
    if (g == nullptr) g = findElsewhere(m);
    if (g == nullptr) continue;
    if (m.searching) [[unlikely]] {  // I3
      endSearch(m);
      wakeIdleP();
    }
    return *g;
  }
}

}  // namespace mgo::sched
