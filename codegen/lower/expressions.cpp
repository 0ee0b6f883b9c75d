// Expressions in general, and the order in which their parts are evaluated.
//
// The specification orders only calls, receives and logical operators. Go's compiler does those
// first and reads variables afterwards, so in `x + f()` it sees what f did to x, and programs
// come to rely on that. So a statement makes two passes: evaluateCallsIn does the ordered parts
// and keeps their values, and evaluate does the rest.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using ast::ExprKind;
using llvm::cast;
using llvm::dyn_cast;

bool FunctionLowering::isOrdered(const ast::Expr* expr) {
  if (llvm::isa<ast::CompositeLit>(expr) && as<Map>(typeOf(expr))) {
    // A map literal is a row of assignments, each with its own two passes.
    bool calls = false;
    auto findCall = [&](const ast::Expr* part) { return !(calls |= llvm::isa<ast::CallExpr>(part)); };
    ast::walk(expr, {findCall, nullptr});
    return calls;
  }
  if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr)) return unary->op == ast::Op::kReceive;
  if (const auto* binary = dyn_cast<ast::BinaryExpr>(expr))
    return binary->op == ast::Op::kLogicalAnd || binary->op == ast::Op::kLogicalOr;
  if (const auto* call = dyn_cast<ast::CallExpr>(expr)) return !convertedFrom(call);
  return llvm::isa<ast::SliceExpr, ast::TypeAssertExpr>(expr);
}

void FunctionLowering::evaluateCallsIn(const ast::Expr* root) {
  if (!root) return;
  auto visit = [&](const ast::Expr* expr) {
    auto known = info_.types.find(expr);
    if (known == info_.types.end()) return true;
    if (known->second.value || known->second.mode == check::Mode::kType || llvm::isa<ast::FuncLit>(expr)) return false;
    if (evaluated_.contains(expr)) return false;
    if (!isOrdered(expr)) return true;
    Values values;
    if (const auto* call = dyn_cast<ast::CallExpr>(expr))
      values = this->call(call);
    else
      values = {evaluate(expr)};
    evaluated_[expr] = std::move(values);
    return false;
  };
  ast::walk(root, {visit, nullptr});
}

Value FunctionLowering::evaluateWhole(const ast::Expr* expr) {
  evaluateCallsIn(expr);
  return evaluate(expr);
}

// `count` values from as many expressions, or from one that has several.
Values FunctionLowering::evaluateAll(ast::List<ast::Expr> list, size_t count) {
  if (list.size() == 1 && count > 1) return evaluateTuple(list[0]);
  for (const ast::Expr* expr : list) evaluateCallsIn(expr);
  return llvm::map_to_vector<2>(list, [&](const ast::Expr* expr) { return evaluate(expr); });
}

// All the results of a call, or the two of a comma-ok expression.
Values FunctionLowering::evaluateTuple(const ast::Expr* expr) {
  expr = ast::unparen(expr);
  if (auto early = evaluated_.find(expr); early != evaluated_.end()) {
    Values values = std::move(early->second);
    evaluated_.erase(early);
    return values;
  }
  At at(*this, expr->range.begin);
  if (const auto* call = dyn_cast<ast::CallExpr>(expr)) return this->call(call);
  if (const auto* assertion = dyn_cast<ast::TypeAssertExpr>(expr)) return assertType(assertion, /*commaOk=*/true);
  if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr)) return receive(evaluateWhole(unary->operand));
  const auto* index = cast<ast::IndexExpr>(expr);
  evaluateCallsIn(index);
  Value map = evaluate(index->base);
  return lookUp(map, evaluateKey(index));
}

Value FunctionLowering::evaluate(const ast::Expr* expr) {
  if (const Constant& value = typed(expr).value) return package_.constant(value, typeOf(expr));
  expr = ast::unparen(expr);
  if (evaluated_.contains(expr)) return evaluateTuple(expr)[0];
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
    case ExprKind::kStar:
      return load(placeOf(expr));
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

// The name in `x`, `pkg.X` or `f[T]`, if the expression has one of those forms.
static const ast::Ident* nameIn(const ast::Expr* expr, const check::Info& info) {
  expr = ast::unparen(expr);
  if (const auto* index = dyn_cast<ast::IndexExpr>(expr)) {
    const ast::Ident* name = nameIn(index->base, info);
    return name && llvm::isa_and_nonnull<Func>(info.uses.lookup(name)) ? name : nullptr;
  }
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) {
    const auto* base = dyn_cast<ast::Ident>(selector->base);
    return base && llvm::isa_and_nonnull<PackageName>(info.uses.lookup(base)) ? selector->name : nullptr;
  }
  return dyn_cast<ast::Ident>(expr);
}

const Object* FunctionLowering::objectOf(const ast::Expr* expr) {
  const ast::Ident* name = nameIn(expr, info_);
  return name ? info_.uses.lookup(name) : nullptr;
}

// The function that a name or a method expression stands for, or null for any other expression.
llvm::Function* FunctionLowering::functionOf(const ast::Expr* expr) {
  if (const auto* function = llvm::dyn_cast_or_null<Func>(objectOf(expr))) {
    std::vector<const Type*> typeArgs = info_.instances.lookup(nameIn(expr, info_));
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

  Value receiver = receiverFor(placeOf(selector->base), member);
  if (member.kind == Member::Kind::kInterfaceMethod) checkNotNil(receiver.typeWord());
  return {typeOf(selector), {makeClosure(package_.boundMethod(receiver.type, member), {receiver})}};
}

// Where the expression's value is: its variable if it is addressable, and otherwise a temporary.
Place FunctionLowering::placeOf(const ast::Expr* expr) {
  if (typed(expr).value || evaluated_.contains(ast::unparen(expr))) return spill(evaluate(expr));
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
  for (unsigned index : path) base = field(as<Pointer>(base.type) ? dereference(load(base)) : base, index);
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
