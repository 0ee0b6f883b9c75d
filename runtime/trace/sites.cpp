#include "runtime/trace/sites.h"

#include <span>

#include "runtime/stack/traceback.h"
#include "runtime/trace/output.h"

extern "C" const char etext[];  // The linker defines it as the end of the code.

namespace mgo::trace {
namespace {

using abi::SourcePosition;

// What is known of an address: its site, or 0 if it has none, above these two bits.
enum : uint32_t { kSeen = 1, kUsers = 2, kSiteShift = 2 };

// An entry for every byte of code makes a look-up one load. Only the pages that are touched cost memory.
std::atomic<uint32_t>* known;
uint32_t siteCount;  // Guarded by `fileLock`.

std::string_view nameOf(const SourcePosition& position) { return position.function.get()->name.get(); }
std::string_view fileOf(const SourcePosition& position) { return position.function.get()->file.get(); }

bool inRuntime(const SourcePosition& position) { return nameOf(position).starts_with("runtime."); }

using stack::isWrapper;

// `go f(x)` starts a wrapper that calls f, or has it inlined. Returns f if the tables show it. They do not have the
// line at which an inlined function starts.
SourcePosition unwrap(const abi::FunctionInfo& function) {
  if (!isWrapper(*function.position.get())) return *function.position.get();
  for (const abi::CallSite& site : std::span(function.callSites.get(), function.callSiteCount)) {
    const SourcePosition* callee = nullptr;
    for (const SourcePosition* at = site.position.get(); at->inlined; ++at) callee = isWrapper(*at) ? callee : at;
    if (callee != nullptr && !inRuntime(*callee)) return {callee->function, 0, 0};
    uintptr_t called = cpu::directCallee(function.start + site.returnOffset);
    const abi::FunctionInfo* target = stack::findFunction(called);
    if (target == nullptr || target->start != called) continue;
    if (!inRuntime(*target->position.get())) return *target->position.get();
  }
  return *function.position.get();
}

// With `fileLock` held.
uint32_t addSite(const SourcePosition& position) {
  writeChunk(abi::trace::Chunk::kSite, {position.line, inLibrary(position)}, nameOf(position), fileOf(position));
  return ++siteCount;
}

uint32_t define(uintptr_t key, const SourcePosition* position) {
  os::Guard guard(fileLock);
  if (uint32_t entry = known[key].load(std::memory_order_relaxed)) return entry;
  uint32_t entry = kSeen;
  if (position != nullptr) entry |= addSite(*position) << kSiteShift | (inLibrary(*position) ? 0 : uint32_t{kUsers});
  known[key].store(entry, std::memory_order_relaxed);
  return entry;
}

// Functions and calls share the table. A function's key is its second byte, which cannot be a return address, whereas
// its first may be that of a call that ends the function before it.
uint32_t lookUpFunction(uintptr_t entry) {
  if (uint32_t found = known[entry + 1].load(std::memory_order_relaxed)) [[likely]]
    return found;
  const abi::FunctionInfo* function = stack::findFunction(entry);
  if (function == nullptr) return define(entry + 1, nullptr);
  SourcePosition position = unwrap(*function);
  return define(entry + 1, &position);
}

[[gnu::noinline]] uint32_t defineCall(uintptr_t returnAddress) {
  stack::Call call = stack::findCall(returnAddress);
  if (call.function == nullptr) return define(returnAddress, nullptr);  // It is the runtime's C++.
  const SourcePosition* chosen = nullptr;
  // Where there is no call, a signal has interrupted the function.
  for (const SourcePosition* at = call.site != nullptr ? call.site->position.get()
                                                       : stack::positionNear(*call.function, returnAddress);
       ; ++at) {
    if (!isWrapper(*at) && !inRuntime(*at)) chosen = at;
    if (!at->inlined || (chosen != nullptr && !inLibrary(*chosen))) return define(returnAddress, chosen);
  }
}

uint32_t lookUpCall(uintptr_t returnAddress) {
  if (returnAddress > reinterpret_cast<uintptr_t>(etext)) return 0;
  uint32_t found = known[returnAddress].load(std::memory_order_relaxed);
  return found != 0 ? found : defineCall(returnAddress);
}

constexpr int kMostFrames = 64;

struct Chosen {
  uint32_t site;
  uintptr_t call;
};

[[gnu::always_inline]] inline Chosen chooseCall(const cpu::FrameLink* link, uintptr_t top) {
  Chosen chosen{};
  for (int i = 0; i < kMostFrames; ++i) {
    uint32_t entry = lookUpCall(link->returnAddress);
    if (entry >> kSiteShift != 0) chosen = {entry >> kSiteShift, link->returnAddress};
    if ((entry & kUsers) != 0 || link->callerFrame >= top) break;
    link = reinterpret_cast<const cpu::FrameLink*>(link->callerFrame);
  }
  return chosen;
}

}  // namespace

// The library's files go by their import paths: net/http.Get is in net/http/client.go, and a file that mgo adds to
// package time is in overlay/time.
bool inLibrary(const SourcePosition& position) {
  std::string_view file = fileOf(position);
  if (constexpr std::string_view kOverlay = "overlay/"; file.starts_with(kOverlay)) file.remove_prefix(kOverlay.size());
  size_t slash = file.rfind('/');
  if (slash == std::string_view::npos) return false;
  std::string_view folder(file.data(), slash);
  std::string_view name = nameOf(position);
  return folder != "main" && name.starts_with(folder) && name.size() > slash && name[slash] == '.';
}

void initializeSites() {
  size_t size = (reinterpret_cast<uintptr_t>(etext) + 1) * sizeof *known;
  if (known != nullptr) os::unmap(known, size);
  known = static_cast<std::atomic<uint32_t>*>(os::mapOrDie(size));
  siteCount = 0;
}

uint32_t siteOfStack(const cpu::FrameLink* newest, uintptr_t top) { return chooseCall(newest, top).site; }
uintptr_t usersCall(const cpu::FrameLink* newest, uintptr_t top) { return chooseCall(newest, top).call; }

uint32_t siteOfFrames(const stack::FrameWalker& frames) {
  const SourcePosition* chosen = nullptr;
  stack::SourceWalker frame(frames);
  for (int i = 0; i < kMostFrames && (chosen == nullptr || inLibrary(*chosen)) && frame.next(); ++i) {
    if (!inRuntime(frame.position())) chosen = &frame.position();
  }
  os::Guard guard(fileLock);
  return chosen != nullptr ? addSite(*chosen) : 0;
}

uint32_t siteOfCall(uintptr_t returnAddress, bool& users) {
  uint32_t entry = lookUpCall(returnAddress);
  users = (entry & kUsers) != 0;
  return entry >> kSiteShift;
}

uint32_t siteOfFunction(uintptr_t entry) { return lookUpFunction(entry) >> kSiteShift; }

}  // namespace mgo::trace
