// The instructions that join Go's assembly to generated code, which each processor's folder defines. All are text for
// LLVM's inline assembler, in which ${N:c} is the Nth symbol that the caller supplies.
//
// Go's assembly follows ABI0: the arguments and then the results lie above the return address, and no register survives
// a call. Generated code therefore calls a thunk under preserve_none, which saves no register either, so that a loop of
// calls saves them once. The thunk stores the arguments from their registers, and loads the results.
#pragma once

#include "codegen/assembly/symbols.h"
#include "llvm/IR/CallingConv.h"

namespace mgo::codegen::target {

constexpr llvm::CallingConv::ID kThunkConvention = llvm::CallingConv::PreserveNone;
constexpr uint64_t kLargestAlignment = 32;  // Go's linker gives it to functions, and to data of at least that size.

// The arguments, or the results, in an ABI0 frame.
struct FramePart {
  struct Scalar {
    uint64_t offset;  // In the frame.
    uint64_t size;
    bool floating;
  };
  uint64_t offset = 0;
  uint64_t size = 0;
  std::vector<Scalar> scalars;  // Each has a register. Small integers are widened to 64 bits.
  bool byAddress = false;       // The thunk copies them from or to memory instead. The results' address comes first.
};

bool argumentsFitRegisters(const FramePart& arguments);
bool resultsFitRegisters(const FramePart& results);

// How much stack must be mapped before any of these functions runs. A stack grows when a touch faults, but a system
// call would only fail. So it is all their frames if one makes such a call, and otherwise nothing.
uint64_t stackToMap(const AssemblySymbols& symbols);

// Calls symbol 0. If `takesRegisters`, that follows ABIInternal and has only integers and pointers.
std::string thunkText(const FramePart& arguments, const FramePart& results, bool takesRegisters, uint64_t stackToMap);
// Is called under ABI0, and calls symbol 0, a generated function, with the address of the arguments.
std::string callbackText();
// Jumps to symbol 0.
std::string jumpText();

// Go's assembler starts most functions with a test for stack overflow, which needs Go's G. Carriers have guards
// instead.
void removeStackCheck(AssemblySymbol& function);
// Whether all that it does is to return the id in Go's G, which is how packages such as petermattis/goid get that.
bool returnsGoroutineId(const AssemblySymbol& function);
// The Nth relocation is to symbol N.
std::string functionText(const AssemblySymbol& function);

}  // namespace mgo::codegen::target
