// Walking a machine stack by its frame pointers, from the newest frame to the oldest.
//
// A pointer that is live during a call may be in a callee-saved register. Its value is then wherever the
// nearest newer frame saved that register, so the walk keeps track of those places.
#pragma once

#include "runtime/stack/code_map.h"
#include "runtime/stack/machine_stack.h"

namespace mgo::stack {

class FrameWalker {
 public:
  // Starts at the frame that saved `frame`.
  FrameWalker(const cpu::SwitchFrame* frame, StackView stack);
  // Starts at the caller that `link` leads to, with its registers unknown.
  FrameWalker(const cpu::FrameLink* link, StackView stack);
  // Starts at the function that a signal interrupted.
  FrameWalker(uintptr_t pc, uintptr_t stackPointer, uintptr_t framePointer, StackView stack);

  // Moves to the caller, or returns false if there is none.
  bool next();

  uintptr_t pc() const { return pc_; }
  // The frame occupies [low, base). A function that has not set up its frame shares its caller's base.
  uintptr_t low() const { return low_; }
  uintptr_t base() const { return base_; }
  const Call& call() const { return call_; }
  // Whether a signal stopped it, so that pc is not a return address.
  bool interrupted() const { return interrupted_; }
  // Whether it will never be resumed, and has lost its pc; see repl/interruption.cpp.
  bool abandoned() const { return mgo_abandon != nullptr && pc_ == reinterpret_cast<uintptr_t>(mgo_abandon); }
  // Whether the frame's stack map lists all its live pointers. Otherwise it must be scanned conservatively. That is so
  // for a frame without a map, and also for the caller of a generated function that stopped where it has none: the
  // caller's frame holds that function's stack arguments, and only some of the caller's registers may have been saved
  // yet.
  bool precise() const { return precise_; }
  // Where the frame's value of an abi::SavedRegister is. Null if that is somewhere in a frame that is not precise.
  const uintptr_t* savedRegister(unsigned which) const { return registers_[which]; }

 private:
  void enter(const cpu::FrameLink* link);

  StackView stack_;
  uintptr_t pc_ = 0;
  uintptr_t low_ = 0;
  uintptr_t base_ = 0;
  Call call_{};
  bool interrupted_ = false;
  bool precise_ = false;
  const uintptr_t* registers_[abi::kSavedRegisterCount] = {};
};

// Whether a stopped stack has frames of C++ functions.
bool hasRuntimeFrames(const MachineStack& stack);

// Whether a stopped stack has a frame of Go assembly.
bool holdsAssembly(const MachineStack& stack);

// Rewrites the stack so that the returned frame resumes the function whose frame is `depth` from the top.
cpu::SwitchFrame* unwindTo(size_t depth, cpu::SwitchFrame* newest, StackView stack);

}  // namespace mgo::stack
