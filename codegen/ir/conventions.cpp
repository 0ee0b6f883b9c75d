#include "codegen/ir/conventions.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "runtime/abi/thread.h"

namespace mgo::codegen {

using namespace llvm;

bool isCallTo(const Value* value, StringRef name) {
  const auto* call = dyn_cast<CallInst>(value);
  return call && call->getCalledFunction() && call->getCalledFunction()->getName() == name;
}

StringRef closureCode(const Value* object) {
  if (isCallTo(object, "mgo_alloc")) return cast<CallInst>(object)->getFnAttr(kClosureAttribute).getValueAsString();
  const MDNode* node = isa<AllocaInst>(object) ? cast<AllocaInst>(object)->getMetadata(kClosureAttribute) : nullptr;
  return node ? cast<MDString>(node->getOperand(0))->getString() : "";
}

bool endsInPanic(const BasicBlock* block) {
  constexpr int kLookAhead = 4;
  for (int i = 0; block && i < kLookAhead; ++i, block = block->getSingleSuccessor()) {
    if (isa<UnreachableInst>(block->getTerminator())) return true;
  }
  return false;
}

PointerType* goPointerType(LLVMContext& context) { return PointerType::get(context, kGoAddressSpace); }

bool isGoPointer(const Type* type) { return type->isPointerTy() && type->getPointerAddressSpace() == kGoAddressSpace; }

bool holdsGoPointers(const Type* type) { return isGoPointer(type) || any_of(type->subtypes(), holdsGoPointers); }

Value* offsetBy(IRBuilderBase& builder, Value* pointer, uint64_t bytes, const Twine& name) {
  if (bytes == 0) return pointer;
  return builder.CreatePtrAdd(pointer, builder.getInt64(bytes), name,
                              GEPNoWrapFlags::inBounds() | GEPNoWrapFlags::noUnsignedWrap());
}

Value* currentGoroutine(IRBuilderBase& builder) {
  LLVMContext& context = builder.getContext();
  LoadInst* g =
      builder.CreateLoad(goPointerType(context), target::threadField(context, offsetof(abi::ThreadState, g)), "g");
  // Whichever thread the function is on when it looks, it finds its own goroutine.
  g->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(context, {}));
  g->setMetadata(LLVMContext::MD_nonnull, MDNode::get(context, {}));
  return g;
}

CallInst* emitAssembly(IRBuilderBase& builder, Type* result, StringRef text, StringRef constraints,
                       ArrayRef<Value*> operands) {
  auto* type = FunctionType::get(result, to_vector(map_range(operands, std::mem_fn(&Value::getType))), false);
  return builder.CreateCall(InlineAsm::get(type, text, constraints, /*hasSideEffects=*/true), operands);
}

Value* keepAlive(IRBuilderBase& builder, Value* pointer) {
  return emitAssembly(builder, builder.getVoidTy(), "", "r,~{memory}", pointer);
}

Value* opaque(IRBuilderBase& builder, Value* scalar) {
  Type* type = scalar->getType();
  return emitAssembly(builder, type, "", type->isFloatingPointTy() ? target::kMachine.floatRegister : "=r,0", scalar);
}

MDNode* rarelyTrue(LLVMContext& context) { return MDBuilder(context).createUnlikelyBranchWeights(); }

GlobalVariable* sharedConstant(Module& module, const Twine& name, Constant* value) {
  if (GlobalVariable* known = module.getNamedGlobal(name.str())) return known;
  auto* global = new GlobalVariable(module, value->getType(), true, GlobalValue::LinkOnceODRLinkage, value, name,
                                    nullptr, GlobalValue::NotThreadLocal, kGoAddressSpace);
  global->setAlignment(Align(kWordSize));
  global->setDSOLocal(true);
  return global;
}

GlobalVariable* addToTable(GlobalObject& subject, StringRef section, Constant* entry) {
  LLVMContext& context = subject.getContext();
  auto* global = new GlobalVariable(*subject.getParent(), entry->getType(), true, GlobalValue::PrivateLinkage, entry,
                                    section + "." + subject.getName());
  global->setSection(section);
  global->setAlignment(Align(kWordSize));
  global->setMetadata(LLVMContext::MD_associated, MDNode::get(context, ValueAsMetadata::get(&subject)));
  return global;
}

std::pair<Value*, Value*> wordTable(IRBuilderBase& builder, StringRef section) {
  // Weak, since there is no section if there is no entry.
  auto bound = [&](StringRef prefix) {
    return new GlobalVariable(*builder.GetInsertBlock()->getModule(), ArrayType::get(builder.getInt8Ty(), 0), true,
                              GlobalValue::ExternalWeakLinkage, nullptr, prefix + section, nullptr,
                              GlobalValue::NotThreadLocal, kGoAddressSpace);
  };
  Value* start = bound("__start_");
  return {start, builder.CreatePtrDiff(builder.getInt64Ty(), bound("__stop_"), start)};
}

}  // namespace mgo::codegen
