#include "runtime/profile/call_stack.h"

#include "runtime/sched/processor.h"

namespace mgo::profile {
namespace {

using cpu::FrameLink;

// A program lies below 2 GB, so this bit is free to say that the rest is the address of a RuntimeFunction.
constexpr uint32_t kIsRuntimeFunction = 1U << 31;

uintptr_t addressOf(void (*function)()) { return reinterpret_cast<uintptr_t>(function); }

// The frame at `address`, if that lies between `low` and the top.
const FrameLink* linkAt(uintptr_t address, uintptr_t low, stack::StackView view) {
  bool inStack = address >= low && address < view.top && view.top - address >= sizeof(FrameLink);
  return inStack ? reinterpret_cast<const FrameLink*>(address) : nullptr;
}

// Preemption may have replaced the newest return address on the running goroutine's stack (sched/preempt.cpp).
uintptr_t undiverted(uintptr_t address) {
  return address == addressOf(mgo_preempt_on_return) ? os::currentThread().divertedReturn : address;
}

// A function that has no frame, or none yet, is not in the chain of frames, which so skips its caller. The return
// address is then among the newest words of the stack, under any registers that the function has pushed. So are stale
// return addresses, which is why this checks what each call was to. Returns 0 if no caller is hidden.
uintptr_t findHiddenCaller(uintptr_t pc, uintptr_t stackPointer, const FrameLink& link) {
  const abi::FunctionInfo* function = stack::findFunction(pc);
  auto leadsHere = [&](uintptr_t callee) {
    return function != nullptr ? callee == function->start : callee != 0 && stack::findFunction(callee) == nullptr;
  };
  uintptr_t chained = undiverted(link.returnAddress);
  if (followsGoCall(chained) ? leadsHere(cpu::directCallee(chained))
                             : function == nullptr && chained != addressOf(mgo_goroutine_return))
    return 0;
  const auto* words = reinterpret_cast<const uintptr_t*>(stackPointer);
  for (size_t i = 0; i <= abi::kSavedRegisterCount + 1 && words + i < &link.callerFrame; ++i) {
    uintptr_t word = undiverted(words[i]);
    if (!followsGoCall(word)) continue;
    uintptr_t callee = cpu::directCallee(word);
    bool mayBeIndirect = callee == 0 && i == 0 && function != nullptr && stack::findCall(word).site != nullptr;
    if (leadsHere(callee) || mayBeIndirect) return word;
  }
  return 0;
}

}  // namespace

void CallStack::add(uintptr_t address) {
  if (depth_ < kTakenDepth && address < kIsRuntimeFunction) frames_[depth_++] = address;
}

void CallStack::add(const stack::RuntimeFunction& function) {
  if (depth_ < kTakenDepth) frames_[depth_++] = reinterpret_cast<uintptr_t>(&function) | kIsRuntimeFunction;
}

void CallStack::addCallers(const FrameLink* link, stack::StackView view) {
  for (bool interrupted = false; link != nullptr && depth_ < kTakenDepth;) {
    uintptr_t address = undiverted(link->returnAddress);
    auto low = reinterpret_cast<uintptr_t>(link + 1);
    uintptr_t next = link->callerFrame + view.moved;
    add(address + (interrupted ? 1 : 0));
    if (interrupted) return addCallersOfInterrupted(address, low, next, view);
    interrupted = address == addressOf(mgo_preempt_return) || address == addressOf(mgo_fault_return);
    link = linkAt(next, low, view);
  }
}

void CallStack::addCallersOfInterrupted(uintptr_t pc, uintptr_t stackPointer, uintptr_t framePointer,
                                        stack::StackView view) {
  const FrameLink* link = linkAt(framePointer, stackPointer, view);
  if (link == nullptr) return;
  if (uintptr_t hidden = findHiddenCaller(pc, stackPointer, *link)) add(hidden);
  addCallers(link, view);
}

CallStack currentStack() {
  CallStack calls;
  calls.addCallers(static_cast<const FrameLink*>(__builtin_frame_address(0)), sched::currentG().stack.view());
  return calls;
}

size_t expand(std::span<const uint32_t> frames, std::span<uintptr_t> pcs) {
  size_t count = 0;
  auto put = [&](uintptr_t pc) {
    if (count < pcs.size()) pcs[count++] = pc;
  };
  uintptr_t wrapper = 0;
  for (uint32_t frame : frames) {
    if ((frame & kIsRuntimeFunction) != 0) {
      put(reinterpret_cast<const stack::RuntimeFunction*>(uintptr_t{frame - kIsRuntimeFunction})->pc());
    } else if (frame == addressOf(mgo_goroutine_return)) {
      if (count == 0 && wrapper != 0) put(wrapper);  // It is all that we can name.
      put(frame);
    } else {
      if (stack::findCall(frame).site == nullptr) --frame;  // It may be where the next line begins.
      const abi::SourcePosition* position = stack::positionOfPc(frame);
      if (position == nullptr) continue;
      wrapper = frame;
      for (uintptr_t pc = stack::isWrapper(*position) ? stack::inlinedAt(frame) : frame; pc != 0;
           pc = stack::inlinedAt(pc))
        put(pc);
    }
  }
  return count;
}

}  // namespace mgo::profile
