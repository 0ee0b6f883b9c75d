// Call expressions, whether of functions, of built-in functions or of types.
#include "codegen/lower/expressions/expressions.h"
#include "codegen/lower/values/addresses.h"

namespace mgo::codegen {

// Whether the function uses the addresses that it is given only until it returns. Go assumes that of assembly.
static bool onlyBorrowsAddresses(const Object* callee) {
  const auto* function = dyn_cast_or_null<Func>(callee);
  if (!function || hasDirective(function, "go:uintptrescapes")) return false;
  bool intrinsic = function->package->path == "internal/abi";
  return hasDirective(function, "go:uintptrkeepalive") || (!function->decl->body && !intrinsic);
}

Values Expressions::call(const ast::CallExpr* expr) {
  At at(ir_, expr->leftParen);
  if (const Builtin* function = syntax_.builtinOf(expr)) return builtin(function->id, expr);
  if (const ast::Expr* operand = syntax_.convertedFrom(expr)) return {evaluate(operand, syntax_.typeOf(expr))};

  Call prepared = prepare(expr);
  // The optimiser is to know nothing of a measured call's arguments, and must produce its results.
  auto hide = [&](Values& values) {
    for (Value& value : values) {
      for (llvm::Value*& leaf : value.leaves) leaf = leaf && benchmarking ? opaque(ir_, leaf) : leaf;
    }
  };
  hide(prepared.arguments);
  Values results = makeCall(ir_, prepared);
  hide(results);
  return results;
}

Values Expressions::evaluateArguments(const ast::CallExpr* call) {
  bool tuple = call->args.size() == 1 && isa<Tuple>(syntax_.typed(call->args[0]).type);
  return tuple ? evaluateTuple(call->args[0]) : evaluateAll(call->args, call->args.size());
}

Call Expressions::prepare(const ast::CallExpr* expr) {
  order.startOperands(expr);
  Call call = prepareCallee(ast::unparen(expr->callee));

  Values given = evaluateArguments(expr);
  // Every call keeps the object of an argument uintptr(p) alive. Go promises that only for marked functions, but there
  // such an object is often on the stack, where it survives anyway, and programs rely on that.
  for (Value& value : given) {
    llvm::Value* object = isInteger(value.type) ? pointerBehind(value.scalar()) : nullptr;
    if (!object || isa<llvm::Constant>(object)) continue;
    call.kept.push_back(ir_.pointer(object));
    if (onlyBorrowsAddresses(syntax_.objectOf(expr->callee))) value.leaves = {lendAddress(ir_, object)};
  }
  TypeList params = call.signature->params;
  bool packs = call.signature->variadic && !expr->spread;
  for (auto [value, param] : llvm::zip(given, params.drop_back(packs)))
    call.arguments.push_back(convert(ir_, value, param));
  if (packs) call.arguments.push_back(makeSlice(ir_, params.back(), ArrayRef(given).drop_front(params.size() - 1)));
  return call;
}

Call Expressions::prepareCallee(const ast::Expr* callee) {
  if (const auto* literal = dyn_cast<ast::FuncLit>(callee)) return lowerLiteral_(literal);
  const auto* signature = as<Signature>(syntax_.typeOf(callee));
  if (llvm::Function* function = statics.functionOf(callee)) return {signature, function, nullptr, {}};
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(callee)) {
    auto member = syntax_.member(selector);
    if (member && member->kind != Member::Kind::kField) return bindMethod(ir_, placeOf(selector->base), *member);
  }
  return {signature, nullptr, evaluate(callee).scalar(), {}};
}

Values Expressions::builtin(BuiltinId id, const ast::CallExpr* call) {
  auto number = [&](uint64_t value) { return Values{{syntax_.typeOf(call), {ir_.getInt64(value)}}}; };
  if (id == BuiltinId::kSizeof) return number(ir_.of(syntax_.typeOf(call->args[0])).size);
  if (id == BuiltinId::kAlignof) return number(ir_.of(syntax_.typeOf(call->args[0])).align.value());
  if (id == BuiltinId::kOffsetof) {
    const auto* selector = cast<ast::SelectorExpr>(ast::unparen(call->args[0]));
    Member member = syntax_.member(selector).value();
    member.path.push_back(member.index);
    const Type* type = withoutPointer(syntax_.typeOf(selector->base));
    uint64_t offset = 0;
    for (unsigned index : member.path) {
      offset += ir_.unit.types.offsetOf(as<Struct>(type), index);
      type = partOf(type, index);
    }
    return number(offset);
  }

  if (id == BuiltinId::kAppend) return {append(call, builtinOperands(id, call))};
  if (id != BuiltinId::kMake && id != BuiltinId::kNew) {
    Values results = applyBuiltin(ir_, id, builtinOperands(id, call));
    for (Value& result : results) result.type = syntax_.typeOf(call);
    return results;
  }
  order.startOperands(call);
  if (id == BuiltinId::kMake) return {make(call)};
  Place place = ir_.allocate(elementOf(syntax_.typeOf(call)));
  if (syntax_.typed(call->args[0]).mode != check::Mode::kType) initialize(place, call->args[0]);
  return {{syntax_.typeOf(call), {place.address}}};
}

Values Expressions::builtinOperands(BuiltinId id, const ast::CallExpr* call) {
  order.startOperands(call);
  return id == BuiltinId::kLen ? Values{evaluateBriefly(call->args[0])} : evaluateArguments(call);
}

Value Expressions::append(const ast::CallExpr* call, const Values& operands, const Place* home) {
  const auto* variable = dyn_cast_or_null<Var>(syntax_.objectOf(call->args[0]));
  bool first =
      !call->spread && operands.size() > 1 && variables_.isLocal(variable) && appendedTo_.insert(variable).second;
  return appendTo(ir_, syntax_.typeOf(call), operands, {call->spread, first, home});
}

Value Expressions::make(const ast::CallExpr* call) {
  Value made{syntax_.typeOf(call), {}};
  Value length = call->args.size() > 1 ? evaluateIndex(call->args[1]) : ir_.integer(uint64_t{0});
  if (as<Map>(made.type)) return {made.type, callRuntime(ir_, runtime::mapMake(length), made.type)[0].leaves};

  const Type* item = elementOf(made.type);
  Value size = ir_.integer(ir_.of(item).size);
  if (as<Chan>(made.type))
    return {made.type, callRuntime(ir_, runtime::chanMake(size, ir_.pointer(ir_.unit.layout(item)), length))[0].leaves};

  llvm::Value* capacity = call->args.size() > 2 ? evaluateIndex(call->args[2]).scalar() : length.scalar();
  constexpr uint64_t kMaxAllocation = uint64_t{1} << 48;  // As in Go: the size of the address space.
  uint64_t most = ir_.of(item).size ? kMaxAllocation / ir_.of(item).size : INT64_MAX;
  llvm::Value* absurd = ir_.CreateICmpUGT(capacity, ir_.getInt64(most));
  if (capacity != length.scalar()) absurd = ir_.CreateOr(ir_.CreateICmpUGT(length.scalar(), capacity), absurd);
  panicIf(ir_, absurd, runtime::panicMakeSlice(length, size));
  return {made.type, {ir_.allocateArray(item, capacity), length.scalar(), capacity}};
}

}  // namespace mgo::codegen
