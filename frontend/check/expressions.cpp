// The ways into an expression, by what its context will accept, and the simplest kinds of expression.
#include "frontend/check/analyzer.h"

namespace mgo::check {

// Accepts anything: a type, a built-in, any number of values. `elided` is the type for a bare `{...}`.
Operand Analyzer::evaluate(const ast::Expr* expr, const Type* elided) {
  Operand x = dispatch(expr, elided);
  if (x.type->kind == TypeKind::kInvalid || (x.mode != Mode::kType && isInvalid(x.type))) x = {};
  // A type parameter with a broken constraint would get an error for everything done with it.
  if (x.mode != Mode::kType && isa<TypeParam>(x.type) && isInvalid(cast<TypeParam>(x.type)->bound())) x = {};
  if (!checkComplexity(expr, x.type)) x = {};
  if (x.mode == Mode::kType && (x.type->generic || isa<ast::IndexExpr>(expr))) noteMention(expr, {nullptr, x.type});
  x.expr = expr;
  record(x);
  return x;
}

void Analyzer::record(const Operand& x) { info_.types[x.expr] = x; }

Operand Analyzer::dispatch(const ast::Expr* expr, const Type* elided) {
  using Kind = ast::ExprKind;
  switch (expr->kind) {
    case Kind::kBad:
      return {};
    case Kind::kIdent:
      return identifier(cast<ast::Ident>(expr));
    case Kind::kBasicLit:
      return literal(cast<ast::BasicLit>(expr));
    case Kind::kCompositeLit:
      return compositeLiteral(cast<ast::CompositeLit>(expr), elided);
    case Kind::kFuncLit:
      return functionLiteral(cast<ast::FuncLit>(expr));
    case Kind::kParen:
      return complete(evaluate(cast<ast::ParenExpr>(expr)->inner));
    case Kind::kSelector:
      return selector(cast<ast::SelectorExpr>(expr));
    case Kind::kIndex:
      return indexing(cast<ast::IndexExpr>(expr));
    case Kind::kSlice:
      return slicing(cast<ast::SliceExpr>(expr));
    case Kind::kTypeAssert:
      return typeAssertion(cast<ast::TypeAssertExpr>(expr));
    case Kind::kCall:
      return call(cast<ast::CallExpr>(expr));
    case Kind::kStar:
      return star(cast<ast::StarExpr>(expr));
    case Kind::kUnary:
      return unary(cast<ast::UnaryExpr>(expr));
    case Kind::kBinary: {
      const auto* operation = cast<ast::BinaryExpr>(expr);
      Operand left = value(operation->left);
      return binary(expr, operation->op, std::move(left), value(operation->right));
    }
    case Kind::kKeyValue:
    case Kind::kEllipsis:
      return error(expr, diag::kNotAnExpression, expr);
    case Kind::kArrayType:
    case Kind::kSliceType:
    case Kind::kStructType:
    case Kind::kFuncType:
    case Kind::kInterfaceType:
    case Kind::kMapType:
    case Kind::kChanType:
      return {Mode::kType, typeLiteral(expr)};
  }
  llvm_unreachable("every kind is handled");
}

// Exactly one value. If it is a generic function, `target` may tell its type arguments.
Operand Analyzer::value(const ast::Expr* expr, const Type* target) { return complete(single(evaluate(expr)), target); }

Operand Analyzer::single(Operand x) {
  if (x.mode == Mode::kNoValue) return error(x, diag::kNoValue, x.expr);
  if (x.mode == Mode::kBuiltin) return error(x, diag::kBuiltinNotCalled, x.expr);
  if (x.mode == Mode::kType) return error(x, diag::kNotAnExpression, x);
  if (isa<Tuple>(x.type)) return error(x, diag::kMultipleValues, x);
  return x;
}

// Leaves nothing generic.
Operand Analyzer::complete(Operand x, const Type* target) {
  if (x.object && isa<TypeName>(x.object)) return error(x, diag::kUninstantiated, "type", x.expr);
  if (x.object && isa<Func>(x.object)) inferFromTarget(x, target);
  return x;
}

// The results of a call, or else the one value.
Operands Analyzer::spread(Operand x) {
  if (x.mode != Mode::kValue || !isa<Tuple>(x.type)) return {single(std::move(x))};
  Operands values;
  for (const Type* type : cast<Tuple>(x.type)->elements) {
    values.emplace_back(isInvalid(type) ? Operand() : Operand(Mode::kValue, type)).expr = x.expr;
  }
  return values;
}

// For what is left after an error: it may have errors of its own, and its variables count as used.
void Analyzer::evaluateAll(Exprs exprs) {
  for (const ast::Expr* expr : exprs) {
    if (expr && !isBlank(expr)) evaluate(expr, &kInvalidType);
  }
}

Operand Analyzer::literal(const ast::BasicLit* literal) {
  constexpr size_t kLongestNumber = 10'000;
  // In the order of LitKind.
  constexpr std::array kTypes = {TypeKind::kUntypedInt, TypeKind::kUntypedFloat, TypeKind::kUntypedComplex,
                                 TypeKind::kUntypedRune, TypeKind::kUntypedString};
  const Type* type = basic(kTypes[static_cast<size_t>(literal->literal)]);
  StringRef text = literal->text;
  if (literal->literal < ast::LitKind::kRune) {
    if (text.size() > kLongestNumber) return error(literal, diag::kConstantTooLarge);
    bool hexFloat = literal->literal != ast::LitKind::kInt && text.starts_with_insensitive("0x");
    if (hexFloat || text.contains('_') || text.starts_with_insensitive("0b") || text.starts_with_insensitive("0o")) {
      requireVersion(literal, 13, "this form of number");
    }
  }
  Constant constant = Constant::ofLiteral(*literal);
  if (!constant) return error(literal, diag::kConstantTooLarge);
  return folded(literal, type, std::move(constant));
}

Operand Analyzer::star(const ast::StarExpr* expr) {
  Operand x = complete(evaluate(expr->operand));
  if (x.mode == Mode::kType) {
    later([this, expr, type = x.type] { checkNotConstraint(expr->operand, type); });
    return {Mode::kType, types_.pointerTo(x.type)};
  }
  if (x = single(x); !x) return {};
  const auto* pointer = commonAs<Pointer>(x.type);
  if (!pointer) return error(x, diag::kCannotIndirect, x);
  return {Mode::kVariable, pointer->element};
}

bool Analyzer::requireInterface(const Operand& x, StringRef construct) {
  if (!x || isInterface(x.type)) return static_cast<bool>(x);
  if (isa<TypeParam>(x.type)) return error(x, diag::kAssertionOnTypeParam, construct, x, x.expr);
  return error(x, diag::kNotAnInterface, x);
}

Operand Analyzer::typeAssertion(const ast::TypeAssertExpr* expr) {
  Operand x = value(expr->base);
  if (!expr->type) return error(expr, diag::kTypeGuardOutsideSwitch);
  const Type* type = valueType(expr->type);
  if (!requireInterface(x, "assertion")) return {};
  if (!canHold(x.type, type)) {
    const auto* interface = cast<Interface>(x.type->underlying());
    error(expr, diag::kImpossibleAssertion, expr, type, x.type, whyNotImplemented(type, interface));
    noteMethod(type, interface);
  }
  return {Mode::kCommaOk, type};
}

}  // namespace mgo::check
