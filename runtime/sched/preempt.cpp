// Asynchronous preemption: stopping a goroutine that makes no calls.
//
// Generated code never polls. Instead the thread gets SIGURG, and the handler makes the goroutine seem to call
// mgo_preempt, which saves every register and enters the scheduler. The interrupted frame has no stack map, so the
// collector scans it conservatively.
//
// The runtime's C++ holds locks and per-thread state, so a goroutine is never stopped in the middle of it. But a loop
// may spend nearly all its time in runtime calls. So there the handler replaces the return address of the call with
// that of mgo_preempt_on_return, and the goroutine stops as it comes back to generated code. Where the handler can do
// neither, it does nothing, and the sender of the signal tries again.
//
// Go assembly is not stopped in the middle either, as in Go: it may hide pointers, and store them without a barrier.
#include <utility>

#include "runtime/os/signal.h"
#include "runtime/sched/scheduler.h"
#include "runtime/stack/code_map.h"

extern "C" {
// tools/gdb/session.py sets this. When a signal interrupts a step, gdb waits for the thread to come back to the same
// instruction, which a sequence that is restarted may never do.
volatile bool mgo_never_restart;
// A thread that a debugger is single-stepping drops its signals, and sets this. If the next signal followed at once,
// the thread would never get to its next instruction.
std::atomic<int32_t> mgo_signals_to_skip;
}

namespace mgo::sched {
namespace {

bool signalsOff;

bool canStopHere(const cpu::Interrupted& code) {
  return stack::isGenerated(code.pc()) ? !code.isLinkingFrame() : code.isMemoryCallFrom(stack::isGenerated);
}

// Walks the frame pointers to the newest return address that leads into generated code, and returns where it is stored,
// or null. A runtime function that has no frame is not in that chain, so the walk may find an older return address
// instead.
uintptr_t* findReturnToGenerated(const cpu::Interrupted& code, uintptr_t top) {
  if (uintptr_t* slot = code.memoryFunctionReturn(); slot != nullptr && stack::isGenerated(*slot)) return slot;
  for (uintptr_t frame = code.reliableFramePointer(); frame >= code.stackPointer() && frame < top;) {
    auto* link = reinterpret_cast<cpu::FrameLink*>(frame);
    if (stack::isGenerated(link->returnAddress - 1)) return &link->returnAddress;
    frame = link->callerFrame;
  }
  return nullptr;
}

// Replaces the return address only if its call has no stack map. Such a call is to a leaf entry point (abi::kLeaf), so
// it must be the newest call, and it will neither switch goroutines nor walk the stack before it returns.
void stopOnReturn(const cpu::Interrupted& code, uintptr_t top) {
  if (code.isSwitching()) return;  // The call of mgo_preempt has no stack map either.
  uintptr_t* slot = findReturnToGenerated(code, top);
  if (slot == nullptr || stack::findCall(*slot).site != nullptr || stack::restartAddress(*slot) != *slot) return;
  currentM().divertedReturn = std::exchange(*slot, reinterpret_cast<uintptr_t>(mgo_preempt_on_return));
}

}  // namespace

void initializePreemption() {
  signalsOff = os::debugSetting("asyncpreemptoff") != 0;
  cpu::detectVectorState();
}

void preempt(P& p, Attention why) {
  p.attention |= why;
  if (mgo_signals_to_skip.load(std::memory_order_relaxed) > 0 && mgo_signals_to_skip-- > 0) return;
  const M* m = threadInGoroutine(p);
  // A thread that is in the scheduler will see the request, or else get the next one.
  if (m == nullptr || signalsOff) return;
  MGO_TRACE(signal(*m, why));
  os::signalThread(m->threadId, SIGURG);
}

void preemptInterrupted(void* context) {
  constexpr uintptr_t kRoomNeeded = 8 << 10;
  cpu::Interrupted code(context);
  code.restartSyscall();
  const G* g = runningG(currentM());
  // An input at a prompt that has been ended must not go on to read what is typed next.
  if (mgo_abandon != nullptr && g != nullptr && g->getStatus() == Status::kSyscall &&
      g->stack.frame()->link.returnAddress == reinterpret_cast<uintptr_t>(mgo_abandon))
    code.skipSyscall();
  if (g == nullptr || g->getStatus() != Status::kRunning || currentM().crashing || currentP().attention == 0) return;
  stack::Carrier& carrier = g->stack.carrier();
  if (code.stackPointer() > carrier.top || !carrier.reach(code.stackPointer() - kRoomNeeded)) return;
  if (canStopHere(code)) {
    if (mgo_never_restart && stack::restartAddress(code.pc()) != code.pc()) return;
    code.injectCall(mgo_preempt, stack::restartAddress(code.pc()));
  } else if (stack::isAssembly(stack::findFunction(code.pc()))) {
    currentM().state.preemptAfterAssembly = true;
  } else {
    stopOnReturn(code, carrier.top);
  }
}

}  // namespace mgo::sched
