// Returns the results that do not fit in registers through abi::ThreadState::extraResults.
//
//   ret { a, b, c, d, e }    =>    store volatile e, ptr gs:extraResults
//                                  ret { a, b, c, d }
//
// LLVM would use a slot in the caller's frame, and no frame may hold an address of the machine
// stack. Doing this after optimisation lets the optimiser see a plain call with several results.
#include "codegen/passes/passes.h"
#include "llvm/IR/InstIterator.h"
#include "runtime/abi/thread.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// Where each result goes: its index in the shortened struct, or its slot in extraResults.
struct Split {
  struct Home {
    bool extra;
    unsigned index;
  };
  SmallVector<Home> homes;
  FunctionType* type = nullptr;  // Null if all results fit.

  explicit Split(FunctionType* original) {
    auto* results = dyn_cast<StructType>(original->getReturnType());
    if (!results) return;
    SmallVector<Type*> kept;
    unsigned counts[2] = {};
    unsigned extras = 0;
    for (Type* result : results->elements()) {
      bool extra = counts[result->isFloatingPointTy()]++ >= abi::kResultRegisters;
      homes.push_back({extra, extra ? extras++ : static_cast<unsigned>(kept.size())});
      if (!extra) kept.push_back(result);
    }
    if (extras > 0) type = FunctionType::get(StructType::get(original->getContext(), kept), original->params(), false);
  }
};

Constant* extraSlot(LLVMContext& context, unsigned index) {
  return target::threadField(context, offsetof(abi::ThreadState, extraResults) + index * kWordSize);
}

// Looks through the instructions that built the aggregate, where it can.
Value* part(IRBuilderBase& builder, Value* whole, unsigned index) {
  while (auto* insert = dyn_cast<InsertValueInst>(whole)) {
    if (insert->getIndices()[0] == index) return insert->getInsertedValueOperand();
    whole = insert->getAggregateOperand();
  }
  return builder.CreateExtractValue(whole, index);
}

void rewriteReturn(ReturnInst& instruction, const Split& split) {
  IRBuilder<> builder(&instruction);
  Value* kept = PoisonValue::get(split.type->getReturnType());
  for (auto [i, home] : enumerate(split.homes)) {
    Value* result = part(builder, instruction.getReturnValue(), i);
    if (home.extra)
      builder.CreateStore(result, extraSlot(builder.getContext(), home.index), /*isVolatile=*/true);
    else
      kept = builder.CreateInsertValue(kept, result, home.index);
  }
  instruction.setOperand(0, kept);
}

void rewriteCall(CallInst& call, const Split& split) {
  IRBuilder<> builder(&call);
  CallInst* shortened = builder.CreateCall(split.type, call.getCalledOperand(), SmallVector<Value*>(call.args()));
  shortened->setCallingConv(call.getCallingConv());
  shortened->setAttributes(call.getAttributes());
  shortened->copyMetadata(call);
  Value* whole = PoisonValue::get(call.getType());
  for (auto [i, home] : enumerate(split.homes)) {
    Value* result = home.extra ? builder.CreateLoad(call.getType()->getStructElementType(i),
                                                    extraSlot(builder.getContext(), home.index), true)
                               : builder.CreateExtractValue(shortened, home.index);
    whole = builder.CreateInsertValue(whole, result, i);
  }
  for (User* user : make_early_inc_range(call.users())) {
    if (auto* extract = dyn_cast<ExtractValueInst>(user)) {
      extract->replaceAllUsesWith(part(builder, whole, extract->getIndices()[0]));
      extract->eraseFromParent();
    }
  }
  call.replaceAllUsesWith(whole);
  call.eraseFromParent();
}

}  // namespace

void spillExtraResults(Module& module) {
  for (Function* function : to_vector(make_pointer_range(module))) {
    Split own(function->getFunctionType());
    SmallVector<CallInst*> calls;
    for (Instruction& instruction : instructions(function)) {
      if (isSafepoint(instruction)) calls.push_back(cast<CallInst>(&instruction));
    }
    for (CallInst* call : calls) {
      if (Split split(call->getFunctionType()); split.type) rewriteCall(*call, split);
    }
    if (!own.type || function->isIntrinsic()) continue;

    Function* shortened = Function::Create(own.type, function->getLinkage(), "", module);
    shortened->copyAttributesFrom(function);
    shortened->copyMetadata(function, 0);
    shortened->takeName(function);
    shortened->splice(shortened->begin(), function);
    for (auto [from, to] : zip(function->args(), shortened->args())) {
      to.takeName(&from);
      from.replaceAllUsesWith(&to);
    }
    for (BasicBlock& block : *shortened) {
      if (auto* instruction = dyn_cast<ReturnInst>(block.getTerminator())) rewriteReturn(*instruction, own);
    }
    function->replaceAllUsesWith(shortened);
    function->eraseFromParent();
  }
}

}  // namespace mgo::codegen
