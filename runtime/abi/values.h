// How Go values and their types look in memory. Strings, slices and interfaces match Go's layout.
//
// Type descriptors are declared in stdlib/internal/abi. The compiler builds them from those
// declarations, field by field and by name, so the C++ runtime needs only what is here.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/abi/from_go.h"  // Made by tools/contract from the declarations that the library exports.

namespace mgo::abi {

struct String {
  const char* data;
  intptr_t length;
};

// A func value points to one of these. What the function captured follows `code`.
struct Closure {
  void (*code)();  // Takes the closure's own address in r10.
};

// Which words of a value hold pointers. An object larger than `size` is an array of such values.
// Memory without pointers has no layout: a null pointer stands for it.
struct Layout {
  uint64_t size;          // In bytes, a multiple of 8.
  uint64_t pointerWords;  // No word from here on is a pointer.
  // One bit a word follows, low bit first, in as many 64-bit words as pointerWords needs.
  const uint64_t* mask() const { return reinterpret_cast<const uint64_t*>(this + 1); }
};

// A kind of small object that generated code allocates inline. The linker gathers one of each in
// the section mgo_shapes, and each P has a FreeRun for each, in a parallel array.
struct Shape {
  uint64_t size;         // A multiple of 8, at most kMaxShapeSize.
  uint64_t pointerMask;  // One bit a word.
};
constexpr uint64_t kMaxShapeSize = 512;
// The size class of an object of up to kMaxShapeSize bytes.
constexpr uint64_t shapeSize(uint64_t size) {
  uint64_t step = size <= 32 ? 8 : size <= 256 ? 16 : 32;
  return (size + step - 1) / step * step;
}

// Zeroed slots, `size` bytes apart, that are there for the taking: next += size, while next < limit.
struct FreeRun {
  uintptr_t next;
  uintptr_t limit;
};
static_assert(sizeof(FreeRun) == sizeof(Shape));

// A package-level variable that holds pointers. The section mgo_globals is an array of these.
struct GlobalRoot {
  void* address;
  uint64_t size;
  const Layout* layout;
};

// The calling convention is System V's, with these changes.
//  - A value of at most kMaxLeaves scalars is passed as those scalars. A larger one is passed as
//    the address of a copy that the callee may change.
//  - Arguments are passed so, from the receiver on, while they take at most kMaxArgumentLeaves
//    scalars in all. The rest are laid out as a struct, whose address is passed last. This bounds
//    the stack slots of any call, which lets package reflect make every call with one piece of code.
//  - Results of at most kMaxLeaves scalars in all return in rax, rdx, rcx, r8 and xmm0 to xmm3,
//    and the rest, in order, in ThreadState::extraResults. Larger results are stored, laid out as
//    a struct, through a pointer that is passed before all other arguments.
using go::kMaxArgumentLeaves;
using go::kMaxLeaves;
using go::kResultRegisters;

}  // namespace mgo::abi
