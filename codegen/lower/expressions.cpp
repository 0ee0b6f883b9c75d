// Expressions in general. This is the second of the two passes that order.h describes.
#include "codegen/lower/addresses.h"
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using ast::ExprKind;
using llvm::cast;
using llvm::dyn_cast;

Values FunctionLowering::evaluateEarly(const ast::Expr* expr) {
  if (const auto* call = dyn_cast<ast::CallExpr>(expr); call && !convertedFrom(call)) return this->call(call);
  Value value = evaluate(expr);
  return {llvm::isa<ast::TypeAssertExpr>(expr) ? value : stable(value)};  // Nothing writes to an interface's box.
}

Value FunctionLowering::evaluateWhole(const ast::Expr* expr) {
  order_.start(expr);
  return evaluate(expr);
}

// `count` values from as many expressions, or from one that has several.
Values FunctionLowering::evaluateAll(ast::List<ast::Expr> list, size_t count) {
  if (list.size() == 1 && count > 1) return evaluateTuple(list[0]);
  for (const ast::Expr* expr : list) order_.start(expr);
  return llvm::map_to_vector<2>(list, [&](const ast::Expr* expr) { return evaluate(expr); });
}

// All the results of a call, or the two of a comma-ok expression.
Values FunctionLowering::evaluateTuple(const ast::Expr* expr) {
  expr = ast::unparen(expr);
  if (order_.holds(expr)) return order_.take(expr);
  At at(*this, expr->range.begin);
  if (const auto* call = dyn_cast<ast::CallExpr>(expr)) return this->call(call);
  if (const auto* assertion = dyn_cast<ast::TypeAssertExpr>(expr)) return assertType(assertion, /*commaOk=*/true);
  if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr)) return receive(evaluateWhole(unary->operand));
  const auto* index = cast<ast::IndexExpr>(expr);
  order_.startOperands(index);
  Value map = evaluate(index->base);
  return lookUp(map, evaluateKey(index));
}

Value FunctionLowering::evaluate(const ast::Expr* expr) {
  if (const Constant& value = typed(expr).value) return package_.constant(value, typeOf(expr));
  expr = ast::unparen(expr);
  if (order_.holds(expr)) return order_.take(expr)[0];
  const auto* binary = dyn_cast<ast::BinaryExpr>(expr);
  At at(*this, binary ? binary->opLoc : expr->range.begin);
  return compute(expr);
}

Value FunctionLowering::compute(const ast::Expr* expr) {
  switch (expr->kind) {
    case ExprKind::kIdent:
      return named(expr);
    case ExprKind::kCompositeLit:
      return literal(cast<ast::CompositeLit>(expr));
    case ExprKind::kFuncLit:
      return {typeOf(expr), {functionLiteral(cast<ast::FuncLit>(expr)).closure}};
    case ExprKind::kSelector:
      return objectOf(expr) ? named(expr) : select(cast<ast::SelectorExpr>(expr));
    case ExprKind::kIndex: {
      if (objectOf(expr)) return named(expr);
      const auto* index = cast<ast::IndexExpr>(expr);
      if (!as<Map>(typeOf(index->base))) return load(indexPlace(index));
      Value map = evaluate(index->base);
      return lookUp(map, evaluateKey(index))[0];
    }
    case ExprKind::kSlice:
      return slice(cast<ast::SliceExpr>(expr));
    case ExprKind::kTypeAssert:
      return assertType(cast<ast::TypeAssertExpr>(expr), /*commaOk=*/false)[0];
    case ExprKind::kCall:
      return call(cast<ast::CallExpr>(expr))[0];
    case ExprKind::kStar: {
      Value value = load(placeOf(expr));
      if (as<Slice>(value.type) && llvm::is_contained(instance_.package.imports, checker_.unsafePackage()))
        value.leaves.back() = soundCapacity(builder, value.length(), value.capacity());
      return value;
    }
    case ExprKind::kUnary:
      return unary(cast<ast::UnaryExpr>(expr));
    case ExprKind::kBinary:
      return binary(cast<ast::BinaryExpr>(expr));
    case ExprKind::kBad:
    case ExprKind::kBasicLit:
    case ExprKind::kKeyValue:
    case ExprKind::kParen:
    case ExprKind::kEllipsis:
    case ExprKind::kArrayType:
    case ExprKind::kSliceType:
    case ExprKind::kStructType:
    case ExprKind::kFuncType:
    case ExprKind::kInterfaceType:
    case ExprKind::kMapType:
    case ExprKind::kChanType:
      break;
  }
  llvm::reportFatalInternalError("an expression has no value to compute");
}

// The function that a name or a method expression stands for, or null for any other expression.
llvm::Function* FunctionLowering::functionOf(const ast::Expr* expr) {
  if (const auto* function = llvm::dyn_cast_or_null<Func>(objectOf(expr))) {
    std::vector<const Type*> typeArgs = info_.instances.lookup(nameIn(expr));
    for (const Type*& argument : typeArgs) argument = concrete(argument);
    return package_.function(function, typeArgs);
  }
  const auto* selector = dyn_cast<ast::SelectorExpr>(ast::unparen(expr));
  if (!selector || objectOf(selector) || typed(selector->base).mode != check::Mode::kType) return nullptr;
  return package_.method(typeOf(selector->base), instance_.member(package_.checker, selector).value());
}

Value FunctionLowering::named(const ast::Expr* expr) {
  if (llvm::Function* function = functionOf(expr))
    return {typeOf(expr), {package_.functionValue(function, as<Signature>(typeOf(expr)))}};
  if (const auto* variable = dyn_cast<Var>(objectOf(expr))) return load(placeOf(variable));
  return {package_.basic(TypeKind::kUntypedNil), {nil()}};
}

Value FunctionLowering::select(const ast::SelectorExpr* selector) {
  if (functionOf(selector)) return named(selector);
  Member member = instance_.member(package_.checker, selector).value();
  if (member.kind == Member::Kind::kField) return load(placeOf(selector));

  // Go binds the value of a type parameter as it is, and follows pointers to the receiver only at the call.
  bool late = llvm::isa<TypeParam>(typed(selector->base).type);
  Value receiver = late ? evaluate(selector->base) : receiverFor(placeOf(selector->base), member);
  if (!late) member.path.clear();
  if (isInterface(receiver.type)) checkNotNil(receiver.typeWord());
  return {typeOf(selector), {makeClosure(package_.boundMethod(receiver.type, member), {receiver})}};
}

// Where the expression's value is: its variable if it is addressable, and otherwise a temporary.
Place FunctionLowering::placeOf(const ast::Expr* expr) {
  if (typed(expr).value || order_.holds(expr)) return spill(evaluate(expr));
  expr = ast::unparen(expr);
  if (const Object* object = objectOf(expr))
    return llvm::isa<Var>(object) ? placeOf(cast<Var>(object)) : spill(evaluate(expr));

  At at(*this, expr->range.begin);
  if (const auto* star = dyn_cast<ast::StarExpr>(expr)) return dereference(evaluate(star->operand));
  if (const auto* index = dyn_cast<ast::IndexExpr>(expr); index && !as<Map>(typeOf(index->base)))
    return indexPlace(index);
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) {
    Member member = instance_.member(package_.checker, selector).value();
    if (member.kind == Member::Kind::kField) {
      member.path.push_back(member.index);
      if (auto pinned = pinnedPointers_.find(selector); pinned != pinnedPointers_.end()) {
        auto [embedded, steps] = pinned->second;
        pinnedPointers_.erase(pinned);
        return follow(dereference(embedded), llvm::ArrayRef(member.path).drop_front(steps));
      }
      Place base = placeOf(selector->base);
      At atName(*this, selector->name->range.begin);
      return follow(base, member.path);
    }
  }
  return spill(evaluate(expr));
}

Place FunctionLowering::follow(Place base, llvm::ArrayRef<unsigned> path) {
  for (unsigned index : path) {
    Place record = as<Pointer>(base.type) ? dereference(load(base)) : base;
    base = field(record, index);
    base.headerData = isHeaderData(record.type, index);
  }
  return base;
}

Values FunctionLowering::receive(const Value& channel, bool wantValue) {
  const Type* type = elementOf(channel.type);
  if (!wantValue || of(type).size == 0) return {zero(type), callRuntime("chanReceive", {channel, pointer(nil())})[0]};
  Place buffer = temporary(type, "received");
  Value open = callRuntime("chanReceive", {channel, pointer(buffer.address)})[0];
  Value value = load(buffer);
  value.borrowed = false;
  return {value, open};
}

}  // namespace mgo::codegen
