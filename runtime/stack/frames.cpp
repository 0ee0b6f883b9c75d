#include "runtime/stack/frames.h"

#include "runtime/os/print.h"

namespace mgo::stack {

FrameWalker::FrameWalker(const cpu::SwitchFrame* frame, StackView stack) : FrameWalker(&frame->link, stack) {
  for (unsigned r = 0; r < abi::kSavedRegisterCount; ++r)
    registers_[r] = &frame->registers[cpu::SwitchFrame::indexOf(r)];
}

FrameWalker::FrameWalker(const cpu::FrameLink* link, StackView stack) : stack_(stack) { enter(link); }

FrameWalker::FrameWalker(uintptr_t pc, uintptr_t stackPointer, uintptr_t framePointer, StackView stack)
    : stack_(stack),
      pc_(pc),
      low_(stackPointer),
      base_(framePointer),
      call_{findFunction(pc), nullptr},
      interrupted_(true) {}

void FrameWalker::enter(const cpu::FrameLink* link) {
  bool calleeHasNoMap =
      interrupted_ || (call_.function != nullptr && call_.site == nullptr && !call_.function->assembly);
  interrupted_ =
      pc_ == reinterpret_cast<uintptr_t>(mgo_preempt_return) || pc_ == reinterpret_cast<uintptr_t>(mgo_fault_return);
  pc_ = link->returnAddress;
  low_ = reinterpret_cast<uintptr_t>(link + 1);
  base_ = link->callerFrame + stack_.moved;
  call_ = interrupted_ ? Call{findFunction(pc_), nullptr} : findCall(pc_);
  precise_ = call_.site != nullptr && !calleeHasNoMap;
}

bool FrameWalker::next() {
  if (base_ >= stack_.top || base_ < low_) return false;  // K3. The second test matters only in a crash.
  const auto* saved = reinterpret_cast<const uintptr_t*>(base_);
  for (unsigned r = 0; r < abi::kSavedRegisterCount; ++r) {
    if (!precise_) {
      registers_[r] = nullptr;
    } else if ((call_.function->savedRegisters >> r & 1) != 0) {
      registers_[r] = --saved;
    }
  }
  enter(reinterpret_cast<const cpu::FrameLink*>(base_));
  return true;
}

bool hasRuntimeFrames(const MachineStack& stack) {
  FrameWalker frame(stack.frame(), stack.view());
  do {
    bool isSwitch = frame.pc() == reinterpret_cast<uintptr_t>(mgo_preempt_return) ||
                    frame.pc() == reinterpret_cast<uintptr_t>(mgo_fault_return) ||
                    frame.pc() == reinterpret_cast<uintptr_t>(mgo_goroutine_return);
    if (frame.call().function == nullptr && !frame.interrupted() && !frame.abandoned() && !isSwitch) return true;
  } while (frame.next());
  return false;
}

bool holdsAssembly(const MachineStack& stack) {
  FrameWalker frame(stack.frame(), stack.view());
  while (!isAssembly(frame.call().function)) {
    if (!frame.next()) return false;
  }
  return true;
}

cpu::SwitchFrame* unwindTo(size_t depth, cpu::SwitchFrame* newest, StackView stack) {
  FrameWalker frame(newest, stack);
  while (frame.base() != stack.top - depth) {
    if (!frame.next()) os::fatal("runtime: cannot unwind to the function that recovered");
  }
  // The function's body may have faulted before it had a frame. Then the newest word is its return address.
  uintptr_t low = frame.low() + (frame.interrupted() ? sizeof(uintptr_t) : 0);
  // The call of the body preserves no other register.
  auto* resumed = reinterpret_cast<cpu::SwitchFrame*>(low) - 1;
  resumed->link.callerFrame = frame.base();
  return resumed;
}

}  // namespace mgo::stack
