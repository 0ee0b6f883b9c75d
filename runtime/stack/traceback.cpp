#include "runtime/stack/traceback.h"

namespace mgo::stack {
namespace {

// Of a very deep stack, so many of the newest frames are printed and so many of the oldest.
constexpr size_t kFramesAtEachEnd = 50;

const abi::SourcePosition* positionOf(const Call& call) {
  if (call.function == nullptr) return nullptr;
  return call.site != nullptr ? call.site->position.get() : call.function->position.get();
}

const abi::SourceFunction& functionOf(const abi::SourcePosition& position) { return *position.function.get(); }

// The name to print, or null to leave the frame out.
const char* shownName(const abi::SourcePosition& position, bool showRuntime) {
  constexpr std::string_view kRuntime = "runtime.";
  const char* name = functionOf(position).name.get();
  for (size_t i = 0; i < kRuntime.size(); ++i) {
    if (name[i] != kRuntime[i]) return name;
  }
  std::string_view local = name + kRuntime.size();
  if (local == "panicValue") return "panic";
  return showRuntime || (local[0] >= 'A' && local[0] <= 'Z') ? name : nullptr;
}

void printPlace(os::Printer& out, const abi::SourcePosition& position) {
  out("\t", functionOf(position).file.get(), ":", uint32_t{position.line});
}

void printFrame(os::Printer& out, const SourceWalker& frame, const char* name) {
  out(name, "(...)\n");
  printPlace(out, frame.position());
  const FrameWalker& machine = frame.machineFrame();
  if (!frame.position().inlined && machine.pc() == (frame.pc() & UINT32_MAX)) {
    out(" +", os::Hex{machine.pc() - machine.call().function->start});
  }
  out("\n");
}

}  // namespace

void SourceWalker::enter(const Call& call, uintptr_t address) {
  position_ = positionOf(call);
  address_ = address;
  inlining_ = 0;
}

bool SourceWalker::step() {
  if (position_ != nullptr && position_->inlined) {
    ++position_;
    ++inlining_;
    return true;
  }
  // A function that was interrupted while it had no frame is missing from the chain, which skips its caller.
  if (mayHideCaller_) {
    mayHideCaller_ = false;
    uintptr_t word = *reinterpret_cast<const uintptr_t*>(machine_.low());
    if (Call caller = findCall(word); caller.site != nullptr) {
      enter(caller, word);
      return true;
    }
  }
  if (started_ && !machine_.next()) return false;
  started_ = true;
  mayHideCaller_ = machine_.interrupted();
  enter(machine_.call(), machine_.pc());
  return true;
}

bool SourceWalker::next() {
  while (step()) {
    if (position_ == nullptr) continue;
    // An interrupted wrapper is probably running code that was inlined into it, and is all that we can name.
    if ((functionOf(*position_).flags & abi::SourceFunction::kWrapper) == 0 || mayHideCaller_) return true;
  }
  return false;
}

bool describe(uintptr_t pc, FrameDescription& description) {
  uintptr_t address = pc & UINT32_MAX;
  auto lastFrame = reinterpret_cast<uintptr_t>(mgo_goroutine_return);
  if (lastFrame - pc <= 2) {
    description = {"runtime.goexit", "runtime/os/context.S", 1, reinterpret_cast<uintptr_t>(mgo_goroutine_start)};
    return true;
  }
  Call call{findFunction(address), nullptr};
  bool isEntry = call.function != nullptr && call.function->start == address;
  // runtime.Frame subtracts one from a return address, and some libraries then do so again.
  for (uintptr_t back = 0; back <= 2 && !isEntry && call.site == nullptr; ++back) {
    if (Call near = findCall(address + back); near.site != nullptr) call = near;
  }
  const abi::SourcePosition* position = positionOf(call);
  if (position == nullptr) return false;
  for (uintptr_t inlining = pc >> 32; inlining > 0; --inlining, ++position) {
    if (!position->inlined) return false;
  }
  const abi::SourceFunction& function = functionOf(*position);
  description = {function.name.get(), function.file.get(), position->line, call.function->start};
  return true;
}

void printFrames(os::Printer& out, const FrameWalker& frames, bool showRuntime) {
  size_t total = 0;
  for (SourceWalker frame(frames); frame.next();) total += shownName(frame.position(), showRuntime) != nullptr;

  size_t index = 0;
  for (SourceWalker frame(frames); frame.next();) {
    const char* name = shownName(frame.position(), showRuntime);
    if (name == nullptr) continue;
    if (index < kFramesAtEachEnd || index + kFramesAtEachEnd >= total) {
      printFrame(out, frame, name);
    } else if (index == kFramesAtEachEnd) {
      out("...", total - 2 * kFramesAtEachEnd, " frames elided...\n");
    }
    ++index;
  }
}

void printCreator(os::Printer& out, uintptr_t returnAddress, uint64_t parentId) {
  Call call = findCall(returnAddress);
  const abi::SourcePosition* position = positionOf(call);
  if (position == nullptr) return;
  out("created by ", functionOf(*position).name.get());
  if (parentId != 0) out(" in goroutine ", parentId);
  out("\n");
  printPlace(out, *position);
  out(" +", os::Hex{returnAddress - call.function->start}, "\n");
}

}  // namespace mgo::stack
