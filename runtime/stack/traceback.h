// Stacks as the source has them, where an inlined call is a frame and a wrapper is not.
#pragma once

#include "runtime/os/print.h"
#include "runtime/stack/frames.h"

namespace mgo::stack {

class SourceWalker {
 public:
  explicit SourceWalker(const FrameWalker& machine) : machine_(machine) {}

  // Moves to the first frame, and then to each caller. Returns false at the end.
  bool next();

  const abi::SourcePosition& position() const { return *position_; }
  const FrameWalker& machineFrame() const { return machine_; }
  // Names this frame for describe(): the return address, and the depth of inlining in the high half.
  uintptr_t pc() const { return address_ | inlining_ << 32; }
  uintptr_t offset() const { return address_ - function_->start; }

 private:
  bool step();
  void enter(const Call& call, uintptr_t address);

  FrameWalker machine_;
  const abi::SourcePosition* position_ = nullptr;
  const abi::FunctionInfo* function_ = nullptr;
  uintptr_t address_ = 0;
  uintptr_t inlining_ = 0;
  bool started_ = false;
  bool mayHideCaller_ = false;
};

using go::FrameDescription;

// These take SourceWalker::pc(), that less one or two, or any address in generated code.
bool describe(uintptr_t pc, FrameDescription& description);
const abi::SourcePosition* positionOfPc(uintptr_t pc);
// The pc of the next frame but for wrappers, if this one was inlined into it, or else 0.
uintptr_t inlinedAt(uintptr_t pc);

// Prints two lines for each frame. The runtime's own are left out unless `showRuntime`.
void printFrames(os::Printer& out, const FrameWalker& frames, bool showRuntime);
// Prints the frame that a goroutine will start with.
void printEntry(os::Printer& out, uintptr_t entry);
// Prints where the go statement with this return address is.
void printCreator(os::Printer& out, uintptr_t returnAddress, uint64_t parentId);

}  // namespace mgo::stack
