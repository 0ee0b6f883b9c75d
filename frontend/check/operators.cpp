// Unary and binary operators, and the folding of constants.
#include "frontend/check/analyzer.h"

namespace mgo::check {

using ast::Op;

namespace {

bool isComparison(Op op) { return op >= Op::kEq && op <= Op::kGe; }

bool isDefinedOn(Op op, const Type* type) {
  switch (op) {
    case Op::kAdd:
      return isNumeric(type) || isString(type);
    case Op::kSub:
    case Op::kMul:
    case Op::kQuo:
      return isNumeric(type);
    case Op::kNot:
    case Op::kLogicalAnd:
    case Op::kLogicalOr:
      return isBoolean(type);
    default:
      return isInteger(type);
  }
}

}  // namespace

// The result of a constant operation, which must fit its type.
Operand Analyzer::folded(Where where, const Type* type, Constant value) {
  if (value.isString() && value.stringSize() > Constant::kMaxStringBytes) return error(where, diag::kConstantTooLarge);
  if (!value.isNumber()) return {Mode::kConstant, type, std::move(value)};
  int64_t limit = isUntyped(type) && isInteger(type) ? Constant::kMaxIntegerBits : Constant::kMaxExponent;
  if (value.magnitude() > limit) return error(where, diag::kConstantTooLarge);
  if (value.magnitude() < -Constant::kMaxExponent) value = Constant::ofInt(0);
  Constant held = value.representedAs(type->underlying()->kind);
  if (!held) return error(where, diag::kResultOverflows, where, value.toString(), type);
  return {Mode::kConstant, type, std::move(held)};
}

Operand Analyzer::unary(const ast::UnaryExpr* expr) {
  if (expr->op == Op::kTilde) {
    evaluateAll(expr->operand);
    return error(expr, diag::kTildeOutsideConstraint);
  }
  Operand x = value(expr->operand);
  if (!x) return {};
  if (expr->op == Op::kAddress) return addressOf(x);
  if (expr->op == Op::kReceive) return receive(x);
  if (!allPossible(x.type, [&](const Type* type) { return isDefinedOn(expr->op, type) && !isString(type); })) {
    return error(x, diag::kOperatorNotDefined, ast::spelling(expr->op), x);
  }
  if (!x.isConstant()) return {Mode::kValue, x.type};
  if (expr->op == Op::kNot) return folded(expr, x.type, Constant::ofBool(!x.value.asBool()));
  if (expr->op != Op::kXor) return folded(expr, x.type, expr->op == Op::kSub ? x.value.negated() : x.value);
  // ^x is -1 - x, where an unsigned type has its largest value in place of -1.
  Constant ones = Constant::ofInt(-1);
  if (isUnsigned(x.type)) {
    Constant range =
        Constant::arithmetic(Op::kShl, Constant::ofInt(1), Constant::ofInt(8 * types_.sizeOf(x.type)), true);
    ones = Constant::arithmetic(Op::kAdd, range, ones, true);
  }
  return folded(expr, x.type, Constant::arithmetic(Op::kSub, ones, x.value, true));
}

Operand Analyzer::addressOf(const Operand& x) {
  if (x.mode != Mode::kVariable && !isa<ast::CompositeLit>(ast::unparen(x.expr))) {
    return error(x, diag::kCannotTakeAddress, x);
  }
  return {Mode::kValue, types_.pointerTo(x.type)};
}

Operand Analyzer::receive(const Operand& x) {
  ++here_.effects;
  return {Mode::kCommaOk, channelElement(x, ast::ChanDir::kReceive, x)};
}

const Type* Analyzer::channelElement(const Operand& x, ast::ChanDir dir, Where where) {
  StringRef verb = dir == ast::ChanDir::kSend ? "send to" : "receive from";
  const auto* channel = commonAs<Chan>(x.type);
  if (!channel) return error(where, diag::kWrongChannel, verb, "non-channel", x);
  if (channel->dir == dir || channel->dir == ast::ChanDir::kBoth) return channel->element;
  return error(where, diag::kWrongChannel, verb,
               dir == ast::ChanDir::kSend ? "receive-only channel" : "send-only channel", x);
}

// Gives an untyped operand the other's type. Two types that still differ are for the caller to judge.
bool Analyzer::matchTypes(Where blame, Where where, Operand& x, Operand& y) {
  if (isUntyped(x.type) && isUntyped(y.type)) {
    if (isNumeric(x.type) && isNumeric(y.type)) x.type = y.type = x.type->kind > y.type->kind ? x.type : y.type;
    return true;
  }
  Operand& untyped = isUntyped(x.type) ? x : y;
  const Type* target = isUntyped(x.type) ? y.type : x.type;
  if (!isUntyped(untyped.type)) return true;
  if (fit(untyped, target) == Fit::kMismatch) return error(blame, diag::kMismatchedTypes, where, x.type, y.type);
  return adoptOrReport(untyped, target);
}

Operand Analyzer::binary(Where where, Op op, Operand x, Operand y) {
  if (!x || !y) return {};
  if (op == Op::kShl || op == Op::kShr) return shift(where, op, std::move(x), std::move(y));
  if (isComparison(op)) return comparison(where, op, std::move(x), std::move(y));
  if (!matchTypes(where, where, x, y)) return {};
  if (x.type != y.type) return error(where, diag::kMismatchedTypes, where, x.type, y.type);
  if (!allPossible(x.type, [op](const Type* type) { return isDefinedOn(op, type); })) {
    return error(x, diag::kOperatorNotDefined, ast::spelling(op), x);
  }
  bool integers = allPossible(x.type, isInteger);
  if ((op == Op::kQuo || op == Op::kRem) && y.value.isZero() && (x.isConstant() || integers)) {
    return error(y, diag::kDivisionByZero);
  }
  if (!x.isConstant() || !y.isConstant()) return {Mode::kValue, x.type};
  return folded(where, x.type, Constant::arithmetic(op, x.value, y.value, integers));
}

Operand Analyzer::shift(Where where, Op op, Operand x, Operand y) {
  constexpr int64_t kLongestShift = 1074;  // Enough to write the smallest float64 as 1.0 / (1 << n).
  bool untypedConstant = x.isConstant() && isUntyped(x.type);
  if (!allPossible(x.type, isInteger) && !(untypedConstant && x.value.isInteger())) {
    return error(x, diag::kShiftedNotInteger, x);
  }
  if (y.isConstant() && y.value.isInteger() && y.value.sign() < 0) return error(y, diag::kNegativeShift, y);
  if (y.isConstant() && y.value.isInteger() && !isInteger(y.type) && (isUntyped(y.type) || x.isConstant())) {
    // Go's compiler shifts a constant by any whole constant, even one of a floating-point type.
    y.type = basic(TypeKind::kUntypedInt);
    record(y);
  }
  if (!adoptOrReport(y, basic(TypeKind::kUint))) return {};
  if (!allPossible(y.type, isInteger)) return error(y, diag::kShiftCountNotInteger, y);
  if (!allPossible(y.type, isUnsigned) && !y.isConstant()) requireVersion(y, 13, "signed shift count");
  // An untyped x stays so: it will take the type that the whole shift is given. See settle().
  if (!x.isConstant() || !y.isConstant()) return {Mode::kValue, x.type};
  std::optional<int64_t> count = y.value.toInt64();
  Constant shifted = x.value.representedAs(TypeKind::kUntypedInt);
  if (!count || *count > kLongestShift) return error(y, diag::kShiftTooLong, y);
  if (!shifted) return error(x, diag::kConstantTooLarge);
  const Type* type = isInteger(x.type) ? x.type : basic(TypeKind::kUntypedInt);
  return folded(where, type, Constant::arithmetic(op, shifted, y.value, true));
}

Operand Analyzer::comparison(Where where, Op op, Operand x, Operand y) {
  if (!matchTypes(y, where, x, y)) return {};
  bool withNil = x.isNil() != y.isNil() && hasNil(x.isNil() ? y.type : x.type);
  if (!withNil && !isAssignable(x.type, y.type) && !isAssignable(y.type, x.type)) {
    return error(y, diag::kMismatchedTypes, where, x.type, y.type);
  }
  if (std::optional<std::string> reason = whyIncomparable(op, x, y)) {
    return error(whyIncomparable(op, x, x) ? x : y, diag::kInvalidOperation, where, *reason);
  }
  const Type* result = basic(TypeKind::kUntypedBool);
  if (x.isConstant() && y.isConstant()) {
    return {Mode::kConstant, result, Constant::ofBool(Constant::compare(op, x.value, y.value))};
  }
  // Nothing around a comparison can give its operands a type.
  settle(x.expr, types_.defaultType(x.type));
  settle(y.expr, types_.defaultType(y.type));
  return {Mode::kValue, result};
}

std::optional<std::string> Analyzer::whyIncomparable(Op op, const Operand& x, const Operand& y) {
  bool equality = op == Op::kEq || op == Op::kNe;
  if (equality && x.isNil() != y.isNil()) return std::nullopt;
  for (const Type* type : {x.type, y.type}) {
    if (equality ? types_.isComparable(type) : allPossible(type, isOrdered)) continue;
    const Type* under = type->underlying();
    if (isa<TypeParam>(type)) {
      return equality ? text(diag::kIncomparableTypeSet) : text(diag::kUnorderedTypeParam, type, ast::spelling(op));
    }
    if (!equality || x.isNil()) return text(diag::kNotDefinedOn, ast::spelling(op), type);
    if (hasNil(type))
      return text(diag::kOnlyComparableToNil, isa<Slice>(under) ? "slice" : (isa<Map>(under) ? "map" : "func"));
    const Type* culprit = nullptr;
    forEachPart(under, [&](const Type* part) { culprit = culprit || types_.isComparable(part) ? culprit : part; });
    return text(diag::kIncomparablePart, isa<Struct>(under) ? "struct" : "array", culprit);
  }
  return std::nullopt;
}

}  // namespace mgo::check
