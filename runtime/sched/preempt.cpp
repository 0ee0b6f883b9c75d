// Asynchronous preemption: stopping a goroutine that makes no calls.
//
// Generated code never polls. Instead the thread gets SIGURG, and the handler makes the goroutine seem to call
// mgo_preempt, which saves every register and enters the scheduler. The interrupted frame has no stack map, so the
// collector scans it conservatively. Where that cannot be done the handler does nothing, and the sender tries again.
#include "runtime/os/signal.h"
#include "runtime/sched/crash.h"
#include "runtime/sched/scheduler.h"
#include "runtime/stack/code_map.h"

namespace mgo::sched {
namespace {

bool signalsOff;

// The runtime holds locks and per-thread state, so it is never interrupted, but for its long copies and comparisons.
bool isSafe(const os::Interrupted& code) {
  return stack::isGenerated(code.pc()) ? !code.isLinkingFrame() : code.isMemoryCallFrom(stack::isGenerated);
}

}  // namespace

void initializePreemption() {
  signalsOff = os::debugSetting("asyncpreemptoff") != 0;
  os::detectVectorState();
}

void preempt(P& p, Attention why) {
  p.attention |= why;
  const M* m = p.thread;
  if (signalsOff || m == nullptr || p.syscalls % 2 == 1) return;
  // A thread that is in the scheduler will see the request, or else get the next one.
  if (__atomic_load_n(&m->state.g, __ATOMIC_RELAXED) != nullptr) os::signalThread(m->threadId, SIGURG);
}

void preemptInterrupted(void* context) {
  constexpr uintptr_t kRoomNeeded = 8 << 10;
  os::Interrupted code(context);
  code.restartSyscall();
  if (!isSafe(code) || isCrashing() || currentP().attention == 0) return;
  if (code.stackPointer() < currentG().stack.carrier().bottom + kRoomNeeded) return;
  code.injectCall(mgo_preempt, stack::restartAddress(code.pc()));
}

}  // namespace mgo::sched
