// Keeps each load and store of an integer in one piece.
//
// Go's memory model promises that a racy read of a word sees one whole write. LLVM assumes that
// there are no races, and its instruction selector makes two accesses of one where that is cheaper:
//
//   %word = or i64 %low, %high
//   store i64 %word, ptr %p             ; movss %xmm0, (%rdi) and movl %esi, 4(%rdi)
//
// It leaves a volatile access alone, and can still fold one into other instructions:
//
//   store volatile i64 %word, ptr %p    ; movq %rax, (%rdi)
//
// No loop with volatile or atomic accesses is vectorised, so this runs after the optimiser, and it
// marks only the accesses that could be split.
#include "codegen/passes/passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

bool isSharedWord(const Instruction& access) {
  const Type* type = getLoadStoreType(&access);
  return type->isIntegerTy() && type->getIntegerBitWidth() > CHAR_BIT &&
         !isa<AllocaInst>(getUnderlyingObject(getLoadStorePointerOperand(&access)));
}

// Whether the instruction picks some of a word's bits, or puts a word together from parts.
bool handlesParts(const Value* value) {
  const auto* instruction = dyn_cast<Instruction>(value);
  return instruction &&
         (instruction->isBitwiseLogicOp() || instruction->isShift() || isa<TruncInst, BitCastInst>(instruction));
}

}  // namespace

void keepWordsWhole(Function& function) {
  for (Instruction& instruction : instructions(function)) {
    if (auto* load = dyn_cast<LoadInst>(&instruction)) {
      if (isSharedWord(*load) && !load->hasOneUse() && any_of(load->users(), handlesParts)) load->setVolatile(true);
    } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
      if (isSharedWord(*store) && handlesParts(store->getValueOperand())) store->setVolatile(true);
    }
  }
}

}  // namespace mgo::codegen
