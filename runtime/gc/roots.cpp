// The pointers that goroutines and timers hold, as the collector wants them.
#include <utility>

#include "runtime/chan/channel.h"
#include "runtime/sched/scheduler.h"
#include "runtime/stack/frames.h"
#include "runtime/stack/object_stack.h"

namespace mgo::sched {
namespace {

using Place = stack::MachineStack::Place;

bool waitsOnSemaphore(WaitReason reason) { return reason >= WaitReason::kSemaphore && reason <= WaitReason::kCond; }

// Calls visit(waiter) for each channel operation that the goroutine is waiting in.
template <typename Visit>
void forEachWaiter(const G& g, WaitReason reason, Visit visit) {
  if (reason == WaitReason::kChanReceive || reason == WaitReason::kChanSend) visit(g.channelWait);
  if (reason != WaitReason::kSelect) return;
  for (const chan::SelectCase& each : std::span(g.selectWait.cases, g.selectWait.count)) {
    if (each.waiter.channel != nullptr) visit(each.waiter);
  }
}

// A waker may be at work meanwhile, but it leaves these fields alone, and shades what it copies.
void shadeWaitRecords(const G& g, stack::ObjectScan& objects) {
  WaitReason reason = g.waitReason;
  if (waitsOnSemaphore(reason)) {
    gc::shade(g.semaphoreWait.counter);
    objects.follow(g.semaphoreWait.counter);
  }
  forEachWaiter(g, reason, [&](const chan::Waiter& waiter) {
    gc::shade(waiter.channel);
    gc::shade(waiter.value);
    objects.follow(waiter.value);
    if (waiter.sends) gc::shadeValues(waiter.value, waiter.channel->elementSize, waiter.channel->layout);
  });
}

// Returns whether a signal stopped it.
bool shadeRoots(G& g, bool preciseOnly) {
  if (g.getStatus() == Status::kDead) return false;
  if (g.stack.place() == Place::kNone) {
    gc::shade(g.function);
    return false;
  }
  os::check(g.stack.place() != Place::kRunning, "S2: a running goroutine has not been scanned");
  stack::ObjectScan objects(g.state, currentP().stacks.blocks);
  bool interrupted = stack::scanFrames(g.stack, preciseOnly, objects);
  shadeWaitRecords(g, objects);
  if (!preciseOnly) objects.finish(interrupted, gc::shadeRange);
  return interrupted;
}

// A goroutine that has been parked for a whole cycle has no use for its carrier, unless it is very deep.
void shrinkKeptStack(G& g) {
  g.stack.carrier().trim(g.stack.depth());
  bool stale = std::exchange(g.stack.carrier().stale, true);
  if (stale && g.getStatus() == Status::kWaiting && !g.bound && !g.mayHoldAssembly &&
      g.stack.depth() <= stack::kMaxBlockSize) {
    g.stack.evict(currentP().stacks);
  }
}

}  // namespace

void HoldsNoPointers::scanFrom(const os::SwitchFrame* frame) { currentG().stack.carrier().scanFrom = frame; }

StackLock::StackLock(G& g) : g_(g) {
  constexpr int kSpins = 200;
  uint32_t state = 0;
  for (int spins = 0; (state = g.scanState.fetch_or(1, std::memory_order_acquire)) % 2 == 1; ++spins) {
    spins < kSpins ? os::relax() : os::sleepThread(20 * os::kMicrosecond);
  }
  cycle_ = state / 2;
}

// This is also the moment at which every goroutine is known to be stopped, so it gives back the stack that it no
// longer needs.
void scanOnce(G& g) {
  StackLock lock(g);
  if (lock.scannedIn() * 2 == gc::cycle * 2) return;
  os::check(g.getStatus() != Status::kRunning, "R2: the collector reads a goroutine that is running");
  lock.markScanned(gc::cycle);
  bool interrupted = shadeRoots(g, false);
  if (g.stack.place() != Place::kNone) gc::countScannedStack(g.stack.depth());
  if (g.stack.place() == Place::kKept) shrinkKeptStack(g);
  if (!interrupted) stack::ObjectStack(g.state).trim(currentP().stacks.blocks);
}

void scanGoroutine(size_t slot) {
  G& g = goroutineAt(slot);
  if (g.getStatus() != Status::kDead) ensureScanned(g);  // newGoroutine sees to one that comes to life.
}

void visitGoroutine(size_t slot, bool preciseOnly) {
  StackLock lock(goroutineAt(slot));
  shadeRoots(goroutineAt(slot), preciseOnly);
}

void scanSchedulerRoots() {
  for (P* p : allPs()) p->timers.shadeAlarms();
  stack::trimFreeCarriers();
}

bool isBlockedOnUnreachable(size_t slot, bool (*reachable)(const void*)) {
  const G& g = goroutineAt(slot);
  if (g.getStatus() != Status::kWaiting || g.system) return false;
  WaitReason reason = g.waitReason;
  if (waitsOnSemaphore(reason)) return !reachable(g.semaphoreWait.counter);
  if (reason < WaitReason::kChanReceive || reason > WaitReason::kEmptySelect) return false;
  bool mayWake = false;
  forEachWaiter(g, reason, [&](const chan::Waiter& waiter) { mayWake = mayWake || reachable(waiter.channel); });
  return !mayWake;
}

size_t stackBytesInUse() { return stack::keptCarrierBytes() + stack::blockBytes(); }

void releaseStackMemory() {
  currentP().stacks.flush();
  // The first round starts a period, in which all that is free now goes unused.
  for (int round = 0; round < 2; ++round) {
    while (stack::releaseSurplusCarriers()) continue;
    stack::releaseIdleBlocks();
  }
}

}  // namespace mgo::sched
