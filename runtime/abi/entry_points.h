// The functions of the C++ runtime that generated code may call.
//
// Each line of the lists is MGO_ENTRY(result, name, (parameters), flags). Here they become the
// runtime's prototypes, and in codegen/ they become LLVM declarations. The library reaches one by
// declaring a function of that name without a body, and the compiler checks that the two agree.
// Parameters and results are integers, bool, double or pointers; a Go string is two parameters.
#pragma once

#include "runtime/abi/thread.h"
#include "runtime/abi/values.h"

namespace mgo::abi {

enum EntryFlags : uint8_t {
  kPlain = 0,
  // Never parks, yields, collects or reads the stack, so the call needs no stack map.
  kLeaf = 1,
  // Once the goroutine is back in its caller (or, after a "park" answer, awake again), the runtime
  // keeps none of the pointers passed. What they point *to* may have been copied anywhere.
  kNoEscape = 2,
  // Like kNoEscape, and no pointer is copied out of the memory passed either.
  kBorrows = 4,
  kNoReturn = 8,
};

}  // namespace mgo::abi

extern "C" {
#define MGO_ENTRY(result, name, parameters, flags) result name parameters;
#include "runtime/abi/entry_points.def"
#undef MGO_ENTRY

// Set while the collector marks. It changes only while the world is stopped.
extern bool mgo_marking;
// Where every new object of size zero is, whether generated code or the runtime has made it.
alignas(16) extern char mgo_zero_sized[16];

// The slow path of a pointer store, with a convention of its own: the slot's address is in r11, and
// the new pointer has been pushed. It shades both pointers, stores, pops the argument, and preserves
// every register but r11 and the flags.
void mgo_write_barrier();

// The main goroutine's function, from stdlib/runtime.
extern const mgo::abi::Closure mgo_main_closure;
}
