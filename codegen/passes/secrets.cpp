#include "codegen/passes/secrets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

namespace mgo::codegen {

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

// Unlike opaque(), this has no effects, and so may be hoisted, merged or dropped.
void hide(Use& use) {
  IRBuilder<> builder(cast<Instruction>(use.getUser()));
  auto* type = FunctionType::get(use->getType(), {use->getType()}, false);
  CallInst* hidden = builder.CreateCall(InlineAsm::get(type, "", "=r,0", /*hasSideEffects=*/false), {use}, "hidden");
  hidden->setDoesNotAccessMemory();
  hidden->setDoesNotThrow();
  hidden->addFnAttr(Attribute::WillReturn);
  use = hidden;
}

// The ways to single out one bit, or to spread it over a word.
bool makesMask(Instruction& instruction) {
  unsigned top = instruction.getType()->getIntegerBitWidth() - 1;
  return match(&instruction, m_Shr(m_Value(), m_SpecificInt(top))) ||
         match(&instruction, m_c_And(m_Value(), m_One())) || match(&instruction, m_Neg(m_Value()));
}

// A carry or a narrow difference can be a mask too, and is known only by its use.
bool appliesMask(Instruction& instruction) {
  return instruction.getOpcode() == Instruction::And && none_of(instruction.operands(), IsaPred<Constant>);
}

}  // namespace

bool mayHandleSecrets(const types::Package& package) {
  return is_contained(split(package.path, '/'), "crypto") ||
         any_of(package.imports, [](const types::Package* imported) { return imported->path == "crypto/subtle"; });
}

void hideMasks(Module& module) {
  for (Function& function : module) {
    for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
      Type* type = instruction->getType();
      if (!type->isIntegerTy() || type->isIntegerTy(1) || type->getIntegerBitWidth() > 64) continue;
      if (appliesMask(*instruction)) for_each(instruction->operands(), hide);
      if (!makesMask(*instruction)) continue;
      for (Use& use : make_early_inc_range(instruction->uses())) {
        if (!isa<PHINode>(use.getUser())) hide(use);
      }
    }
  }
}

}  // namespace mgo::codegen
