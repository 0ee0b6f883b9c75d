#include "runtime/stack/traceback.h"

namespace mgo::stack {
namespace {

// Of a very deep stack, so many of the newest frames are printed and so many of the oldest.
constexpr size_t kFramesAtEachEnd = 50;

const abi::SourcePosition* positionOf(const Call& call, uintptr_t pc) {
  if (call.function == nullptr) return nullptr;
  return call.site != nullptr ? call.site->position.get() : positionNear(*call.function, pc);
}

const abi::SourceFunction& functionOf(const abi::SourcePosition& position) { return *position.function.get(); }

// Calls visit(frame, name) for each frame that a traceback shows.
template <typename Visit>
void forEachShown(const FrameWalker& frames, bool showRuntime, Visit visit) {
  constexpr std::string_view kRuntime = "runtime.";
  bool first = true;
  for (SourceWalker frame(frames); frame.next();) {
    std::string_view name = functionOf(frame.position()).name.get();
    // The panic that is being reported goes without saying. An older one explains why deferred calls are running.
    if (name == "runtime.gopanic" && (!first || showRuntime)) {
      name = "panic";
    } else if (name.starts_with(kRuntime) && !showRuntime) {
      if (name[kRuntime.size()] < 'A' || name[kRuntime.size()] > 'Z') continue;
    }
    visit(frame, name);
    first = false;
  }
}

void printPlace(os::Printer& out, const abi::SourcePosition& position, uintptr_t offset) {
  out("\t", functionOf(position).file.get(), ":", uint32_t{position.line}, " +", os::Hex{offset}, "\n");
}

// Arguments are in registers, and long gone. Go too prints dots for those that it leaves out.
void printFrame(os::Printer& out, std::string_view name, const abi::SourcePosition& position, uintptr_t offset) {
  out(name, (functionOf(position).flags & abi::SourceFunction::kHasParameters) != 0 ? "(...)\n" : "()\n");
  printPlace(out, position, offset);
}

}  // namespace

void SourceWalker::enter(const Call& call, uintptr_t address) {
  position_ = positionOf(call, address);
  function_ = call.function;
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
    // An interrupted wrapper may be running code that was inlined into it, and then is all that we can name.
    if (!isWrapper(*position_) || (mayHideCaller_ && position_ == function_->position.get())) return true;
  }
  return false;
}

bool describe(uintptr_t pc, FrameDescription& description) {
  uintptr_t address = pc & UINT32_MAX;
  auto lastFrame = reinterpret_cast<uintptr_t>(mgo_goroutine_return);
  if (lastFrame - pc <= 2) {
    description = {"runtime.goexit", cpu::kSwitchSource, 1, reinterpret_cast<uintptr_t>(mgo_goroutine_start), nullptr};
    return true;
  }
  Call call{findFunction(address), nullptr};
  bool isEntry = call.function != nullptr && call.function->start == address;
  // runtime.Frame subtracts one from a return address, and some libraries then do so again.
  for (uintptr_t back = 0; back <= 2 && !isEntry && call.site == nullptr; ++back) {
    if (Call near = findCall(address + back); near.site != nullptr) call = near;
  }
  const abi::SourcePosition* position = isEntry ? call.function->position.get() : positionOf(call, address);
  if (position == nullptr) return false;
  for (uintptr_t inlining = pc >> 32; inlining > 0; --inlining, ++position) {
    if (!position->inlined) return false;
  }
  const abi::SourceFunction& function = functionOf(*position);
  description = {function.name.get(), function.file.get(), position->line, call.function->start,
                 position->inlined ? nullptr : call.function};
  return true;
}

void printFrames(os::Printer& out, const FrameWalker& frames, bool showRuntime) {
  size_t total = 0;
  forEachShown(frames, showRuntime, [&](const SourceWalker&, std::string_view) { ++total; });

  size_t index = 0;
  forEachShown(frames, showRuntime, [&](const SourceWalker& frame, std::string_view name) {
    if (index < kFramesAtEachEnd || index + kFramesAtEachEnd >= total) {
      printFrame(out, name, frame.position(), frame.offset());
    } else if (index == kFramesAtEachEnd) {
      out("...", total - 2 * kFramesAtEachEnd, " frames elided...\n");
    }
    ++index;
  });
}

void printEntry(os::Printer& out, uintptr_t entry) {
  const abi::FunctionInfo* function = findFunction(entry);
  if (function == nullptr) return;
  const abi::SourcePosition& position = *function->position.get();
  printFrame(out, functionOf(position).name.get(), position, 0);
}

void printCreator(os::Printer& out, uintptr_t returnAddress, uint64_t parentId) {
  Call call = findCall(returnAddress);
  const abi::SourcePosition* position = positionOf(call, returnAddress);
  if (position == nullptr) return;
  out("created by ", functionOf(*position).name.get());
  if (parentId != 0) out(" in goroutine ", parentId);
  out("\n");
  printPlace(out, *position, returnAddress - call.function->start);
}

}  // namespace mgo::stack
