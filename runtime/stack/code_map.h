// Looking up addresses in the tables that the compiler emits; see abi/tables.h.
//
// Context: anywhere, even in a signal handler.
#pragma once

#include "runtime/abi/tables.h"

namespace mgo::stack {

// Moves the tables' ends past the entries that have been appended for code which has yet to run (abi/repl.h).
void extendTables(const abi::FunctionInfo* functions, const abi::Restart* restarts);

// The generated function that contains `pc`, or null.
const abi::FunctionInfo* findFunction(uintptr_t pc);

inline bool isAssembly(const abi::FunctionInfo* function) { return function != nullptr && function->assembly; }

// Whether it is compiled Go.
inline bool isGenerated(uintptr_t pc) {
  const abi::FunctionInfo* function = findFunction(pc);
  return function != nullptr && !function->assembly;
}

// Whether the position is in a function that the compiler made to forward a call.
inline bool isWrapper(const abi::SourcePosition& position) {
  return (position.function.get()->flags & abi::SourceFunction::kWrapper) != 0;
}

// A name for some of the runtime's C++, which has no tables. Profiles show it as a frame.
struct RuntimeFunction {
  static constexpr uintptr_t kMark = 0x7fff'ffff;  // In the high half of a pc, where the depth of inlining would be.
  const char* name;

  // It points into this struct, so that it still does once the library has subtracted one.
  uintptr_t pc() const { return kMark << 32 | (reinterpret_cast<uintptr_t>(this) + sizeof name / 2); }
  static const RuntimeFunction* of(uintptr_t pc) {
    return pc >> 32 == kMark ? reinterpret_cast<const RuntimeFunction*>(pc & UINT32_MAX & -sizeof name) : nullptr;
  }
};

struct Call {
  const abi::FunctionInfo* function;  // Null outside generated code.
  const abi::CallSite* site;          // Null too for a call that has no stack map.
};

Call findCall(uintptr_t returnAddress);

// For an address that is not a call's: the position of the nearest call or LineSite before it, or else of the function.
const abi::SourcePosition* positionNear(const abi::FunctionInfo& function, uintptr_t pc);

// Where a goroutine that is interrupted at `pc` must resume: there, or at the start of a restartable sequence.
uintptr_t restartAddress(uintptr_t pc);

}  // namespace mgo::stack
