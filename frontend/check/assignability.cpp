// Whether a value may be used as a type, and how an untyped value comes to have one.
#include "frontend/check/analyzer.h"

namespace mgo::check {

namespace {

bool hasName(const Type* type) { return isa<Named, TypeParam>(type) || isBasic(type); }

}  // namespace

bool hasNil(const Type* type) {
  return allPossible(type, [](const Type* possible) {
    const Type* under = possible->underlying();
    return isa<Pointer, Slice, Map, Chan, Signature, Interface>(under) || under->kind == TypeKind::kUnsafePointer;
  });
}

Fit Analyzer::fit(const Operand& x, const Type* target) {
  if (x.isNil()) return hasNil(target) ? Fit::kFits : Fit::kMismatch;
  if (isInterface(target)) {
    return cast<Interface>(target->underlying())->methods().empty() ? fit(x, types_.defaultType(x.type))
                                                                    : Fit::kMismatch;
  }
  Fit result = Fit::kMismatch;
  allPossible(target, [&](const Type* type) {
    if (isNumeric(x.type) ? !isNumeric(type) : (isString(x.type) ? !isString(type) : !isBoolean(type))) {
      result = Fit::kMismatch;
    } else if (!x.isConstant() || x.value.representedAs(type->underlying()->kind)) {
      result = Fit::kFits;
    } else {
      bool whole = isInteger(type) ? x.value.isInteger() : isComplex(type) || x.value.isReal();
      result = whole ? Fit::kOverflows : Fit::kTruncated;
    }
    return result == Fit::kFits;
  });
  return result;
}

// Gives an untyped operand the type, if it fits. Nil stays untyped.
Fit Analyzer::adopt(Operand& x, const Type* target) {
  if (!isUntyped(x.type)) return Fit::kFits;
  Fit result = fit(x, target);
  if (result != Fit::kFits || x.isNil()) return result;
  x.type = isInterface(target) ? types_.defaultType(x.type) : target;
  if (isa<TypeParam>(target)) {
    x.mode = Mode::kValue;
  } else if (x.isConstant()) {
    x.value = x.value.representedAs(x.type->underlying()->kind);
  }
  settle(x.expr, x.type);
  return result;
}

bool Analyzer::adoptOrReport(Operand& x, const Type* target) {
  Fit result = adopt(x, target);
  if (result == Fit::kFits) return true;
  if (result == Fit::kMismatch) return error(x, diag::kCannotConvert, x, target, "");
  if (isInterface(target)) target = types_.defaultType(x.type);
  return error(x, result == Fit::kOverflows ? diag::kOverflows : diag::kTruncated, x, target);
}

// Records the final type of an untyped expression, and passes it down to the operands that shared its
// lack of one. In `var x int8 = 1<<n + 300`, that is how 1 becomes an int8, and 300 an error.
void Analyzer::settle(const ast::Expr* expr, const Type* type) {
  auto recorded = info_.types.find(expr);
  if (recorded == info_.types.end()) return;
  Typed& typed = recorded->second;
  if (!isUntyped(typed.type) || typed.type->kind == TypeKind::kUntypedNil) return;
  if (typed.value) {
    Operand x(typed.mode, typed.type, typed.value);
    x.expr = expr;
    Constant held = isa<TypeParam>(type) ? x.value : x.value.representedAs(type->underlying()->kind);
    if (!held || (isa<TypeParam>(type) && fit(x, type) != Fit::kFits)) {
      adoptOrReport(x, type);
    } else {
      typed = {isa<TypeParam>(type) ? Mode::kValue : Mode::kConstant, type, std::move(held)};
    }
    return;
  }
  typed.type = type;
  if (const auto* paren = dyn_cast<ast::ParenExpr>(expr)) return settle(paren->inner, type);
  if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr)) return settle(unary->operand, type);
  const auto* binary = dyn_cast<ast::BinaryExpr>(expr);
  if (!binary) return;
  if ((binary->op == ast::Op::kShl || binary->op == ast::Op::kShr) && !allPossible(type, isInteger)) {
    error(binary->left, diag::kShiftedNotInteger, text(diag::kOfType, binary->left, type));
  } else if (binary->op < ast::Op::kEq) {
    settle(binary->left, type);
    settle(binary->right, type);  // A shift's count has its type already.
  }
}

bool Analyzer::isAssignable(const Type* from, const Type* to) {
  if (from == to || isFlawed(from) || isFlawed(to)) return true;
  if (isUntyped(from) || isUntyped(to)) return false;
  if (const auto* interface = dyn_cast<Interface>(to->underlying())) return types_.implements(from, interface);
  if (hasName(from) && hasName(to)) return false;
  if (isa<TypeParam>(to)) return allPossible(to, [&](const Type* type) { return isAssignable(from, type); });
  if (isa<TypeParam>(from)) return allPossible(from, [&](const Type* type) { return isAssignable(type, to); });
  const auto* source = dyn_cast<Chan>(from->underlying());
  const auto* sink = dyn_cast<Chan>(to->underlying());
  if (source && sink && source->dir == ast::ChanDir::kBoth) return source->element == sink->element;
  return from->underlying() == to->underlying();
}

// A null target stands for a place that takes the value's own type, or its default type.
bool Analyzer::assign(Operand& x, const Type* target, const Purpose& purpose) {
  if (!x || (target && isInvalid(target))) return false;
  if (!target && x.isNil()) return error(x, diag::kUntypedNil, purpose);
  if (!target) target = types_.defaultType(x.type);
  bool assignable = isUntyped(x.type) ? adopt(x, target) == Fit::kFits : isAssignable(x.type, target);
  return assignable || static_cast<bool>(reportUnassignable(x, target, purpose));
}

Failure Analyzer::reportUnassignable(const Operand& x, const Type* target, const Purpose& purpose) {
  if (isa<TypeParam>(target) && isInvalid(cast<TypeParam>(target)->bound())) return {};
  const Type* type = types_.defaultType(x.type);
  const auto* interface = dyn_cast<Interface>(target->underlying());
  const auto* own = dyn_cast<Interface>(type->underlying());
  const auto* pointer = dyn_cast<Pointer>(target);
  Fit result = isUntyped(x.type) ? fit(x, target) : Fit::kMismatch;
  std::string reason;
  if (result != Fit::kMismatch) {
    reason = result == Fit::kOverflows ? " (overflows)" : " (truncated)";
    if (interface) target = type;
  } else if (interface) {
    reason = text(diag::kDoesNotImplement, type, target, whyNotImplemented(type, interface));
  } else if (pointer && isInterface(pointer->element)) {
    reason = ": " + text(diag::kPointerToAbstract, target, "interface");
  } else if (own && types_.implements(target, own)) {
    reason = text(diag::kNeedAssertion);
  }
  error(x, diag::kCannotUse, x, target, purpose, reason);
  noteMethod(type, interface);
  return {};
}

}  // namespace mgo::check
