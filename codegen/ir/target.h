// All that code generation asks of a processor, other than running Go's assembly (see assembly/target.h).
//
// A folder such as codegen/x86_64 defines what is declared here, and the build links one of them. Nothing includes it.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace mgo::codegen::target {

// Starts inline assembly that must run as a whole. If a signal lands inside it, the runtime runs it again from the top.
constexpr llvm::StringLiteral kRestartComment = "# restartable";

// Starts inline assembly whose source position the runtime must be able to find.
constexpr llvm::StringLiteral kLocatedComment = "# located";

struct Machine {
  const char* triple;
  const char* defaultCpu;
  const char* features;       // Whichever processor is chosen.
  const char* wideFeatures;   // For library functions that are marked //mgo:wide.
  const char* floatRegister;  // The constraint of inline assembly for an output, and an input in the same register.
  // DWARF's numbers. Those that a callee saves are in the order of the masks in runtime/abi/tables.h.
  unsigned framePointer;
  unsigned stackPointer;
  llvm::ArrayRef<unsigned> savedRegisters;
  int64_t linkBytes;  // How much of a frame's size, as LLVM counts it, is at or above the frame pointer.
};
extern const Machine kMachine;

void initialize(llvm::function_ref<void(llvm::StringRef name, llvm::StringRef value)> setOption);
void addAttributes(llvm::Function& function, llvm::StringRef cpu);

llvm::Constant* threadField(llvm::LLVMContext& context, uint64_t offset);  // In abi::ThreadState.
// Gives what Go's compiler does for a value out of range, which the specification leaves open and LLVM makes poison.
llvm::Value* floatToInteger(llvm::IRBuilderBase& builder, llvm::Value* value, llvm::Type* to, bool isUnsigned);
// The instruction that is the whole body of this function of package abi, or null if it has none of its own.
llvm::Value* intrinsic(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments);
// A word of the running function's arguments on the stack, although it has no such parameter.
llvm::Value* stackArgument(llvm::IRBuilderBase& builder, llvm::Value* index);

// These two are restartable. The second gives an object from the shape's free run, and whether the run was empty.
void storeWithBarrier(llvm::IRBuilderBase& builder, llvm::Value* pointer, llvm::Value* address);
std::pair<llvm::Value*, llvm::Value*> takeSlot(llvm::IRBuilderBase& builder, llvm::GlobalVariable* shape,
                                               uint64_t size);

// For -race. The first calls a routine of the detector if that is watching, with a `size` only for a range. The second
// tells the detector that the function's frame is new; see runtime/race/call_stack.h.
void checkForRace(llvm::IRBuilderBase& builder, llvm::StringRef routine, llvm::Value* address, llvm::Value* size);
void markNewFrame(llvm::IRBuilderBase& builder);

}  // namespace mgo::codegen::target
