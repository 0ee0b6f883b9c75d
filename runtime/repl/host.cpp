// Adding code to the running program; see abi/repl.h.
#include "runtime/repl/host.h"

#include <sys/mman.h>

#include <utility>

#include "runtime/gc/marking.h"
#include "runtime/report/crash.h"
#include "runtime/stack/code_map.h"

using namespace mgo;

namespace {

void (*endProgram)(std::string_view message);

// The runtime finds these two mistakes with no lock held, and with nothing half done.
void endGoroutineOrProgram(std::string_view message) {
  if (message == "stack overflow" || message == "go of nil func value") mgo_fatal(message.data(), std::ssize(message));
  endProgram(message);
}

}  // namespace

// The file starts with a copy of the executable's tables, so those who are reading them notice nothing.
void mgo_repl_begin(int64_t file, bool forgiving) {
  auto size = [](abi::Area area) { return uintptr_t{area.end - area.start}; };
  constexpr uintptr_t kStart = abi::kSharedArea.start;
  os::must(SYS_mmap, kStart, size(abi::kSharedArea), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, kStart);
  os::must(SYS_mprotect, uintptr_t{abi::kCodeArea.start}, size(abi::kCodeArea), PROT_READ | PROT_EXEC);
  report::crashesEndOneGoroutine = forgiving;
  if (forgiving) endProgram = std::exchange(os::fatalHook, endGoroutineOrProgram);
}

void mgo_repl_publish(uintptr_t functions, uintptr_t restarts, uintptr_t globals, uintptr_t privates) {
  stack::extendTables(reinterpret_cast<const abi::FunctionInfo*>(functions),
                      reinterpret_cast<const abi::Restart*>(restarts));
  gc::extendGlobalRoots(reinterpret_cast<const abi::GlobalRoot*>(globals));
  repl::privateVariables = {reinterpret_cast<abi::PrivateVariable*>(abi::kPrivateArea.start),
                            reinterpret_cast<abi::PrivateVariable*>(privates)};
}
