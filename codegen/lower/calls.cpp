// Calls of functions, methods and closures, and calls into the runtime.
#include "codegen/lower/addresses.h"
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

// These write only to memory that they allocate. And whatever a panic's deferred calls write, the
// caller never runs again to see it. So LLVM may keep what it has loaded across such a call.
static bool changesNothingVisible(const llvm::Function& function) {
  constexpr llvm::StringLiteral kAllocators[] = {"growSlice",       "concat",          "concat2",
                                                 "stringFromBytes", "stringFromRune",  "stringFromRunes",
                                                 "bytesFromString", "runesFromString", "findItab"};
  llvm::StringRef name = function.getName();
  return name.consume_front("runtime.") &&
         (llvm::is_contained(kAllocators, name) || (name.starts_with("panic") && function.doesNotReturn()));
}

// Whether the function uses the addresses that it is given only until it returns. Go assumes that of assembly.
static bool onlyBorrowsAddresses(const Object* callee) {
  const auto* function = llvm::dyn_cast_or_null<Func>(callee);
  if (!function || hasDirective(function, "go:uintptrescapes")) return false;
  bool intrinsic = function->package->path == "internal/abi";
  return hasDirective(function, "go:uintptrkeepalive") || (!function->decl->body && !intrinsic);
}

Values FunctionLowering::call(const ast::CallExpr* expr) {
  At at(*this, expr->leftParen);
  if (const Builtin* function = builtinOf(expr)) return builtin(function->id, expr);
  if (const ast::Expr* operand = convertedFrom(expr)) return {evaluate(operand, typeOf(expr))};

  Call prepared = prepare(expr);
  // The optimiser is to know nothing of a measured call's arguments, and must produce its results.
  auto hide = [&](Values& values) {
    for (Value& value : values) {
      for (llvm::Value*& leaf : value.leaves) leaf = leaf && benchmarking_ ? opaque(builder, leaf) : leaf;
    }
  };
  hide(prepared.arguments);
  Values results = emit(prepared);
  hide(results);
  return results;
}

Call FunctionLowering::prepare(const ast::CallExpr* expr) {
  order_.startOperands(expr);
  Call call = prepareCallee(ast::unparen(expr->callee));

  bool tuple = expr->args.size() == 1 && llvm::isa<Tuple>(typed(expr->args[0]).type);
  Values given = tuple ? evaluateTuple(expr->args[0]) : evaluateAll(expr->args, expr->args.size());
  // Go keeps the object of uintptr(p) alive only for marked functions. But its other callers get away with passing an
  // object on the stack, which here is on the heap, so every call keeps it.
  for (Value& value : given) {
    llvm::Value* object = isInteger(value.type) ? pointerBehind(value.scalar()) : nullptr;
    if (!object || llvm::isa<llvm::Constant>(object)) continue;
    call.kept.push_back(pointer(object));
    if (onlyBorrowsAddresses(objectOf(expr->callee))) value.leaves = {lendAddress(builder, object)};
  }
  TypeList params = call.signature->params;
  bool packs = call.signature->variadic && !expr->spread;
  for (auto [value, param] : llvm::zip(given, params.drop_back(packs))) call.arguments.push_back(convert(value, param));
  if (packs) call.arguments.push_back(sliceOf(params.back(), llvm::ArrayRef(given).drop_front(params.size() - 1)));
  return call;
}

Call FunctionLowering::prepareCallee(const ast::Expr* callee) {
  if (const auto* literal = dyn_cast<ast::FuncLit>(callee)) return functionLiteral(literal);
  const auto* signature = as<Signature>(typeOf(callee));
  if (llvm::Function* function = functionOf(callee)) return {signature, function, nullptr, {}};
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(callee)) {
    auto member = instance_.member(package_.checker, selector);
    if (member && member->kind != Member::Kind::kField) return bindMethod(placeOf(selector->base), *member);
  }
  return {signature, nullptr, evaluate(callee).scalar(), {}};
}

// Walks from `base` to the value that the method takes, adding or removing a pointer as need be.
Value FunctionLowering::receiverFor(Place base, const Member& member) {
  base = follow(base, member.path);
  if (member.pointerReceiver)
    return as<Pointer>(base.type) ? load(base) : Value{types_.pointerTo(base.type), {base.address}};
  return load(as<Pointer>(base.type) ? dereference(load(base)) : base);
}

Call FunctionLowering::bindMethod(Place base, const Member& member) {
  const auto* signature = cast<Signature>(member.type);
  Value receiver = receiverFor(base, member);
  if (member.kind == Member::Kind::kMethod)
    return {signature, package_.function(member.method, member.owner->typeArgs), nullptr, {receiver}};

  checkNotNil(receiver.typeWord());
  uint64_t offset = package_.fieldOffset(package_.abiObject("Itab")->type, "Code") + member.index * kWordSize;
  llvm::Value* code = loadItabWord(receiver.typeWord(), offset, builder.getPtrTy());
  code->setName(member.name);
  return {signature, code, nullptr, {pointer(receiver.dataWord())}};
}

Value FunctionLowering::sliceOf(const Type* type, llvm::ArrayRef<Value> elements) {
  if (elements.empty()) return zero(type);
  const Type* item = elementOf(type);
  auto converted = llvm::map_to_vector(elements, [&](const Value& value) { return convert(value, item); });
  Place array = allocate(types_.arrayOf(item, static_cast<int64_t>(elements.size())), "arguments");
  for (auto [i, value] : llvm::enumerate(converted)) store(element(array.address, item, builder.getInt64(i)), value);
  llvm::Value* length = builder.getInt64(elements.size());
  return {type, {array.address, length, length}};
}

Values FunctionLowering::emit(Call call) {
  if (!call.code) {
    checkNotNil(call.closure);
    call.code = builder.CreateLoad(builder.getPtrTy(), call.closure, "code");
  }
  Representations& representations = package_.representations;
  llvm::SmallVector<llvm::Value*> operands;
  Place large;
  if (representations.hasLargeResults(call.signature)) {
    large = temporary(representations.record(call.signature->results), "results");
    operands.push_back(large.address);
  }
  if (call.closure) operands.push_back(call.closure);
  const Type* receiver = call.arguments.size() > call.signature->params.size() ? call.arguments[0].type : nullptr;
  auto [unpacked, packed] = representations.parameters(call.signature, receiver);
  for (const Value& argument : llvm::ArrayRef(call.arguments).take_front(unpacked.size()))
    llvm::append_range(operands, stable(argument).leaves);
  if (packed) {
    Place rest = temporary(packed, "arguments");
    for (auto [i, argument] : llvm::enumerate(llvm::drop_begin(call.arguments, unpacked.size())))
      store(field(rest, i), argument);
    operands.push_back(rest.address);
  }

  auto* known = dyn_cast<llvm::Function>(call.code);
  llvm::FunctionType* type =
      known ? known->getFunctionType() : representations.functionType(call.signature, receiver, call.closure);
  llvm::CallInst* instruction = emitCall({type, call.code}, operands);
  if (call.closure) instruction->addParamAttr(large.address != nullptr, llvm::Attribute::Nest);
  if (call.keepsFrame) instruction->setIsNoInline();
  if (!known && instance_.noEscape) instruction->addFnAttr(llvm::Attribute::get(package_.context, kNoEscapeAttribute));
  for (const Value& object : call.kept) keepAlive(builder, object.scalar());

  Values results;
  unsigned next = 0;
  for (auto [i, resultType] : llvm::enumerate(call.signature->results)) {
    Value& result = results.emplace_back(large.address ? load(field(large, i)) : Value{resultType, {}});
    result.borrowed = false;
    if (large.address) continue;
    for (const Leaf& leaf : of(resultType).leaves)
      result.leaves.push_back(instruction->getType()->isStructTy()
                                  ? builder.CreateExtractValue(instruction, next++, leaf.suffix)
                                  : instruction);
  }
  return results;
}

llvm::CallInst* FunctionLowering::emitCall(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value*> operands) {
  llvm::CallInst* call = builder.CreateCall(callee, operands);
  auto* known = dyn_cast<llvm::Function>(callee.getCallee());
  call->setCallingConv(known ? known->getCallingConv() : static_cast<unsigned>(llvm::CallingConv::Swift));
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::NoMerge);  // Two merged calls would have no line for a traceback to show.
  if (known && changesNothingVisible(*known))
    call->setMemoryEffects(llvm::MemoryEffects::readOnly() | llvm::MemoryEffects::inaccessibleMemOnly());
  return call;
}

// The operands need only have the right leaves.
Values FunctionLowering::callRuntime(llvm::StringRef name, llvm::ArrayRef<Value> operands, TypeList typeArgs) {
  const auto* function = cast<Func>(package_.runtimeObject(name));
  const auto* signature = cast<Signature>(types_.substitute(function->type, {function->typeParams, typeArgs}));
  return emit({signature, package_.function(function, typeArgs), nullptr, Values(operands)});
}

llvm::CallInst* FunctionLowering::callEntry(llvm::StringRef name, llvm::ArrayRef<llvm::Value*> operands) {
  return emitCall(entryPoint(package_.module, name), operands);
}

}  // namespace mgo::codegen
