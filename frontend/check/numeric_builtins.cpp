// complex, real, imag, min and max: the built-ins that fold, and keep their arguments untyped.
#include "frontend/check/analyzer.h"

namespace mgo::check {

Operand Analyzer::builtinComplex(const ast::CallExpr* call, Operand real, Operand imag) {
  if (!matchTypes(real, call, real, imag)) return {};
  bool constant = real.isConstant() && imag.isConstant();
  if (constant && isUntyped(real.type) && real.value.isReal() && imag.value.isReal()) {
    return {Mode::kConstant, basic(TypeKind::kUntypedComplex), Constant::ofComplex(real.value, imag.value)};
  }
  if (real.type != imag.type) return error(real, diag::kMismatchedTypes, call, real.type, imag.type);
  TypeKind kind = real.type->underlying()->kind;
  if (kind != TypeKind::kFloat32 && kind != TypeKind::kFloat64) {
    return error(real, diag::kExpectedArgument, real, "floating-point");
  }
  const Type* type = basic(kind == TypeKind::kFloat32 ? TypeKind::kComplex64 : TypeKind::kComplex128);
  if (!constant) return {Mode::kValue, type};
  return {Mode::kConstant, type, Constant::ofComplex(real.value, imag.value)};
}

Operand Analyzer::builtinPart(const Builtin* builtin, Operand x) {
  TypeKind kind = TypeKind::kUntypedFloat;
  if (x.type->underlying()->kind == TypeKind::kComplex64) {
    kind = TypeKind::kFloat32;
  } else if (x.type->underlying()->kind == TypeKind::kComplex128) {
    kind = TypeKind::kFloat64;
  } else if (!isUntyped(x.type) || !x.value.isNumber()) {
    return error(x, diag::kExpectedArgument, x, "complex");
  }
  if (!x.isConstant()) return {Mode::kValue, basic(kind)};
  return {Mode::kConstant, basic(kind), builtin->id == BuiltinId::kReal ? x.value.real() : x.value.imag()};
}

Operand Analyzer::builtinMinMax(const Builtin* builtin, Operands& args) {
  Operand best = args.front();
  for (Operand& arg : args) {
    if (!allPossible(arg.type, isOrdered)) return error(arg, diag::kCannotOrder, arg);
    if (!matchTypes(arg, arg, best, arg)) return {};
    if (best.type != arg.type) return error(arg, diag::kMismatchedTypes, arg.expr, best.type, arg.type);
    ast::Op better = builtin->id == BuiltinId::kMin ? ast::Op::kLt : ast::Op::kGt;
    if (best.isConstant() && (!arg.isConstant() || Constant::compare(better, arg.value, best.value))) best = arg;
  }
  if (best.isConstant()) return {Mode::kConstant, best.type, best.value};
  const Type* type = types_.defaultType(best.type);
  for (const Operand& arg : args) settle(arg.expr, type);
  return {Mode::kValue, type};
}

}  // namespace mgo::check
