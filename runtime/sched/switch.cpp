// The switch from one goroutine to the next.
//
// Whether a goroutine parks, yields, is preempted or ends, the target's assembly saves its registers, moves to the
// thread's scheduler stack and calls mgo_reschedule, at the end of this file. That puts the goroutine away, chooses the
// next, and returns the registers to restore.
#include <utility>

#include "runtime/sched/scheduler.h"
#include "runtime/stack/code_map.h"
#include "runtime/stack/frames.h"
#include "runtime/stack/object_stack.h"

// A debugger steps a thread, and would lose a goroutine that went on in another. So tools/gdb/session.py
// writes here the thread that it has stopped in, whose goroutine is then locked to it.
extern "C" {
volatile int32_t mgo_debugged_thread;
}

namespace mgo::sched {
namespace {

using cpu::Switch;

// A stack up to this size is frozen when its goroutine parks. The copy costs less than the cache and TLB misses that
// come of running each goroutine on a carrier of its own.
constexpr size_t kAlwaysFreezeDepth = 4 << 10;

bool shouldFreeze(const G& g, Switch why) {
  if (why >= Switch::kFirstInRuntime || g.bound || g.mayHoldAssembly) return false;  // K2
  bool backSoon = why == Switch::kPreempt || (why == Switch::kPark && g.waitReason == WaitReason::kCoroutine);
  if (g.stack.depth() <= kAlwaysFreezeDepth && !backSoon) return true;
  // A goroutine is preempted too seldom for those copies to matter.
  bool costly = g.stack.copiesAreCostly() && why != Switch::kPreempt;
  return !stack::canSpareCarrier(costly ? stack::Need::kProven : stack::Need::kSlight);
}

// Returns the coroutine, if any, that takes over the thread of a goroutine that is about to wait or to end.
G* handOverThread(M& m, const G& g) {
  bool handsOver = g.bound && g.waitReason == WaitReason::kCoroutine && g.coroutineWait.inherits;
  return handsOver ? passThreadTo(m, *g.coroutineWait.heir) : nullptr;
}

// Freezes the stack of a goroutine that is not about to run again, or else leaves it on its carrier.
void shelve(G& g, Switch why, stack::StackCache& cache) {
  if (g.mayHoldAssembly) [[unlikely]]
    g.mayHoldAssembly = stack::holdsAssembly(g.stack);
  if (shouldFreeze(g, why)) {
    if (os::kChecked) os::check(!stack::hasRuntimeFrames(g.stack), "K2: a stack with C++ frames is frozen");
    g.stack.freeze(cache);
  } else {
    g.stack.keep();
  }
}

// Each of the functions below deals with the goroutine that has stopped, and returns the one that must run next,
// if any: itself if it is to carry on.

G* park(M& m, G& g, Switch why) {
  G* heir = handOverThread(m, g);
  if (!g.parking.woken()) shelve(g, why, m.p->stacks);
  if (profile::timesWaits) [[unlikely]]
    profile::noteParking(g);
  g.setStatus(Status::kWaiting);
  return commitPark(g) ? heir : &g;
}

G* yield(M& m, G& g, Switch why) {
  if (m.pins != 0) [[unlikely]] {
    g.stack.keep();
    return &g;
  }
  shelve(g, why, m.p->stacks);
  if (profile::timesWaits) [[unlikely]]
    profile::noteRunnable(g);
  globalQueue.push(&g);
  if (globalQueue.size() > 1 || !m.p->queue.isEmpty() || g.bound) wakeIdleP();
  return nullptr;
}

// For a goroutine that cannot go on because its thread has no P. A stop of the world waits only for Ps, so a collection
// may start at any moment. That is why freezing the stack takes the StackLock here.
G* requeueWithoutP(G& g, Switch why) {
  if (!stack::canSpareCarrier(stack::Need::kSlight)) {
    StackLock lock(g);
    stack::StackCache cache;
    shelve(g, why, cache);
    cache.flush();
  }
  globalQueue.push(&g);
  wakeIdleP();
  return nullptr;
}

// For a goroutine that was preempted. It goes to the global queue if its time slice is over or a timer is due. If it
// was stopped only for the collector's sake, it carries on.
G* interrupted(M& m, G& g, Switch why) {
  g.stack.keep();
  // A pinned goroutine may hold a lock that other threads wait for, so it does not stop even for the collector.
  if (m.pins != 0) return &g;
  P& p = *m.p;
  uint32_t attention = attend(m);
  if (m.p == nullptr) {
    // The goroutine is queued first. Otherwise every P could be idle and every queue empty for a moment, and sysmon
    // would report a deadlock.
    requeueWithoutP(g, why);
    handOffP(p);
    return nullptr;
  }
  gc::takeTime();
  bool mustStay = why >= Switch::kFirstInRuntime && !stack::canSpareCarrier(stack::Need::kToYield);
  if ((attention & (kSliceOver | kTimerDue)) == 0 || mustStay) return &g;
  gc::ensureScanned(g);  // A cycle may have begun, and the collector must not be reading a stack that we freeze.
  g.stack.carrier().keptDepth = 0;
  return yield(m, g, why);
}

G* returnFromSyscall(M& m, G& g) {
  G* next = nullptr;
  if (int p = policy == nullptr ? idleSet.acquire() : kNoP; p != kNoP) {
    attachP(m, p);
    next = &g;
  } else {
    requeueWithoutP(g,
                    stack::isGenerated(g.stack.frame()->link.returnAddress) ? Switch::kYield : Switch::kYieldInRuntime);
  }
  endOutsideWaits(1);
  return next;
}

G* callFor(M& m, G& g) {
  g.stack.keep();
  m.call(m.callArgument);
  return interrupted(m, g, Switch::kCallInRuntime);
}

G* bury(M& m, G& g) {
  P& p = *m.p;
  G* heir = handOverThread(m, g);
  if (g.bubble != 0) [[unlikely]]
    timer::leaveBubble(g);
  MGO_RACE(race::end(g));
  g.waitReason = WaitReason::kNone;
  stack::ObjectStack(g.state).freeAll(p.stacks.blocks);
  g.state.defers = g.state.panics = nullptr;
  g.stack.end(p.stacks);
  g.setStatus(Status::kDead);
  if (!g.system) bump(p.goroutines, -1);
  g.bound = false;
  p.deadGoroutines.give(&g);
  if (m.boundGoroutine == &g) [[unlikely]] {
    m.p = nullptr;
    handOffP(p);
    endThread(m);
  }
  return heir;
}

G* putAway(M& m, G& g, Switch why, cpu::SwitchFrame* frame) {
  MGO_TRACE(stop(g, why, frame));
  // This ignores the StackLock's bit: a marker that lost the race to scan it may hold that, only to find it done.
  if (os::kChecked && m.p != nullptr)
    os::check(!mgo_marking || g.scanState / 2 * 2 == gc::cycle * 2, "G1: a goroutine has run unscanned");
  if (why == Switch::kExit) return bury(m, g);
  if (why != Switch::kSyscallReturn) g.stack.stop(frame);
  if (why == Switch::kPark) return park(m, g, why);
  g.setStatus(Status::kRunnable);
  if (why == Switch::kYield || why == Switch::kYieldInRuntime) return yield(m, g, why);
  if (why == Switch::kSyscallReturn) return returnFromSyscall(m, g);
  if (why == Switch::kCallInRuntime) return callFor(m, g);
  return interrupted(m, g, why);
}

// A thread that is locked to a goroutine runs no other. So it gives up its P and sleeps. The thread that later finds
// that goroutine in a run queue passes its own P to this one; see chooseNext.
G& awaitBoundGoroutine(M& m) {
  if (P* p = std::exchange(m.p, nullptr)) handOffP(*p);
  attachP(m, m.sleeper.awaitOffer());
  return *m.boundGoroutine;
}

G& chooseNext(M& m) {
  if (m.boundGoroutine != nullptr) [[unlikely]]
    return awaitBoundGoroutine(m);
  for (;;) {
    G& g = findRunnable(m);
    if (!g.bound) [[likely]]
      return g;
    P* p = std::exchange(m.p, nullptr);
    MGO_TRACE(detach(*p));
    p->thread = nullptr;
    static_cast<M*>(g.stack.carrier().thread)->sleeper.offer(p->id);
  }
}

cpu::Resumption run(M& m, G& g) {
  gc::ensureScanned(g);  // S2
  os::check(g.getStatus() == Status::kRunnable || g.getStatus() == Status::kWaiting, "R1: a goroutine has two owners");
  MGO_TRACE(run(*m.p, g));
  if (g.timed) [[unlikely]]
    profile::noteRunning(g);
  MGO_RACE(race::run(g));
  g.setStatus(Status::kRunning);
  m.state.g = &g.state;
  stack::StackCache& cache = m.p->stacks;
  bool isNew = g.stack.place() == stack::MachineStack::Place::kNone;
  cpu::SwitchFrame* frame = isNew ? g.stack.start(g.function, cache) : g.stack.resume(cache);
  if (g.bound) [[unlikely]]
    g.stack.carrier().thread = &m;
  return {frame, g.result};
}

}  // namespace

void suspendAndCall(void (*function)(void*), void* argument) {
  M& m = currentM();
  m.call = function;
  m.callArgument = argument;
  mgo_switch(Switch::kCallInRuntime);
}

void honourPreemption() {
  if (currentP().attention.load(std::memory_order_relaxed) != 0 && !currentM().crashing)
    mgo_switch(Switch::kPreemptInRuntime);
}

}  // namespace mgo::sched

int64_t mgo_pin() {
  ++mgo::sched::currentM().pins;
  return mgo::sched::currentP().id;
}

void mgo_unpin() {
  if (--mgo::sched::currentM().pins == 0) mgo::sched::honourPreemption();
}

void mgo_note_assembly() { mgo::sched::currentG().mayHoldAssembly = true; }

mgo::cpu::Resumption mgo_reschedule(mgo::cpu::Switch why, mgo::cpu::SwitchFrame* frame) {
  using namespace mgo::sched;
  M& m = currentM();
  G* stopped = runningG(m);
  if (mgo_debugged_thread != 0 && mgo_debugged_thread == m.threadId && stopped != nullptr) [[unlikely]] {
    mgo_debugged_thread = 0;
    mgo_lock_thread(true);
  }
  m.state.g = nullptr;
  G* next = stopped == nullptr ? m.boundGoroutine : putAway(m, *stopped, why, frame);
  if (m.pins != 0 && next != stopped) [[unlikely]]
    mgo::os::fatal("a goroutine has left its processor between procPin and procUnpin");
  return run(m, next != nullptr ? *next : chooseNext(m));
}
