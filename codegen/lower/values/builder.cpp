#include "codegen/lower/values/builder.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace mgo::codegen {

Builder::Builder(Unit& unit, const FunctionSpec& spec, llvm::Function* declared)
    : IRBuilder(unit.context), unit(unit), spec(spec), function(declared ? declared : unit.functions.declare(spec)) {
  unit.sourceMap.addFunction(*function, spec.tracebackName, spec.location, spec.wrapper);
  scope = function->getSubprogram();
  enter(newBlock("entry"));
  allocasEnd_ = CreateAlloca(getInt8Ty());
  SetCurrentDebugLocation(unit.sourceMap.location(scope, spec.location));

  llvm::Argument* next = function->arg_begin();
  if (unit.representations.hasLargeResults(spec.signature)) (resultAddress_ = next++)->setName("results");
  if (spec.closure) (closure = next++)->setName("closure");
  auto [unpacked, packed] = unit.representations.parameters(spec.signature, spec.receiver);
  for (const Type* type : unpacked) {
    Value& argument = arguments.emplace_back(type);
    for (size_t i = 0; i < of(type).passedScalars(); ++i) argument.leaves.push_back(next++);
  }
  for (unsigned i = 0; packed && i < packed->fields.size(); ++i) arguments.push_back(load(field({next, packed}, i)));
}

Builder::~Builder() {
  allocasEnd_->eraseFromParent();
  for (Block& block : *function) {
    if (!block.getTerminator()) llvm::IRBuilder<>(&block).CreateUnreachable();
  }
  llvm::EliminateUnreachableBlocks(*function);
}

Value Builder::string(StringRef text) {
  return {basic(TypeKind::kString), {unit.data.stringData(text), getInt64(text.size())}};
}

Value Builder::asSlice(const Place& array, const Type* type) {
  llvm::Value* length = getInt64(as<Array>(array.type)->length);
  return {type ? type : unit.types.sliceOf(elementOf(array.type)), {array.address, length, length}};
}

// Control falls into the block unless the current one has ended. Blocks stay in source order.
void Builder::enter(Block* block) {
  if (Block* current = GetInsertBlock(); current && !current->getTerminator()) CreateBr(block);
  if (block != &function->back()) block->moveAfter(&function->back());
  SetInsertPoint(block);
}

void Builder::ifThen(llvm::Value* condition, const llvm::Twine& name, Emitter then) {
  Block* body = newBlock(name);
  Block* done = newBlock(name + ".done");
  CreateCondBr(condition, body, done);
  enter(body);
  then();
  enter(done);
}

Value Builder::choose(llvm::Value* condition, function_ref<Value()> then, const Value& otherwise, bool rare) {
  Block* start = GetInsertBlock();
  Block* body = newBlock("then");
  Block* done = newBlock("merge");
  CreateCondBr(condition, body, done, rare ? rarelyTrue(unit.context) : nullptr);
  enter(body);
  Value result = then();
  Block* end = GetInsertBlock();
  enter(done);
  for (auto [leaf, other] : llvm::zip(result.leaves, otherwise.leaves)) {
    llvm::PHINode* phi = CreatePHI(leaf->getType(), 2);
    phi->addIncoming(leaf, end);
    phi->addIncoming(other, start);
    leaf = phi;
  }
  result.borrowed |= otherwise.borrowed;
  return result;
}

void Builder::countUpTo(llvm::Value* count, function_ref<void(llvm::Value*)> body) {
  Place counter = spill(integer(uint64_t{0}));
  Block* test = newBlock("count");
  enter(test);
  llvm::Value* index = load(counter).scalar();
  ifThen(CreateICmpSLT(index, count), "count.body", [&] {
    body(index);
    store(counter, integer(CreateNSWAdd(index, getInt64(1))));
    CreateBr(test);
  });
}

llvm::CallInst* Builder::emitCall(llvm::FunctionCallee callee, ArrayRef<llvm::Value*> operands) {
  auto* known = dyn_cast<llvm::Function>(callee.getCallee());
  if (known) checkCall(*known, operands);
  llvm::CallInst* call = CreateCall(callee, operands);
  call->setCallingConv(known ? known->getCallingConv() : static_cast<unsigned>(llvm::CallingConv::Swift));
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::NoMerge);  // Two merged calls would have no line for a traceback to show.
  return call;
}

llvm::CallInst* Builder::callEntry(StringRef name, ArrayRef<llvm::Value*> operands) {
  return emitCall(entryPoint(unit.module, name), operands);
}

void Builder::finish(const Values& results) {
  llvm::SmallVector<llvm::Value*> scalars;
  for (auto [i, result] : llvm::enumerate(results)) {
    if (resultAddress_)
      store(field({resultAddress_, unit.representations.record(spec.signature->results)}, i), result);
    else
      llvm::append_range(scalars, result.leaves);
  }
  if (scalars.empty())
    CreateRetVoid();
  else if (scalars.size() == 1)
    CreateRet(scalars[0]);
  else
    CreateAggregateRet(scalars.data(), scalars.size());
  ClearInsertionPoint();
  enter(newBlock("unreachable"));
}

void Builder::hideFrame() {
  SetCurrentDebugLocation(
      llvm::DILocation::get(unit.context, getCurrentDebugLocation().getLine(), kHiddenColumn, scope));
}

}  // namespace mgo::codegen
