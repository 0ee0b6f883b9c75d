// `T(x)`.
#include "frontend/check/analyzer.h"
#include "frontend/types/unifier.h"
#include "llvm/Support/ConvertUTF.h"

namespace mgo::check {

namespace {

bool isBytesOrRunes(const Type* type) { return isSliceOf(type, TypeKind::kUint8) || isSliceOf(type, TypeKind::kInt32); }
bool isRealNumber(const Type* type) { return isInteger(type) || isFloat(type); }
bool holdsConstants(const Type* type) { return isBasic(type) && !hasNil(type); }

bool convertsToUnsafe(const Type* type, const Type* other) {
  return other->kind == TypeKind::kUnsafePointer && (isa<Pointer>(type) || type->kind == TypeKind::kUintptr);
}

Constant encodedRune(const Constant& code) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
  char* end = bytes.data();
  int64_t point = code.toInt64().value_or(-1);
  if (point < 0 || point > 0x10FFFF || !llvm::ConvertCodePointToUTF8(point, end)) {
    return Constant::ofString("\uFFFD");
  }
  return Constant::ofString({bytes.data(), end});
}

// The constant as a value of a basic type, or no constant.
Constant convertedConstant(const Operand& x, const Type* type) {
  return isInteger(x.type) && isString(type) ? encodedRune(x.value) : x.value.representedAs(type->underlying()->kind);
}

}  // namespace

bool isSliceOf(const Type* type, TypeKind element) {
  const auto* slice = dyn_cast<Slice>(type->underlying());
  return slice && slice->element->underlying()->kind == element;
}

Operand Analyzer::conversion(const ast::CallExpr* call, const Type* target) {
  if (call->args.size() != 1 || call->spread) {
    evaluateAll(call->args);
    if (call->args.size() == 1) return error(call->args.front(), diag::kSpreadInConversion, target);
    if (call->args.empty()) return error(call, diag::kConversionArgumentCount, "missing argument", target);
    return error(call->args.back(), diag::kConversionArgumentCount, "too many arguments", target);
  }
  Operand x = value(call->args.front());
  if (!x || isInvalid(target)) return {};
  if (isa<TypeParam>(target) && isInvalid(cast<TypeParam>(target)->bound())) return {};
  checkNotConstraint(call->callee, target);
  if (x.isConstant() && llvm::any_of(possibleTypes(target), holdsConstants)) return constantConversion(x, target);
  if (x.isNil()) return hasNil(target) ? Operand(Mode::kValue, target) : reportUnconvertible(x, target);

  // An untyped shift takes the target's type, so that uint64(1 << n) is computed in 64 bits.
  const Type* own = types_.defaultType(x.type);
  bool adopts = isUntyped(x.type) && !x.isConstant() && !isInterface(target) &&
                (fit(x, target) == Fit::kFits || (llvm::any_of(possibleTypes(target), isString) && isInteger(own)));
  if (!adopts && !isConvertible(own, target)) return reportUnconvertible(x, target);
  if (adopts) {
    settle(x.expr, target);
  } else if (!adoptOrReport(x, own)) {
    return {};
  }
  if (isa<Slice>(x.type->underlying()) && isa<Array>(arrayBehind(target))) {
    bool whole = isa<Array>(target->underlying());
    requireVersion(x, whole ? 20 : 17, whole ? "conversion of slice to array" : "conversion of slice to array pointer");
  }
  return {Mode::kValue, target};
}

Operand Analyzer::constantConversion(Operand x, const Type* target) {
  if (!isa<TypeParam>(target)) {
    Constant converted = convertedConstant(x, target);
    return converted ? Operand(Mode::kConstant, target, converted) : reportUnconvertible(x, target);
  }
  auto accepts = [&](const Type* type) {
    return holdsConstants(type) ? static_cast<bool>(convertedConstant(x, type))
                                : isConvertible(types_.defaultType(x.type), type);
  };
  if (!allPossible(target, accepts)) return reportUnconvertible(x, target);
  if (adopt(x, target) != Fit::kFits && !adoptOrReport(x, types_.defaultType(x.type))) return {};
  return {Mode::kValue, target};
}

bool Analyzer::isConvertible(const Type* from, const Type* to) {
  if (isAssignable(from, to)) return true;
  if (isa<TypeParam>(from)) return allPossible(from, [&](const Type* type) { return isConvertible(type, to); });
  if (isa<TypeParam>(to)) return allPossible(to, [&](const Type* type) { return isConvertible(from, type); });
  if (isa<Pointer>(from) && isa<Pointer>(to)) {
    return identicalIgnoringTags(cast<Pointer>(from)->element->underlying(), cast<Pointer>(to)->element->underlying());
  }
  from = from->underlying();
  to = to->underlying();
  if (identicalIgnoringTags(from, to)) return true;
  if ((isRealNumber(from) && isRealNumber(to)) || (isComplex(from) && isComplex(to))) return true;
  if (isString(to)) return isInteger(from) || isBytesOrRunes(from);
  if (isString(from)) return isBytesOrRunes(to);
  if (convertsToUnsafe(from, to) || convertsToUnsafe(to, from)) return true;
  const auto* array = dyn_cast<Array>(arrayBehind(to));
  return array && isa<Slice>(from) && cast<Slice>(from)->element == array->element;
}

Failure Analyzer::reportUnconvertible(const Operand& x, const Type* target) {
  const auto* interface = dyn_cast<Interface>(target->underlying());
  const auto* own = dyn_cast<Interface>(x.type->underlying());
  std::string reason;
  if (x.isConstant() && isNumeric(x.type) && isNumeric(target)) {
    if (isInteger(x.type) && isInteger(target))
      return error(x, diag::kOverflows, "constant " + x.value.toString(), target);
    reason = fit(x, target) == Fit::kOverflows ? " (overflows)" : " (truncated)";
  } else if (interface) {
    const Type* type = types_.defaultType(x.type);
    reason = text(diag::kDoesNotImplement, type, target, whyNotImplemented(type, interface));
  } else if (own && types_.implements(target, own)) {
    reason = text(diag::kNeedAssertion);
  }
  error(x, diag::kCannotConvert, x, target, reason);
  noteMethod(x.type, interface);
  return {};
}

}  // namespace mgo::check
