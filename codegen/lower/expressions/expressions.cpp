#include "codegen/lower/expressions/expressions.h"

#include "codegen/lower/values/addresses.h"

namespace mgo::codegen {

using ast::ExprKind;

Expressions::Expressions(Builder& ir, const TypedSyntax& syntax, Variables& variables, LiteralLowering lowerLiteral,
                         PieceLowering lowerPiece)
    : order(syntax, ir.unit.representations, [this](const ast::Expr* expr) { return evaluateEarly(expr); }),
      statics(ir.unit, syntax, [this](const ast::Expr* expr) { return evaluate(expr); }),
      ir_(ir),
      syntax_(syntax),
      variables_(variables),
      lowerLiteral_(std::move(lowerLiteral)),
      lowerPiece_(std::move(lowerPiece)) {}

Values Expressions::evaluateEarly(const ast::Expr* expr) {
  if (const auto* call = dyn_cast<ast::CallExpr>(expr); call && !syntax_.convertedFrom(call)) return this->call(call);
  Value value = evaluate(expr);
  return {isa<ast::TypeAssertExpr>(expr) ? value : ir_.stable(value)};  // Nothing writes to an interface's box.
}

Value Expressions::evaluateWhole(const ast::Expr* expr) {
  order.start(expr);
  return evaluate(expr);
}

// `count` values from as many expressions, or from one that has several.
Values Expressions::evaluateAll(ast::List<ast::Expr> list, size_t count) {
  if (list.size() == 1 && count > 1) return evaluateTuple(list[0]);
  for (const ast::Expr* expr : list) order.start(expr);
  return llvm::map_to_vector<2>(list, [&](const ast::Expr* expr) { return evaluate(expr); });
}

// All the results of a call, or the two of a comma-ok expression.
Values Expressions::evaluateTuple(const ast::Expr* expr) {
  expr = ast::unparen(expr);
  if (order.holds(expr)) return order.take(expr);
  At at(ir_, expr->range.begin);
  if (const auto* call = dyn_cast<ast::CallExpr>(expr)) return this->call(call);
  if (const auto* asserted = dyn_cast<ast::TypeAssertExpr>(expr)) return assertion(asserted, /*commaOk=*/true);
  if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr)) return receive(ir_, evaluateWhole(unary->operand));
  order.startOperands(expr);
  return lookUp(cast<ast::IndexExpr>(expr));
}

// For a value that is used at once and not kept: then string(bytes) needs no copy.
Value Expressions::evaluateBriefly(const ast::Expr* expr) {
  const ast::Expr* operand = syntax_.typed(expr).value || order.holds(expr) ? nullptr : syntax_.convertedFrom(expr);
  if (!operand || !isString(syntax_.typeOf(expr)) || !isBytes(syntax_.typeOf(operand))) return evaluate(expr);
  Value bytes = evaluate(operand);
  ir_.checkRange(Builder::Access::kRead, bytes.data(), bytes.length());
  return {syntax_.typeOf(expr), {bytes.data(), bytes.length()}};
}

Value Expressions::evaluate(const ast::Expr* expr) {
  if (const Constant& value = syntax_.typed(expr).value) return ir_.unit.data.constant(value, syntax_.typeOf(expr));
  expr = ast::unparen(expr);
  if (order.holds(expr)) return order.take(expr)[0];
  const auto* operation = dyn_cast<ast::BinaryExpr>(expr);
  At at(ir_, operation ? operation->opLoc : expr->range.begin);
  switch (expr->kind) {
    case ExprKind::kIdent:
      return named(expr);
    case ExprKind::kCompositeLit:
      return literal(cast<ast::CompositeLit>(expr));
    case ExprKind::kFuncLit:
      return {syntax_.typeOf(expr), {lowerLiteral_(cast<ast::FuncLit>(expr)).closure}};
    case ExprKind::kSelector:
      return syntax_.objectOf(expr) ? named(expr) : select(cast<ast::SelectorExpr>(expr));
    case ExprKind::kIndex:
      if (syntax_.objectOf(expr)) return named(expr);
      if (const ast::IndexExpr* element = syntax_.asMapElement(expr)) return lookUp(element)[0];
      return ir_.load(indexPlace(cast<ast::IndexExpr>(expr)));
    case ExprKind::kSlice:
      return slice(cast<ast::SliceExpr>(expr));
    case ExprKind::kTypeAssert:
      return assertion(cast<ast::TypeAssertExpr>(expr), /*commaOk=*/false)[0];
    case ExprKind::kCall:
      return call(cast<ast::CallExpr>(expr))[0];
    case ExprKind::kStar: {
      Value value = ir_.load(placeOf(expr));
      if (as<Slice>(value.type) &&
          llvm::any_of(syntax_.package.imports, [](auto* other) { return other->path == "unsafe"; }))
        value.leaves.back() = soundCapacity(ir_, value.length(), value.capacity());
      return value;
    }
    case ExprKind::kUnary:
      return unary(cast<ast::UnaryExpr>(expr));
    case ExprKind::kBinary:
      return binary(operation);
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

Value Expressions::named(const ast::Expr* expr) {
  if (llvm::Function* function = statics.functionOf(expr))
    return {syntax_.typeOf(expr), {ir_.unit.functions.asValue(function, as<Signature>(syntax_.typeOf(expr)))}};
  if (const auto* variable = dyn_cast<Var>(syntax_.objectOf(expr))) return ir_.load(variables_.placeOf(variable));
  return {ir_.basic(TypeKind::kUntypedNil), {ir_.nil()}};
}

Value Expressions::select(const ast::SelectorExpr* selector) {
  if (statics.functionOf(selector)) return named(selector);
  Member member = syntax_.member(selector).value();
  if (member.kind == Member::Kind::kField) return ir_.load(placeOf(selector));

  // Go binds the value of a type parameter as it is, and follows pointers to the receiver only at the call.
  bool late = isa<TypeParam>(syntax_.typed(selector->base).type);
  Value receiver = late ? evaluate(selector->base) : receiverFor(ir_, placeOf(selector->base), member);
  if (!late) member.path.clear();
  if (isInterface(receiver.type)) checkNotNil(ir_, receiver.typeWord());
  return {syntax_.typeOf(selector),
          {makeClosure(ir_, ir_.unit.functions.boundMethod(receiver.type, member), {receiver})}};
}

Values Expressions::assertion(const ast::TypeAssertExpr* expr, bool commaOk) {
  Value interface = evaluateWhole(expr->base);
  At at(ir_, expr->type->range.begin);
  return assertType(ir_, interface, syntax_.typeOf(expr->type), commaOk);
}

// Where the expression's value is: its variable if it is addressable, and otherwise a temporary.
Place Expressions::placeOf(const ast::Expr* expr) {
  if (syntax_.typed(expr).value || order.holds(expr)) return ir_.spill(evaluate(expr));
  expr = ast::unparen(expr);
  if (const Object* object = syntax_.objectOf(expr))
    return isa<Var>(object) ? variables_.placeOf(cast<Var>(object)) : ir_.spill(evaluate(expr));

  At at(ir_, expr->range.begin);
  if (const auto* star = dyn_cast<ast::StarExpr>(expr)) return dereference(ir_, evaluate(star->operand));
  if (const auto* index = dyn_cast<ast::IndexExpr>(expr); index && !syntax_.asMapElement(index))
    return indexPlace(index);
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) {
    Member member = syntax_.member(selector).value();
    if (member.kind == Member::Kind::kField) {
      member.path.push_back(member.index);
      if (auto pinned = pinnedPointers_.find(selector); pinned != pinnedPointers_.end()) {
        auto [embedded, steps] = pinned->second;
        pinnedPointers_.erase(pinned);
        return follow(ir_, dereference(ir_, embedded), ArrayRef(member.path).drop_front(steps));
      }
      Place base = placeOf(selector->base);
      At atName(ir_, selector->name->range.begin);
      return follow(ir_, base, member.path);
    }
  }
  return ir_.spill(evaluate(expr));
}

void Expressions::pinOperands(const ast::Expr* target) {
  auto pinBase = [&](const ast::Expr* base) {
    as<Array>(syntax_.typeOf(base)) || as<Struct>(syntax_.typeOf(base)) ? pinOperands(base) : order.hold(base);
  };
  target = ast::unparen(target);
  if (order.holds(target)) return;
  if (const auto* star = dyn_cast<ast::StarExpr>(target)) {
    order.hold(star->operand);
  } else if (const auto* index = dyn_cast<ast::IndexExpr>(target)) {
    pinBase(index->base);
    order.hold(index->indices[0]);
  } else if (const auto* selector = dyn_cast<ast::SelectorExpr>(target); selector && !syntax_.objectOf(selector)) {
    Member member = syntax_.member(selector).value();
    size_t steps = stepsToLastPointer(syntax_.typeOf(selector->base), member).value_or(0);
    if (steps == 0) return pinBase(selector->base);
    Value embedded = ir_.load(follow(ir_, placeOf(selector->base), ArrayRef(member.path).take_front(steps)));
    pinnedPointers_[selector] = {embedded, steps};
  }
}

}  // namespace mgo::codegen
