// Shortens the chain of instructions that each iteration of a loop has to wait for.
//
// In min(min(left, above), corner) only `left` comes from the iteration before. As min(left, min(above, corner)) one
// step depends on it in place of two, and the processor works the other out ahead. LLVM's reassociation does not look
// at that.
#include "codegen/passes/passes.h"
#include "llvm/IR/IntrinsicInst.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// The instructions of a block that lead from a phi back to that phi.
SmallPtrSet<Value*, 16> cycleThrough(PHINode& phi) {
  BasicBlock& block = *phi.getParent();
  SmallPtrSet<Value*, 16> after{&phi};
  for (Instruction& instruction : make_range(block.getFirstNonPHIIt(), block.end())) {
    if (any_of(instruction.operands(), [&](Value* operand) { return after.contains(operand); }))
      after.insert(&instruction);
  }
  SmallPtrSet<Value*, 16> cycle;
  for (SmallVector<Value*> work{phi.getIncomingValueForBlock(&block)}; !work.empty();) {
    Value* value = work.pop_back_val();
    if (after.contains(value) && cycle.insert(value).second && value != &phi)
      append_range(work, cast<User>(value)->operands());
  }
  return cycle;
}

// Turns (late op a) op b into late op (b op a), if the two operations are of one kind.
void regroup(Instruction& outer, SmallPtrSetImpl<Value*>& late) {
  auto lateOperand = [&](Instruction& operation) -> Use* {
    bool first = late.contains(operation.getOperand(0));
    return first == late.contains(operation.getOperand(1)) ? nullptr : &operation.getOperandUse(first ? 0 : 1);
  };
  Use* toInner = lateOperand(outer);
  auto* inner = toInner ? dyn_cast<MinMaxIntrinsic>(toInner->get()) : nullptr;
  if (!inner || !inner->hasOneUse() || inner->getIntrinsicID() != cast<IntrinsicInst>(outer).getIntrinsicID()) return;
  Use* toLate = lateOperand(*inner);
  if (!toLate) return;
  inner->moveBefore(outer.getIterator());
  inner->dropUBImplyingAttrsAndMetadata();
  inner->dropPoisonGeneratingAnnotations();
  toLate->swap(outer.getOperandUse(1 - toInner->getOperandNo()));
  late.erase(inner);
}

}  // namespace

void shortenRecurrences(Function& function) {
  constexpr size_t kLongestLoop = 200;  // Instructions. A longer one is not held up by waiting.
  for (BasicBlock& block : function) {
    if (!is_contained(successors(&block), &block) || block.size() > kLongestLoop) continue;
    for (PHINode& phi : block.phis()) {
      SmallPtrSet<Value*, 16> late = cycleThrough(phi);
      for (Instruction& instruction : block) {
        if (isa<MinMaxIntrinsic>(instruction) && late.contains(&instruction)) regroup(instruction, late);
      }
    }
  }
}

}  // namespace mgo::codegen
