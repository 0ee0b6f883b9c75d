#include "runtime/stack/code_map.h"

#include <algorithm>
#include <atomic>
#include <span>

// The linker defines these for each section that exists.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] extern const mgo::abi::FunctionInfo __start_mgo_functions[], __stop_mgo_functions[];
[[gnu::weak]] extern const mgo::abi::Restart __start_mgo_restarts[], __stop_mgo_restarts[];
}
// NOLINTEND(bugprone-reserved-identifier)

namespace mgo::stack {
namespace {

template <typename Range>
const Range* findRange(const Range* first, const Range* last, uintptr_t pc) {
  const Range* after = std::upper_bound(first, last, pc, [](uintptr_t pc, const Range& r) { return pc < r.start; });
  return after != first && pc - after[-1].start < after[-1].size ? after - 1 : nullptr;
}

// The collector meets the same few return addresses over and over, so look-ups are cached. An entry has the address of
// a FunctionInfo in its low half, and that of a CallSite in its high half. It is read in one load and then checked
// against the return address, so threads need no lock.
constexpr size_t kCacheSize = 1024;
std::atomic<uint64_t> recentCalls[kCacheSize];

// The release in extendTables pairs with the acquire of each look-up.
constinit std::atomic<const abi::FunctionInfo*> functionsEnd = __stop_mgo_functions;
constinit std::atomic<const abi::Restart*> restartsEnd = __stop_mgo_restarts;

}  // namespace

void extendTables(const abi::FunctionInfo* functions, const abi::Restart* restarts) {
  restartsEnd.store(restarts, std::memory_order_release);
  functionsEnd.store(functions, std::memory_order_release);
}

const abi::FunctionInfo* findFunction(uintptr_t pc) {
  return findRange(__start_mgo_functions, functionsEnd.load(std::memory_order_acquire), pc);
}

Call findCall(uintptr_t returnAddress) {
  std::atomic<uint64_t>& cached = recentCalls[returnAddress % kCacheSize];
  if (uint64_t entry = cached.load(std::memory_order_relaxed); entry != 0) {
    Call call{reinterpret_cast<const abi::FunctionInfo*>(entry & UINT32_MAX),
              reinterpret_cast<const abi::CallSite*>(entry >> 32)};
    if (call.function->start + call.site->returnOffset == returnAddress) return call;
  }

  // A call that never returns may be the function's last instruction.
  const abi::FunctionInfo* function = findFunction(returnAddress - 1);
  if (function == nullptr) return {};
  std::span sites(function->callSites.get(), function->callSiteCount);
  auto offset = static_cast<uint32_t>(returnAddress - function->start);
  auto site = std::ranges::lower_bound(sites, offset, {}, &abi::CallSite::returnOffset);
  if (site == sites.end() || site->returnOffset != offset) return {function, nullptr};
  cached.store(reinterpret_cast<uintptr_t>(function) | reinterpret_cast<uintptr_t>(&*site) << 32,
               std::memory_order_relaxed);
  return {function, &*site};
}

const abi::SourcePosition* positionNear(const abi::FunctionInfo& function, uintptr_t pc) {
  abi::LineSite nearest{0, function.position};
  if (function.callSites.get() == nullptr) return nearest.position.get();
  uintptr_t offset = pc - function.start;
  std::span calls(function.callSites.get(), function.callSiteCount);
  auto after = std::ranges::upper_bound(calls, offset, {}, &abi::CallSite::returnOffset);
  if (after != calls.begin()) nearest = {after[-1].returnOffset, after[-1].position};
  const auto* line = reinterpret_cast<const abi::LineSite*>(calls.data() + calls.size());
  for (; line->offset <= offset; ++line) {
    if (line->offset >= nearest.offset) nearest = *line;
  }
  return nearest.position.get();
}

uintptr_t restartAddress(uintptr_t pc) {
  const abi::Restart* restart = findRange(__start_mgo_restarts, restartsEnd.load(std::memory_order_acquire), pc);
  return restart != nullptr ? restart->start : pc;
}

}  // namespace mgo::stack
