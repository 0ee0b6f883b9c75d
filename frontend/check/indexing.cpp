// `x[i]` and `x[i:j:k]`.
#include "frontend/check/analyzer.h"

namespace mgo::check {

namespace {

// What indexing a value of one type gives.
struct Indexed {
  const Type* element = nullptr;  // Null if it cannot be indexed.
  const Type* key = nullptr;      // Of a map.
  Mode mode = Mode::kVariable;
  std::optional<int64_t> length = std::nullopt;
};

Indexed indexedAs(TypeContext& types, const Operand& x, const Type* type) {
  if (isString(type)) {
    return {.element = types.basic(TypeKind::kUint8),
            .mode = Mode::kValue,
            .length = x.isConstant() ? std::optional(x.value.stringSize()) : std::nullopt};
  }
  if (const auto* array = dyn_cast<Array>(arrayBehind(type))) {
    bool addressable = x.mode == Mode::kVariable || isa<Pointer>(type->underlying());
    return {.element = array->element, .mode = addressable ? Mode::kVariable : Mode::kValue, .length = array->length};
  }
  if (const auto* slice = dyn_cast<Slice>(type->underlying())) return {.element = slice->element};
  if (const auto* map = dyn_cast<Map>(type->underlying())) return {map->value, map->key, Mode::kMapIndex};
  return {};
}

}  // namespace

const Type* arrayBehind(const Type* type) {
  const auto* pointer = dyn_cast<Pointer>(type->underlying());
  return pointer && isa<Array>(pointer->element->underlying()) ? pointer->element->underlying() : type->underlying();
}

Operand Analyzer::indexing(const ast::IndexExpr* expr) {
  Operand x = evaluate(expr->base);
  if (x.object && isa<TypeName>(x.object)) return instantiateType(expr, cast<TypeName>(x.object));
  if (x.object && isa<Func>(x.object)) return instantiateFunc(expr, x);
  x = x.mode == Mode::kType ? error(x, diag::kNotGenericType, x.expr) : single(x);
  if (x) return element(expr, x);
  evaluateAll(expr->indices);
  return {};
}

Operand Analyzer::element(const ast::IndexExpr* expr, const Operand& x) {
  Indexed common;
  bool indexable = allPossible(x.type, [&](const Type* type) {
    Indexed one = indexedAs(types_, x, type);
    if (!common.element) common = one;
    if (one.mode == Mode::kValue) common.mode = Mode::kValue;
    if (one.length) common.length = std::min(*one.length, common.length.value_or(*one.length));
    return one.element && one.element == common.element && one.key == common.key;
  });
  if (!indexable || expr->indices.size() > 1) {
    evaluateAll(expr->indices);
    return indexable ? error(expr->indices[1], diag::kManyIndices) : error(x, diag::kCannotIndex, x);
  }
  settle(x.expr, types_.defaultType(x.type));
  if (common.key) {
    Operand key = value(expr->indices.front());
    assign(key, common.key, "map index");
  } else {
    index(expr->indices.front(), common.length);
  }
  return {common.mode, common.element};
}

Operand Analyzer::slicing(const ast::SliceExpr* expr) {
  Operand x = value(expr->base);
  bool text = llvm::any_of(possibleTypes(x.type), isString);
  const Type* common = commonUnderlying(x.type);
  const Type* bytes = types_.sliceOf(basic(TypeKind::kUint8));
  if (text && allPossible(x.type, [&](const Type* t) { return isString(t) || t->underlying() == bytes; })) {
    common = basic(TypeKind::kString);
  }
  Indexed indexed = common ? indexedAs(types_, x, common) : Indexed();
  if (!x || !indexed.element || indexed.key) {
    x = x ? error(x, diag::kCannotSlice, x) : Failure();
  } else if (isa<Array>(common) && x.mode != Mode::kVariable) {
    x = error(x, diag::kSliceOfUnaddressable, x);
  } else if (expr->max && (isa<ast::BadExpr>(expr->high) || isa<ast::BadExpr>(expr->max))) {
    bool middle = isa<ast::BadExpr>(expr->high);
    x = error(middle ? expr->high : expr->max, diag::kMissingSliceIndex, middle ? "middle" : "final");
  } else if (text && expr->max) {
    x = error(expr->max, diag::kFullSliceOfString);
  }

  if (!x) {
    evaluateAll({expr->low, expr->high, expr->max});
    return {};
  }

  std::optional<int64_t> limit = indexed.length;
  if (limit && *limit < std::numeric_limits<int64_t>::max()) ++*limit;
  int64_t highest = 0;
  for (const ast::Expr* bound : {expr->low, expr->high, expr->max}) {
    std::optional<int64_t> known = bound ? index(bound, limit).value.toInt64() : std::nullopt;
    if (known && *known < highest) error(bound, diag::kSliceBoundsSwapped, *known, highest);
    highest = known.value_or(highest);
  }
  settle(x.expr, types_.defaultType(x.type));
  return {Mode::kValue, isa<Array>(arrayBehind(common)) ? types_.sliceOf(indexed.element) : types_.defaultType(x.type)};
}

// An index, a length or a capacity: of any integer type, and within int and not negative if constant.
Operand Analyzer::integerArgument(Operand x, StringRef role) {
  if (!x || !adoptOrReport(x, basic(TypeKind::kInt))) return {};
  if (!allPossible(x.type, isInteger)) return error(x, diag::kMustBeInteger, role, x);
  if (x.isConstant() && x.value.sign() < 0) return error(x, diag::kMustNotBeNegative, role, x);
  if (x.isConstant() && !x.value.toInt64()) return error(x, diag::kOverflows, x, basic(TypeKind::kInt));
  return x;
}

Operand Analyzer::index(const ast::Expr* expr, std::optional<int64_t> limit) {
  Operand x = integerArgument(value(expr), "index");
  std::optional<int64_t> known = x.value.toInt64();
  if (known && limit && *known >= *limit) return error(x, diag::kIndexOutOfBounds, *known, *limit);
  return x;
}

}  // namespace mgo::check
