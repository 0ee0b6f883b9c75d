#include "runtime/stack/traceback.h"

// See stdlib/runtime/program.mg. The runtime's own tests have no compiled code, hence the weak reference.
extern "C" [[gnu::weak]] const mgo::abi::String mgo_library_folder asm("runtime.libraryFolder");

namespace mgo::stack {
namespace {

// Of a very deep stack, so many of the newest frames are printed and so many of the oldest.
constexpr size_t kFramesAtEachEnd = 50;

const abi::SourcePosition* positionOf(const Call& call, uintptr_t pc) {
  if (call.function == nullptr) return nullptr;
  return call.site != nullptr ? call.site->position.get() : positionNear(*call.function, pc);
}

// runtime.Frame subtracts one from a return address, and some libraries then do so again.
Call callNear(uintptr_t address) {
  if (Call exact = findCall(address); exact.site != nullptr && exact.function->start + exact.function->size > address)
    return exact;
  Call call{findFunction(address), nullptr};
  bool isEntry = call.function != nullptr && call.function->start == address;
  for (uintptr_t back = 0; back <= 2 && !isEntry && call.site == nullptr; ++back) {
    if (Call near = findCall(address + back); near.site != nullptr) call = near;
  }
  return call;
}

const abi::SourcePosition* inlinedPosition(const Call& call, uintptr_t pc) {
  uintptr_t address = pc & UINT32_MAX;
  bool isEntry = call.function != nullptr && call.function->start == address;
  const abi::SourcePosition* position = isEntry ? call.function->position.get() : positionOf(call, address);
  for (uintptr_t inlining = pc >> 32; inlining > 0 && position != nullptr; --inlining)
    position = position->inlined ? position + 1 : nullptr;
  return position;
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

// What makes a file's name the one that runtime.Caller gives.
std::string_view folderOf(std::string_view file) {
  bool inLibrary = !file.empty() && file[0] != '/' && file[0] != '<' && file[0] != '_';  // The last two are generated.
  if (!inLibrary || &mgo_library_folder == nullptr) return {};
  return {mgo_library_folder.data, static_cast<size_t>(mgo_library_folder.length)};
}

void printPlace(os::Printer& out, const abi::SourcePosition& position, uintptr_t offset) {
  const char* file = functionOf(position).file.get();
  out("\t", folderOf(file), file, ":", uint32_t{position.line}, " +", os::Hex{offset}, "\n");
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

const abi::SourcePosition* positionOfPc(uintptr_t pc) { return inlinedPosition(callNear(pc & UINT32_MAX), pc); }

uintptr_t inlinedAt(uintptr_t pc) {
  for (const abi::SourcePosition* position = positionOfPc(pc); position != nullptr && position->inlined;) {
    pc += uintptr_t{1} << 32;
    if (!isWrapper(*++position)) return pc;
  }
  return 0;
}

bool describe(uintptr_t pc, FrameDescription& description) {
  auto lastFrame = reinterpret_cast<uintptr_t>(mgo_goroutine_return);
  if (lastFrame - pc <= 2) {
    description = {"runtime.goexit", cpu::kSwitchSource, 1, reinterpret_cast<uintptr_t>(mgo_goroutine_start), nullptr};
    return true;
  }
  if (const RuntimeFunction* function = RuntimeFunction::of(pc)) {
    description = {function->name, "<runtime>", 1, function->pc() - 2, nullptr};
    return true;
  }
  Call call = callNear(pc & UINT32_MAX);
  const abi::SourcePosition* position = inlinedPosition(call, pc);
  if (position == nullptr) return false;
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
