#include "runtime/gc/roots.h"

#include <utility>

#include "runtime/gc/marking.h"
#include "runtime/profile/profile.h"
#include "runtime/sched/scheduler.h"
#include "runtime/stack/frames.h"
#include "runtime/stack/object_stack.h"
#include "runtime/timer/timer.h"

namespace mgo::gc {
namespace {

using namespace sched;
using Place = stack::MachineStack::Place;

void shadeRoot(uintptr_t word, stack::ObjectScan& objects) {
  shade(reinterpret_cast<const void*>(word));
  objects.follow(reinterpret_cast<const void*>(word));
}

void shadeRegisters(const stack::FrameWalker& frame, unsigned mask, stack::ObjectScan& objects) {
  for (unsigned r = 0; r < abi::kSavedRegisterCount; ++r) {
    const uintptr_t* place = frame.savedRegister(r);
    if ((mask >> r & 1) != 0 && place != nullptr) shadeRoot(*place, objects);
  }
}

void shadeMapped(const stack::FrameWalker& frame, stack::ObjectScan& objects) {
  const abi::StackMap* roots = frame.call().site->roots.get();
  if (roots == nullptr) return;
  shadeRegisters(frame, roots->registers, objects);
  for (uint32_t i = 0; i < roots->slotCount; ++i)
    shadeRoot(*reinterpret_cast<const uintptr_t*>(frame.base() + roots->slots()[i]), objects);
}

// Shades the pointers in a stopped stack, passes them on to `objects`, and returns whether a signal stopped it.
bool scanFrames(const stack::MachineStack& stack, bool preciseOnly, stack::ObjectScan& objects) {
  bool interrupted = false;
  const cpu::SwitchFrame* scanFrom = stack.place() == Place::kKept ? stack.carrier().scanFrom : nullptr;
  stack::FrameWalker frame(scanFrom != nullptr ? scanFrom : stack.frame(), stack.view());
  do {
    interrupted |= frame.interrupted();
    // The map of a function that faulted is out of date, and its panic's frames hide which that is.
    // The same goes for one that has been abandoned.
    if (frame.pc() == reinterpret_cast<uintptr_t>(mgo_fault_return) || frame.abandoned()) objects.reachAll();
    // The map counts even in a frame that is scanned conservatively: it alone names the function's stack arguments,
    // which lie in its caller's frame.
    if (frame.call().site != nullptr) shadeMapped(frame, objects);
    if (!frame.precise() && !preciseOnly && frame.pc() != reinterpret_cast<uintptr_t>(mgo_goroutine_return)) {
      shadeRegisters(frame, ~0U, objects);
      shadeRange(reinterpret_cast<const void*>(frame.low()), frame.base() - frame.low());
      objects.followWords(reinterpret_cast<const void*>(frame.low()), frame.base() - frame.low());
    }
  } while (frame.next());
  os::check(frame.base() == stack.view().top, "K3: a chain of frames does not end at the top");
  return interrupted;
}

bool waitsOnSemaphore(WaitReason reason) { return reason >= WaitReason::kSemaphore && reason <= WaitReason::kCond; }

// Calls visit(waiter) for each channel operation that the goroutine is waiting in.
template <typename Visit>
void forEachWaiter(const G& g, WaitReason reason, Visit visit) {
  if (reason == WaitReason::kChanReceive || reason == WaitReason::kChanSend) visit(g.channelWait);
  if (reason != WaitReason::kSelect) return;
  for (const SelectCase& each : std::span(g.selectWait.cases, g.selectWait.count)) {
    if (each.waiter.channel != nullptr) visit(each.waiter);
  }
}

// A waker may be completing the operation at this moment. That is safe: it does not change these fields, and it shades
// any value that it copies (C3).
void shadeWaitRecords(const G& g, stack::ObjectScan& objects) {
  WaitReason reason = g.waitReason;
  if (waitsOnSemaphore(reason)) {
    shade(g.semaphoreWait.counter);
    objects.follow(g.semaphoreWait.counter);
  }
  forEachWaiter(g, reason, [&](const Waiter& waiter) {
    shade(waiter.channel);
    shade(waiter.value);
    objects.follow(waiter.value);
    if (waiter.sends) chan::shadeElement(*waiter.channel, waiter.value);
  });
}

// Returns whether a signal stopped it.
bool shadeRoots(G& g, bool preciseOnly) {
  if (g.getStatus() == Status::kDead) return false;
  if (g.labelled) shade(labelsOf(g));
  if (g.stack.place() == Place::kNone) {
    shade(g.function);
    return false;
  }
  os::check(g.stack.place() != Place::kRunning, "S2: a running goroutine has not been scanned");
  stack::ObjectScan objects(g.state, currentP().stacks.blocks);
  bool interrupted = scanFrames(g.stack, preciseOnly, objects);
  shadeWaitRecords(g, objects);
  if (!preciseOnly) objects.finish(interrupted, shadeRange);
  return interrupted;
}

// Unmaps the part of a kept stack's carrier that is not in use. If the goroutine has stayed parked since the last
// cycle, it is frozen after all, unless it is very deep.
void shrinkKeptStack(G& g) {
  g.stack.carrier().trim(g.stack.depth());
  bool stale = std::exchange(g.stack.carrier().stale, true);
  if (stale && g.getStatus() == Status::kWaiting && !g.bound && !g.mayHoldAssembly &&
      g.stack.depth() <= stack::kMaxBlockSize) {
    g.stack.evict(currentP().stacks);
  }
}

}  // namespace

void HoldsNoPointers::scanFrom(const cpu::SwitchFrame* frame) { currentG().stack.carrier().scanFrom = frame; }

// Each goroutine is stopped and locked for this once in a cycle, which makes it the moment to give back the stack
// memory that it no longer needs.
void scanOnce(G& g) {
  StackLock lock(g);
  if (lock.scannedIn() * 2 == cycle * 2) return;
  os::check(g.getStatus() != Status::kRunning, "R2: the collector reads a goroutine that is running");
  lock.markScanned(cycle);
  bool interrupted = shadeRoots(g, false);
  if (g.stack.place() != Place::kNone) countScannedStack(g.stack.depth());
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
  timer::shadeAlarms();
  profile::shadeSampledLabels();
  stack::trimFreeCarriers();
}

bool isBlockedOnUnreachable(size_t slot, bool (*reachable)(const void*)) {
  const G& g = goroutineAt(slot);
  if (g.getStatus() != Status::kWaiting || g.system) return false;
  WaitReason reason = g.waitReason;
  if (waitsOnSemaphore(reason)) return !reachable(g.semaphoreWait.counter);
  if (reason < WaitReason::kChanReceive || reason > WaitReason::kEmptySelect) return false;
  bool mayWake = false;
  forEachWaiter(g, reason, [&](const Waiter& waiter) { mayWake = mayWake || reachable(waiter.channel); });
  return !mayWake;
}

}  // namespace mgo::gc
