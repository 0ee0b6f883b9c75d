// The registers of the code that a signal interrupted, as Linux passes them to the handler.
#pragma once

#include <ucontext.h>

#include <cstdint>

namespace mgo::cpu {

// What a handler changes here takes effect when it returns.
class Interrupted {
 public:
  explicit Interrupted(void* context) : registers_(static_cast<ucontext_t*>(context)->uc_mcontext.gregs) {}

  uintptr_t pc() const { return registers_[REG_RIP]; }
  uintptr_t stackPointer() const { return registers_[REG_RSP]; }
  uintptr_t framePointer() const { return registers_[REG_RBP]; }
  // The start of a chain of frames that leads out of the runtime, even if this is code of the vDSO.
  uintptr_t reliableFramePointer() const;

  // Whether rbp has been pushed but not yet set. That copy is in no chain, so the stack could not be moved.
  bool isLinkingFrame() const;
  // Whether this is code of context.S.
  bool isSwitching() const;
  // The functions of memory.S set up no frame. If this is one of them, returns where its return address is, or else
  // null.
  uintptr_t* memoryFunctionReturn() const;
  // Whether this is one that was called directly from an address that `isGenerated` accepts.
  bool isMemoryCallFrom(bool (*isGenerated)(uintptr_t)) const;
  // Calls `function`, which will return to `resumeAt`.
  void injectCall(void (*function)(), uintptr_t resumeAt);
  void jumpTo(void (*function)()) { registers_[REG_RIP] = reinterpret_cast<greg_t>(function); }
  // While the trap flag is set, SIGTRAP follows each instruction.
  bool isStepping() const { return (registers_[REG_EFL] & kTrapFlag) != 0; }
  void setStepping(bool on) { registers_[REG_EFL] = (registers_[REG_EFL] & ~kTrapFlag) | (on ? kTrapFlag : 0); }
  // Passes these to a function that is injected and never returns.
  void setArguments(greg_t first, greg_t second, uintptr_t third) {
    registers_[REG_RDI] = first;
    registers_[REG_RSI] = second;
    registers_[REG_RDX] = static_cast<greg_t>(third);
  }
  // If the signal made mgo_restartable_syscall fail with EINTR, makes it try again.
  void restartSyscall();
  // If that routine is about to enter the kernel, or to do so again, makes it fail with EINTR.
  void skipSyscall();

 private:
  static constexpr greg_t kTrapFlag = 0x100;

  greg_t* registers_;
};

}  // namespace mgo::cpu
