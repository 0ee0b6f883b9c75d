// Removes the nil checks of variables and new objects. LLVM does that itself only in address space 0.
//
//   %isNil = icmp eq ptr %variable, null    =>    br i1 false, label %panic, label %ok
//   br i1 %isNil, label %panic, label %ok
#include "codegen/passes/passes.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;

static bool isNeverNil(const Value* pointer, unsigned depth = 0) {
  pointer = pointer->stripInBoundsOffsets();
  if (const auto* global = dyn_cast<GlobalValue>(pointer)) return !global->hasExternalWeakLinkage();
  auto operandIsNeverNil = [&](const Value* operand) { return isNeverNil(operand, depth + 1); };
  if (const auto* phi = dyn_cast<PHINode>(pointer))
    return depth < 2 && all_of(phi->incoming_values(), operandIsNeverNil);
  return isa<AllocaInst>(pointer) || isCallTo(pointer, "mgo_alloc");
}

bool foldNilChecks(Function& function) {
  bool changed = false;
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    auto* test = dyn_cast<ICmpInst>(&instruction);
    if (!test || !test->isEquality() || !isa<ConstantPointerNull>(test->getOperand(1)) ||
        !isNeverNil(test->getOperand(0)))
      continue;
    test->replaceAllUsesWith(ConstantInt::getBool(test->getType(), test->getPredicate() == ICmpInst::ICMP_NE));
    test->eraseFromParent();
    changed = true;
  }
  return changed;
}

}  // namespace mgo::codegen
