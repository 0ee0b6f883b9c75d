#include "codegen/lower/values/calls.h"

#include "codegen/lower/values/addresses.h"

namespace mgo::codegen {

// Whether the caller of this function of the runtime can see none of its writes, so that LLVM may keep loaded values
// across the call. The allocators write only to new memory. After a panic the caller never runs again.
static bool changesNothingVisible(const llvm::Function& function) {
  constexpr llvm::StringLiteral kAllocators[] = {"growSlice",       "concat",          "concat2",
                                                 "stringFromBytes", "stringFromRune",  "stringFromRunes",
                                                 "bytesFromString", "runesFromString", "findItab"};
  StringRef name = function.getName();
  return name.consume_front("runtime.") &&
         (llvm::is_contained(kAllocators, name) || (name.starts_with("panic") && function.doesNotReturn()));
}

Values makeCall(Builder& ir, Call call) {
  if (!call.code) {
    checkNotNil(ir, call.closure);
    call.code = ir.CreateLoad(ir.getPtrTy(), call.closure, "code");
  }
  Representations& representations = ir.unit.representations;
  llvm::SmallVector<llvm::Value*> operands;
  Place large;
  if (representations.hasLargeResults(call.signature)) {
    large = ir.temporary(representations.record(call.signature->results), "results");
    operands.push_back(large.address);
  }
  if (call.closure) operands.push_back(call.closure);
  const Type* receiver = call.arguments.size() > call.signature->params.size() ? call.arguments[0].type : nullptr;
  auto [unpacked, packed] = representations.parameters(call.signature, receiver);
  for (const Value& argument : ArrayRef(call.arguments).take_front(unpacked.size()))
    llvm::append_range(operands, ir.stable(argument).leaves);
  if (packed) {
    Place rest = ir.temporary(packed, "arguments");
    for (auto [i, argument] : llvm::enumerate(llvm::drop_begin(call.arguments, unpacked.size())))
      ir.store(ir.field(rest, i), argument);
    operands.push_back(rest.address);
  }

  auto* known = dyn_cast<llvm::Function>(call.code);
  llvm::FunctionType* type =
      known ? known->getFunctionType() : representations.functionType(call.signature, receiver, call.closure);
  llvm::CallInst* instruction = ir.emitCall({type, call.code}, operands);
  if (call.closure) instruction->addParamAttr(large.address != nullptr, llvm::Attribute::Nest);
  if (known && changesNothingVisible(*known))
    instruction->setMemoryEffects(llvm::MemoryEffects::readOnly() | llvm::MemoryEffects::inaccessibleMemOnly());
  if (known && (known->getName() == "fmt.Errorf" || known->getName() == "errors.New"))
    instruction->addFnAttr(llvm::Attribute::Cold);
  if (call.keepsFrame) instruction->setIsNoInline();
  if (!known && ir.spec.noEscape) instruction->addFnAttr(llvm::Attribute::get(ir.unit.context, kNoEscapeAttribute));
  for (const Value& object : call.kept) keepAlive(ir, object.scalar());

  Values results;
  unsigned next = 0;
  for (auto [i, resultType] : llvm::enumerate(call.signature->results)) {
    Value& result = results.emplace_back(large.address ? ir.take(ir.field(large, i)) : Value{resultType, {}});
    if (large.address) continue;
    for (const Leaf& leaf : ir.of(resultType).leaves)
      result.leaves.push_back(
          instruction->getType()->isStructTy() ? ir.CreateExtractValue(instruction, next++, leaf.suffix) : instruction);
  }
  return results;
}

// The plainest type that a map stores, hashes and compares in the same way, so that maps share their code.
static const Type* shapeInMap(types::TypeContext& types, const Type* type) {
  if (as<Pointer>(type) || as<Chan>(type) || as<Map>(type) || as<Signature>(type))
    return types.basic(TypeKind::kUnsafePointer);
  if (as<Slice>(type)) return types.sliceOf(types.basic(TypeKind::kUnsafePointer));
  return type->underlying()->kind <= TypeKind::kUnsafePointer ? type->underlying() : type;
}

Values callRuntime(Builder& ir, const runtime::Call& call, const Type* map) {
  const auto* function = cast<Func>(ir.unit.runtimeObject(call.name));
  std::vector<const Type*> typeArgs;
  if (map) typeArgs = {shapeInMap(ir.unit.types, as<Map>(map)->key), shapeInMap(ir.unit.types, as<Map>(map)->value)};
  const auto* signature = cast<Signature>(ir.unit.types.substitute(function->type, {function->typeParams, typeArgs}));
  // The runtime takes any channel as an unsafe.Pointer, so only an operand's leaves have to match its parameter's.
  for (auto [operand, param] : llvm::zip(call.operands, signature->params)) {
    if (!ir.of(param).large && !llvm::equal(operand.leaves, ir.of(param).leaves,
                                            [](auto* x, auto& leaf) { return x->getType() == leaf.type; }))
      llvm::reportFatalInternalError("an operand does not suit runtime." + call.name);
  }
  return makeCall(ir, {signature, ir.unit.functions.get(function, typeArgs), nullptr, call.operands});
}

void panicIf(Builder& ir, llvm::Value* condition, const runtime::Call& panic) {
  if (condition == ir.getFalse()) return;
  Block* failed = ir.newBlock(panic.name);
  Block* passed = ir.newBlock("ok");
  ir.CreateCondBr(condition, failed, passed, rarelyTrue(ir.unit.context));
  ir.enter(failed);
  callRuntime(ir, panic);
  ir.CreateUnreachable();
  ir.enter(passed);
}

void checkNotNil(Builder& ir, llvm::Value* pointer) {
  const llvm::Value* base = pointer->stripInBoundsOffsets();
  if (isa<llvm::AllocaInst, llvm::GlobalValue>(base) || isCallTo(base, "mgo_alloc")) return;
  panicIf(ir, ir.CreateIsNull(pointer), runtime::panicNil());
}

void checkBounds(Builder& ir, llvm::Value* outside, int kind, const Value& index, llvm::Value* limit) {
  if (isUnsigned(index.type)) kind += go::kBoundsUnsigned;
  panicIf(ir, outside, runtime::panicBounds(ir.integer(kind), index, ir.integer(limit)));
}

Place dereference(Builder& ir, const Value& pointer) {
  // As in Go, a number at an address from unsafe.Add is not checked: the access faults, which raises the same panic.
  const auto* sum = dyn_cast<llvm::GEPOperator>(pointer.scalar());
  bool faults = sum && !sum->isInBounds() && isNumeric(elementOf(pointer.type));
  if (!faults) checkNotNil(ir, pointer.scalar());
  return {pointer.scalar(), elementOf(pointer.type)};
}

Place follow(Builder& ir, Place base, ArrayRef<unsigned> path) {
  for (unsigned index : path) {
    Place record = as<Pointer>(base.type) ? dereference(ir, ir.load(base)) : base;
    base = ir.field(record, index);
    base.headerData = isHeaderData(record.type, index);
  }
  return base;
}

// Walks from `base` to the value that the method takes, adding or removing a pointer as need be.
Value receiverFor(Builder& ir, Place base, const Member& member) {
  base = follow(ir, base, member.path);
  if (member.pointerReceiver)
    return as<Pointer>(base.type) ? ir.load(base) : Value{ir.unit.types.pointerTo(base.type), {base.address}};
  return ir.load(as<Pointer>(base.type) ? dereference(ir, ir.load(base)) : base);
}

llvm::Value* loadItabWord(Builder& ir, llvm::Value* itab, StringRef field, uint64_t index, llvm::Type* type) {
  const auto* record = as<Struct>(ir.unit.abiObject("Itab")->type);
  uint64_t offset = ir.unit.types.offsetOf(record, fieldIndex(record, field)) + index * kWordSize;
  llvm::LoadInst* word = ir.CreateLoad(type, offsetBy(ir, itab, offset));
  word->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(ir.unit.context, {}));
  return word;
}

Call bindMethod(Builder& ir, Place base, const Member& member) {
  const auto* signature = cast<Signature>(member.type);
  Value receiver = receiverFor(ir, base, member);
  if (member.kind == Member::Kind::kMethod)
    return {signature, ir.unit.functions.get(member.method, member.owner->typeArgs), nullptr, {receiver}};

  checkNotNil(ir, receiver.typeWord());
  llvm::Value* code = loadItabWord(ir, receiver.typeWord(), "Code", member.index, ir.getPtrTy());
  code->setName(member.name);
  return {signature, code, nullptr, {ir.pointer(receiver.dataWord())}};
}

static const Struct* closureType(Builder& ir, TypeList captures) {
  std::vector<const Type*> fields{ir.basic(TypeKind::kUintptr)};
  llvm::append_range(fields, captures);
  return ir.unit.representations.record(fields);
}

llvm::Value* makeClosure(Builder& ir, llvm::Function* code, const Values& captures) {
  if (captures.empty()) return ir.unit.functions.staticClosure(code);
  Place closure = ir.allocate(closureType(ir, typesOf(captures)), "closure");
  auto* allocation = cast<llvm::CallInst>(closure.address);
  allocation->addFnAttr(llvm::Attribute::get(ir.unit.context, kClosureAttribute, code->getName()));
  // LLVM must not drop a store of zero, since a closure that moves to the stack is not cleared.
  allocation->addFnAttr(
      llvm::Attribute::getWithAllocKind(ir.unit.context, llvm::AllocFnKind::Alloc | llvm::AllocFnKind::Uninitialized));
  ir.CreateStore(code, closure.address);
  for (auto [i, value] : llvm::enumerate(captures)) ir.store(ir.field(closure, i + 1), value);
  return closure.address;
}

Values captured(Builder& ir, TypeList list) {
  Place closure{ir.closure, closureType(ir, list)};
  return llvm::map_to_vector<2>(llvm::seq(list.size()), [&](unsigned i) { return ir.load(ir.field(closure, i + 1)); });
}

Call buildClosure(Builder& ir, const FunctionSpec& spec, const Values& captures, ClosureBody body) {
  llvm::Function* code = ir.unit.functions.declare(spec);
  code->setLinkage(ir.unit.functions.sharedLinkage());
  {
    Builder inner(ir.unit, spec, code);
    body(inner, captured(inner, typesOf(captures)));
  }
  return {spec.signature, code, makeClosure(ir, code, captures), {}};
}

void define(Builder& ir, const MethodWrapper& body) {
  const Member& member = body.member;
  Value self = ir.closure ? captured(ir, {body.receiver})[0] : ir.arguments[0];
  if (!ir.closure && member.kind == Member::Kind::kMethod && member.path.empty()) {  // It is (*T).M, for T.M.
    std::string type = member.owner->name->package->path + "." + ir.unit.names.reflectedName(member.owner);
    panicIf(ir, ir.CreateIsNull(self.scalar()), runtime::panicwrap(ir.string(type), ir.string(member.name)));
  }
  Call call = bindMethod(ir, ir.spill(self), member);
  llvm::append_range(call.arguments, llvm::drop_begin(ir.arguments, ir.closure ? 0 : 1));
  ir.finish(makeCall(ir, call));
}

void define(Builder& ir, const ValueAdapter& body) {
  ir.finish(makeCall(ir, {ir.spec.signature, body.target, nullptr, ir.arguments}));
  // See bypassAdapters. An entry point of the C++ runtime has another convention, and so needs its adapter.
  if (body.target->getCallingConv() == llvm::CallingConv::Swift) ir.function->setPrefixData(body.target);
}

}  // namespace mgo::codegen
