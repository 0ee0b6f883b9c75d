// Inlines a small recursive function into itself, which LLVM's inliner never does. Most calls in a
// recursion are to its base case, and those then cost a test in place of a call.
//
//   f:  br %small, done, more               f:     br %small, done, more
//   more:                                   more:  br %less.small, next, more.1
//     %a = call @f(%less)           =>      more.1:
//     br done                                 %b = call @f(%least)
//                                           next:  %a = phi ...
#include "codegen/passes/passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr unsigned kLargestResult = 260;  // Instructions.
constexpr int kDeepest = 3;

SmallVector<CallInst*> callsToItself(Function& function) {
  SmallVector<CallInst*> calls;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallInst>(&instruction);
    if (call && call->getCalledFunction() == &function) calls.push_back(call);
  }
  return calls;
}

}  // namespace

bool inlineRecursion(Function& function) {
  // Copies of variables in memory would multiply the size of each frame.
  if (function.hasFnAttribute(Attribute::NoInline) || any_of(function.getEntryBlock(), IsaPred<AllocaInst>))
    return false;
  unsigned size = function.getInstructionCount();
  auto fits = [&](size_t calls) {
    return calls > 0 && function.getInstructionCount() + calls * size <= kLargestResult;
  };
  if (!fits(callsToItself(function).size())) return false;

  // Equal calls now meet in one body. If LLVM knew the function to be pure it would merge them, and so change the
  // program's order of growth. Effects are an upper bound, so widening them withholds that fact and states nothing
  // false.
  function.setMemoryEffects(function.getMemoryEffects() | MemoryEffects::inaccessibleMemOnly());
  ValueToValueMapTy map;
  Function* original = CloneFunction(&function, map);
  for (int depth = 0; depth < kDeepest && fits(callsToItself(function).size()); ++depth) {
    for (CallInst* call : callsToItself(function)) {
      call->setCalledFunction(original);
      InlineFunctionInfo unused;
      if (!InlineFunction(*call, unused).isSuccess()) call->setCalledFunction(&function);
    }
  }
  original->eraseFromParent();
  return true;
}

}  // namespace mgo::codegen
