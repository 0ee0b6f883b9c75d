// A stack as a profile keeps it: only the return addresses, which cost one load each to take. Finding their source
// positions costs far more, and waits until the profile is read.
//
// Context: anywhere, even in a signal handler. Every frame pointer is checked before it is followed.
#pragma once

#include <span>

#include "runtime/stack/traceback.h"

namespace mgo::profile {

// The most frames that a record has, which is as many as Go keeps.
constexpr size_t kMaxDepth = 128;
// More are taken, since those of the runtime's C++, of wrappers and of the inside of package sync are dropped later.
constexpr size_t kTakenDepth = kMaxDepth + 16;

class CallStack {
 public:
  // Adds the caller that `link` leads to, and all older ones.
  void addCallers(const cpu::FrameLink* link, stack::StackView view);
  // Adds the callers of code that a signal stopped with these registers.
  void addCallersOfInterrupted(uintptr_t pc, uintptr_t stackPointer, uintptr_t framePointer, stack::StackView view);
  // Takes a return address, or one more than the address of any other instruction.
  void add(uintptr_t address);
  void add(const stack::RuntimeFunction& function);

  std::span<const uint32_t> frames() const { return {frames_, depth_}; }

 private:
  uint32_t depth_ = 0;
  uint32_t frames_[kTakenDepth];
};

inline bool followsGoCall(uintptr_t returnAddress) { return stack::findFunction(returnAddress - 1) != nullptr; }

// The stack of the running goroutine.
CallStack currentStack();

// Stores the pcs of the source frames, as runtime.Callers would give them, and returns how many. The runtime's C++ has
// no tables, so its addresses are left out.
size_t expand(std::span<const uint32_t> frames, std::span<uintptr_t> pcs);

}  // namespace mgo::profile
