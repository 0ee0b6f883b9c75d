#include "codegen/lower/expressions/order.h"

namespace mgo::codegen {

namespace {

constexpr uint64_t kLargestInlineElement = 128;  // Bytes. Go's maps keep larger elements behind a pointer.

bool isAggregate(const Type* type) { return as<Struct>(type) || as<Array>(type); }

// What is inside structs of one field and arrays of one element.
const Type* soleComponent(const Type* type) {
  while (isAggregate(type) && (as<Struct>(type) ? as<Struct>(type)->fields.size() == 1 : as<Array>(type)->length == 1))
    type = partOf(type, 0);
  return type;
}

}  // namespace

void EvaluationOrder::start(const ast::Expr* expr, const Type* to) {
  if (!expr || !syntax_.hasWork(expr)) return;
  expr = ast::unparen(expr);
  if (!syntax_.hasWork(expr) || holds(expr)) return;
  if (isOrdered(expr)) return hold(expr);
  startOperands(expr);
  if (isEarly(expr)) hold(expr);
  if (to && isInterface(to) && isBoxedFromMemory(syntax_.typeOf(expr))) holdUnlessAddressable(expr);
}

// These make the first pass over their own operands when they are lowered.
bool EvaluationOrder::isOrdered(const ast::Expr* expr) const {
  if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr)) return unary->op == ast::Op::kReceive;
  if (const auto* binary = dyn_cast<ast::BinaryExpr>(expr))
    return binary->op == ast::Op::kLogicalAnd || binary->op == ast::Op::kLogicalOr;
  if (const auto* call = dyn_cast<ast::CallExpr>(expr)) {
    const Builtin* builtin = syntax_.builtinOf(call);
    if (!builtin) return !syntax_.convertedFrom(call);
    return !llvm::is_contained(
        {BuiltinId::kAdd, BuiltinId::kSlice, BuiltinId::kSliceData, BuiltinId::kString, BuiltinId::kStringData},
        builtin->id);
  }
  // A map literal is a row of assignments, each with its own two passes.
  if (const auto* literal = dyn_cast<ast::CompositeLit>(expr))
    return as<Map>(withoutPointer(syntax_.typeOf(expr))) || isTableOfCalls(literal);
  return isa<ast::SliceExpr>(expr);
}

bool EvaluationOrder::isTableOfCalls(const ast::CompositeLit* literal) const {
  const Type* type = withoutPointer(syntax_.typeOf(literal));
  if (literal->elements.size() < kShortestTable || as<Struct>(type)) return false;
  size_t calls = 0;
  syntax_.forEachElement(type, literal, [&](uint64_t, const ast::Expr* row) { calls += syntax_.hasCalls(row); });
  return calls >= kShortestTable;
}

// Whether Go gives the expression a turn among the calls, although the specification does not.
bool EvaluationOrder::isEarly(const ast::Expr* expr) {
  if (const auto* assertion = dyn_cast<ast::TypeAssertExpr>(expr)) {
    const Type* type = syntax_.typeOf(assertion->type);
    bool generic = type != syntax_.typed(assertion->type).type;
    return !generic && !representations_.of(type).direct();
  }
  if (const auto* index = dyn_cast<ast::IndexExpr>(expr); index && !syntax_.objectOf(index)) {
    const ast::Expr* bytes = syntax_.convertedFrom(index->indices[0]);  // m[string(bytes)], which does not copy them.
    return bytes && isString(syntax_.typeOf(index->indices[0])) && as<Slice>(syntax_.typeOf(bytes)) &&
           representations_.of(elementOf(syntax_.typeOf(bytes))).size == 1;
  }
  const ast::Expr* text = syntax_.convertedFrom(expr);
  return text && isString(syntax_.typeOf(text)) && as<Slice>(syntax_.typeOf(expr));
}

// To convert a value to an interface, Go passes it in registers if it is like an integer, a string or a slice.
bool EvaluationOrder::isBoxedFromMemory(const Type* type) {
  if (isInterface(type) || type->kind == TypeKind::kUntypedNil) return false;
  const Representation& value = representations_.of(type);
  if (value.size > 1 && value.size == value.align.value() && !value.pointers) return false;
  type = soleComponent(type);
  return !isString(type) && !as<Slice>(type);
}

// Go's maps take a key in registers if it is a string, or an integer or pointer of at least four bytes.
bool EvaluationOrder::isKeyInMemory(const Map* map) {
  bool word = representations_.isPlainMemory(map->key) && representations_.of(map->key).size >= 4;
  return isAggregate(map->key) || (!word && !isString(map->key)) ||
         representations_.of(map->value).size > kLargestInlineElement;
}

// They take a struct or an array that is like one of those in registers too, by way of a copy that is made early.
bool EvaluationOrder::isKeyReinterpreted(const Map* map) {
  const Representation& key = representations_.of(map->key);
  bool word = representations_.isPlainMemory(map->key) && (key.size == 4 || key.size == 8);
  return isAggregate(map->key) && (word || isString(soleComponent(map->key))) &&
         representations_.of(map->value).size <= kLargestInlineElement;
}

void EvaluationOrder::startOperands(const ast::Expr* expr) {
  if (!expr || syntax_.objectOf(expr)) return;
  expr = ast::unparen(expr);
  if (const auto* call = dyn_cast<ast::CallExpr>(expr)) return startCall(call);
  if (const auto* literal = dyn_cast<ast::CompositeLit>(expr)) return startElements(literal);
  if (const auto* binary = dyn_cast<ast::BinaryExpr>(expr);
      binary && (binary->op == ast::Op::kEq || binary->op == ast::Op::kNe))
    return startComparison(binary);
  if (const ast::IndexExpr* index = syntax_.asMapElement(expr)) {
    start(index->base);
    return startKey(index->indices[0], as<Map>(syntax_.typeOf(index->base)));
  }
  if (const auto* slice = dyn_cast<ast::SliceExpr>(expr)) {
    start(slice->base);
    for (const ast::Expr* bound : {slice->low, slice->high, slice->max}) {
      start(bound);
      if (bound) holdUnlessName(bound);  // Before the calls in later bounds.
    }
    return;
  }
  auto startChild = [&](const ast::Expr* part) {
    if (part != expr) start(part);
    return part == expr;
  };
  ast::walk(expr, {startChild, nullptr});
}

void EvaluationOrder::startCall(const ast::CallExpr* call) {
  if (const ast::Expr* operand = syntax_.convertedFrom(call)) return start(operand, syntax_.typeOf(call));
  const Builtin* builtin = syntax_.builtinOf(call);
  if (!builtin) startCallee(ast::unparen(call->callee));
  // The type that an argument will be assigned to. Of the built-in functions, only append has calls after a conversion.
  auto parameter = [&](size_t i) -> const Type* {
    if (builtin)
      return builtin->id == BuiltinId::kAppend && i > 0 && !call->spread ? elementOf(syntax_.typeOf(call)) : nullptr;
    const auto* signature = as<Signature>(syntax_.typeOf(call->callee));
    bool packed = signature->variadic && !call->spread && i + 1 >= signature->params.size();
    return packed ? elementOf(signature->params.back()) : signature->params[i];
  };
  for (auto [i, argument] : llvm::enumerate(call->args)) start(argument, parameter(i));
}

// If it takes a call to find a function value or an interface, that is read before the arguments' calls are made.
void EvaluationOrder::startCallee(const ast::Expr* callee) {
  start(callee);
  const auto* selector = dyn_cast<ast::SelectorExpr>(callee);
  auto member = selector ? syntax_.member(selector) : std::nullopt;
  if (member && member->kind != Member::Kind::kField) {
    if (!isInterface(syntax_.typeOf(selector->base))) return;
    callee = selector->base;
  }
  if (!holds(callee) && syntax_.hasCalls(callee)) hold(callee);
}

void EvaluationOrder::startElements(const ast::CompositeLit* literal) {
  const Type* type = withoutPointer(syntax_.typeOf(literal));  // It is a pointer where `&T` was elided.
  syntax_.forEachElement(type, literal, [&](uint64_t index, const ast::Expr* element) {
    if (literal->elements.size() >= kShortestTable && !syntax_.hasCalls(element)) return;
    start(element, partOf(type, index));
  });
}

void EvaluationOrder::startComparison(const ast::BinaryExpr* comparison) {
  const Type* left = syntax_.typeOf(comparison->left);
  const Type* right = syntax_.typeOf(comparison->right);
  start(comparison->left, right);
  start(comparison->right, left);
  if (!isAggregate(left) || !isAggregate(right)) return;
  holdUnlessAddressable(comparison->left);
  holdUnlessAddressable(comparison->right);
}

void EvaluationOrder::startKey(const ast::Expr* key, const Map* map) {
  start(key);
  if ((isInterface(map->key) && !isInterface(syntax_.typeOf(key))) || isKeyReinterpreted(map))
    hold(key);
  else if (isKeyInMemory(map))
    holdUnlessAddressable(key);
}

// Where Go needs an operand's address, it copies one that has none to a temporary, and does so early.
void EvaluationOrder::holdUnlessAddressable(const ast::Expr* expr) {
  auto isVariable = [&](const ast::Expr* part) { return llvm::isa_and_nonnull<Var>(syntax_.objectOf(part)); };
  if (syntax_.typed(expr).mode != check::Mode::kVariable && syntax_.anyPart(expr, isVariable)) hold(expr);
}

void EvaluationOrder::holdUnlessName(const ast::Expr* expr) {
  if (!syntax_.objectOf(expr)) hold(expr);
}

void EvaluationOrder::hold(const ast::Expr* expr) {
  if (syntax_.typed(expr).value || holds(expr)) return;
  Values values = evaluate_(ast::unparen(expr));
  held_[ast::unparen(expr)] = std::move(values);
}

Values EvaluationOrder::take(const ast::Expr* expr) {
  auto entry = held_.find(ast::unparen(expr));
  Values values = std::move(entry->second);
  held_.erase(entry);
  return values;
}

}  // namespace mgo::codegen
