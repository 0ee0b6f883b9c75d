// Removes what the optimiser leaves behind that would put garbage, or a dead pointer, in a stack map.
//
//   %pair = call { ptr, ptr } @f()                     %pair = call { ptr, ptr } @f()
//   call void @g()                               =>    %first = extractvalue %pair, 0
//   %first = extractvalue %pair, 0                     call void @g()
//   %half = phi [ { ptr @itab, ptr poison }, ...       %half = phi [ { ptr @itab, ptr null }, ...
//
// A stack map lists every pointer in a struct or vector that is live. So no part of one may be undefined, and a
// call's results are taken apart at once, so that each dies after its own last use.
#include "codegen/passes/passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

Constant* withNilForUndefined(Constant* constant) {
  Type* type = constant->getType();
  if (!holdsGoPointers(type)) return constant;
  if (isa<UndefValue>(constant)) return Constant::getNullValue(type);
  if (!isa<ConstantAggregate>(constant)) return constant;
  SmallVector<Constant*> parts;
  for (Value* part : constant->operands()) parts.push_back(withNilForUndefined(cast<Constant>(part)));
  if (auto* record = dyn_cast<StructType>(type)) return ConstantStruct::get(record, parts);
  if (auto* array = dyn_cast<ArrayType>(type)) return ConstantArray::get(array, parts);
  return ConstantVector::get(parts);
}

void definePointers(Instruction& instruction) {
  for (Use& operand : instruction.operands()) {
    if (isa<UndefValue, ConstantAggregate>(operand)) operand = withNilForUndefined(cast<Constant>(operand));
  }
  auto* shuffle = dyn_cast<ShuffleVectorInst>(&instruction);
  if (shuffle && holdsGoPointers(shuffle->getType())) {
    SmallVector<int> lanes(shuffle->getShuffleMask());
    replace(lanes, PoisonMaskElem, *max_element(lanes) < 0 ? 0 : *max_element(lanes));
    shuffle->setShuffleMask(lanes);
  }
}

// LLVM puts off choosing between two pointers until the result is needed, and so keeps the loser alive across calls.
void chooseEarly(SelectInst& choice) {
  constexpr int kLookBack = 64;
  auto diesHere = [](Value* pointer) { return isa<Constant>(pointer) || pointer->hasOneUse(); };
  if (!isGoPointer(choice.getType()) || !all_of(drop_begin(choice.operands()), diesHere)) return;
  Instruction* at = choice.getPrevNode();
  for (int i = 0; at && i < kLookBack && !is_contained(choice.operands(), at); ++i, at = at->getPrevNode()) {
    if (isSafepoint(*at)) choice.moveBefore(at->getIterator());
  }
}

}  // namespace

void removeDeadCode(Function& function) {
  EliminateUnreachableBlocks(function);
  for (BasicBlock& block : function) {
    for (Instruction& instruction : make_early_inc_range(reverse(block))) {
      if (isInstructionTriviallyDead(&instruction)) instruction.eraseFromParent();
    }
  }
}

void tidyPointers(Function& function) {
  SmallVector<ExtractValueInst*> extracts;
  for (Instruction& instruction : instructions(function)) {
    definePointers(instruction);
    if (auto* extract = dyn_cast<ExtractValueInst>(&instruction)) extracts.push_back(extract);
  }
  for (ExtractValueInst* extract : extracts) {
    if (auto* whole = dyn_cast<Instruction>(extract->getAggregateOperand())) {
      BasicBlock::iterator after = whole->getInsertionPointAfterDef().value();
      if (&*after != extract) extract->moveBefore(*whole->getParent(), after);
    }
  }
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (auto* choice = dyn_cast<SelectInst>(&instruction)) chooseEarly(*choice);
  }
}

}  // namespace mgo::codegen
