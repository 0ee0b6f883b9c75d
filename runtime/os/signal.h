// Signal handlers, and the registers of the code that they interrupt.
#pragma once

#include <ucontext.h>

#include <csignal>
#include <cstdint>

namespace mgo::os {

constexpr int kSignalLimit = 65;  // Signals are numbered from 1 to 64.

constexpr uint64_t signalBit(int signal) { return uint64_t{1} << (signal - 1); }

// A handler runs on the thread's signal stack with every signal blocked. Most system calls restart after it.
using SignalHandler = void (*)(int signal, siginfo_t* info, void* context);
void handleSignal(int signal, SignalHandler handler);
void ignoreSignal(int signal);
void restoreDefault(int signal);
bool isIgnored(int signal);
// Puts back the default for every signal that has a handler.
void removeHandlers();

// These affect the calling thread. The first returns the mask that it replaces. A goroutine that blocks SIGSEGV may
// use only so much more stack until it unblocks it.
constexpr int kStackWhileBlocked = 16 << 10;
uint64_t setSignalMask(uint64_t blocked);
void unblockSignals(uint64_t signals);

void signalThread(int32_t thread, int signal);
// Lets the signal's default action end the process.
[[noreturn]] void dieBySignal(int signal);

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
  // The functions of memory.S have no frame: their return address is at the stack pointer.
  bool isInMemoryFunction() const;
  // Whether this is one that was called directly from an address that `isGenerated` accepts.
  bool isMemoryCallFrom(bool (*isGenerated)(uintptr_t)) const;
  // Calls `function`, which will return to `resumeAt`.
  void injectCall(void (*function)(), uintptr_t resumeAt);
  // Passes these to a function that is injected and never returns.
  void setArguments(greg_t first, greg_t second, uintptr_t third) {
    registers_[REG_RDI] = first;
    registers_[REG_RSI] = second;
    registers_[REG_RDX] = static_cast<greg_t>(third);
  }
  // If the signal made mgo_restartable_syscall fail with EINTR, makes it try again.
  void restartSyscall();

 private:
  greg_t* registers_;
};

}  // namespace mgo::os
