// Takes the test for an empty tail out of the addresses that are read or written.
//
// s[i:] keeps the pointer of s if nothing remains, since one past the end would keep the next object alive. But an
// access to the tail has passed a bounds check, so something does remain. That also makes it a plain s[i+k] to LLVM.
//
//   %skip = select i1 %empty, i64 <zero>, i64 %i
//   %tail = getelementptr i8, ptr %s, i64 %skip    =>    %tail = getelementptr i8, ptr %s, i64 %i
//   load i64, ptr %tail                                  load i64, ptr %tail
//
// A select that the user wrote can look the same. So this zero is the address of a weak symbol, until the optimiser is
// done.
#include "codegen/passes/passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

namespace mgo::codegen {

using namespace llvm;

// Returns the address or offset as it is when no tail is empty. New instructions go just after those that they copy.
static Value* withoutTests(Value* value, Constant* zero, unsigned depth = 0) {
  using namespace PatternMatch;
  constexpr unsigned kMaxDepth = 6;
  if (Value* count = nullptr; match(value, m_c_Select(m_Specific(zero), m_Value(count)))) return count;
  auto* step = dyn_cast<Instruction>(value);
  if (!step || depth == kMaxDepth || !(isa<GetElementPtrInst>(step) || step->getOpcode() == Instruction::Add))
    return value;
  Instruction* copy = nullptr;
  for (Use& operand : step->operands()) {
    Value* plain = withoutTests(operand, zero, depth + 1);
    if (plain == operand) continue;
    if (!copy) (copy = step->clone())->insertAfter(step);
    copy->setOperand(operand.getOperandNo(), plain);
  }
  return copy ? copy : value;
}

bool skipEmptyTailTests(Function& function) {
  if (!function.getParent()->getNamedGlobal(kEmptyTail)) return false;
  Constant* zero = emptyTailOffset(*function.getParent());
  bool changed = false;
  auto simplify = [&](Use& address) {
    Value* plain = withoutTests(address, zero);
    changed |= plain != address;
    address = plain;
  };
  for (Instruction& access : instructions(function)) {
    if (isa<LoadInst, StoreInst>(access)) simplify(access.getOperandUse(isa<StoreInst>(access)));
    // These touch nothing through an empty tail, since then their length is zero.
    if (isa<MemSetInst, MemTransferInst>(access) || isCallTo(&access, "bcmp") || isCallTo(&access, "memcmp")) {
      simplify(access.getOperandUse(0));
      if (!isa<MemSetInst>(access)) simplify(access.getOperandUse(1));
    }
  }
  return changed;
}

void revealEmptyTails(Module& module) {
  if (GlobalVariable* symbol = module.getNamedGlobal(kEmptyTail)) {
    symbol->replaceAllUsesWith(Constant::getNullValue(symbol->getType()));
    symbol->eraseFromParent();
  }
}

}  // namespace mgo::codegen
