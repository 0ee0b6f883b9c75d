#include "codegen/lower/statements/assignments.h"

namespace mgo::codegen {

using ast::Op;

bool isBlank(const ast::Expr* target) {
  const auto* name = dyn_cast<ast::Ident>(ast::unparen(target));
  return name && name->name == "_";
}

// Whether two expressions without calls are sure to be the same variable.
static bool isSamePlace(const TypedSyntax& syntax, const ast::Expr* a, const ast::Expr* b) {
  a = ast::unparen(a);
  b = ast::unparen(b);
  if (a->kind != b->kind) return false;
  if (syntax.objectOf(a)) return syntax.objectOf(a) == syntax.objectOf(b);
  if (const auto* star = dyn_cast<ast::StarExpr>(a))
    return isSamePlace(syntax, star->operand, cast<ast::StarExpr>(b)->operand);
  if (const auto* field = dyn_cast<ast::SelectorExpr>(a)) {
    const auto* other = cast<ast::SelectorExpr>(b);
    return field->name->name == other->name->name && isSamePlace(syntax, field->base, other->base);
  }
  const auto* index = dyn_cast<ast::IndexExpr>(a);
  const auto* other = dyn_cast<ast::IndexExpr>(b);
  return index && isSamePlace(syntax, index->base, other->base) &&
         isSamePlace(syntax, index->indices[0], other->indices[0]);
}

void Assignments::lowerVariables(const ast::VarDecl* decl) {
  At at(ir_, decl->range.begin);
  if (!decl->values.empty()) return assignAll(llvm::to_vector_of<const ast::Expr*>(decl->names), decl->values);
  for (const ast::Ident* name : decl->names) {
    if (const Var* variable = syntax_.definedBy(name)) variables_.declareZeroed(variable);
  }
}

void Assignments::assignAll(ast::List<ast::Expr> targets, ast::List<ast::Expr> values) {
  for (const ast::Expr* target : targets) expressions_.order.startOperands(target);
  const Var* variable = targets.size() == 1 ? syntax_.definedBy(targets[0]) : nullptr;
  if (variable && isa<ast::CompositeLit>(values[0])) {
    expressions_.order.start(values[0]);
    return expressions_.initialize(variables_.declareZeroed(variable), values[0]);
  }
  if (targets.size() == 1 && appendInPlace(targets[0], values[0])) return;
  for (auto [target, value] : llvm::zip(targets, values)) {
    if (values.size() == 1) break;  // A lone value may be a tuple, and its conversion comes last in any case.
    const Object* named = syntax_.definedBy(target) ? syntax_.definedBy(target) : syntax_.objectOf(target);
    const Type* type = isBlank(target) ? nullptr : named ? syntax_.concrete(named->type) : syntax_.typeOf(target);
    expressions_.order.start(value, type);
  }
  assignValues(targets, expressions_.evaluateAll(values, targets.size()));
}

// `x = append(x, ...)` needs a write barrier only when x grows.
bool Assignments::appendInPlace(const ast::Expr* target, const ast::Expr* value) {
  const auto* call = dyn_cast<ast::CallExpr>(value);
  const Builtin* builtin = call ? syntax_.builtinOf(call) : nullptr;
  if (!builtin || builtin->id != BuiltinId::kAppend || !isSamePlace(syntax_, call->args[0], target)) return false;
  if (const ast::IndexExpr* index = syntax_.asMapElement(target)) {
    // An element of a map has no place that lasts. Go reads the map and the key before it makes any call.
    for (const auto* side : {index, cast<ast::IndexExpr>(ast::unparen(call->args[0]))}) {
      expressions_.order.holdUnlessName(side->base);
      expressions_.order.holdUnlessName(side->indices[0]);
    }
    return false;
  }
  // The target is changed before the new elements are copied, so it must not be a part of one of them.
  if (call->spread && ir_.of(elementOf(syntax_.typeOf(call))).pointers) return false;
  At at(ir_, call->leftParen);
  expressions_.order.startOperands(call);
  Place home = expressions_.placeOf(call->args[0]);
  Values operands{ir_.load(home)};
  for (const ast::Expr* argument : call->args.drop_front()) operands.push_back(expressions_.evaluate(argument));
  expressions_.append(call, operands, &home);
  return true;
}

// No target's place, and no value, may depend on an assignment to its left.
void Assignments::assignValues(ast::List<ast::Expr> targets, Values values) {
  if (targets.size() > 1) {
    for (const ast::Expr* target : targets) expressions_.pinOperands(target);
    for (auto [target, value] : llvm::zip(targets, values)) value = isBlank(target) ? value : ir_.stable(value);
  }
  for (auto [target, value] : llvm::zip(targets, values)) assign(target, value);
}

void Assignments::assign(const ast::Expr* target, const Value& value) {
  if (isBlank(target)) return;
  if (const Var* variable = syntax_.definedBy(target))
    return variables_.declareAs(variable, convert(ir_, value, syntax_.concrete(variable->type)));
  if (const auto* variable = dyn_cast_or_null<Var>(syntax_.objectOf(target)))
    return ir_.store(variables_.placeOf(variable), convert(ir_, value, syntax_.concrete(variable->type)));

  Value converted = convert(ir_, value, syntax_.typeOf(target));
  const ast::IndexExpr* index = syntax_.asMapElement(target);
  if (!index) return ir_.store(expressions_.placeOf(target), converted);
  Value map = expressions_.evaluate(index->base);
  Value key = expressions_.evaluate(index->indices[0], as<Map>(map.type)->key);
  converted = ir_.stable(converted);  // It may be another element, which inserting can move.
  ir_.store(insertKey(ir_, map, key), converted);
}

// `target op= operand`. Without an operand it is ++ or --.
void Assignments::update(const ast::Expr* target, Op op, const ast::Expr* operand) {
  expressions_.order.startOperands(target);
  expressions_.order.start(operand);
  auto right = [&] {
    if (!operand) return ir_.unit.data.constant(Constant::ofInt(1), syntax_.typeOf(target));
    return op == Op::kShl || op == Op::kShr ? expressions_.evaluateIndex(operand) : expressions_.evaluate(operand);
  };
  const ast::IndexExpr* index = syntax_.asMapElement(target);
  if (!index) {
    Place place = expressions_.placeOf(target);
    Value old = ir_.load(place);
    return ir_.store(place, arithmetic(ir_, op, old, right()));
  }

  Value map = expressions_.evaluate(index->base);
  Value key = expressions_.evaluate(index->indices[0], as<Map>(map.type)->key);
  Value amount = right();
  // An operation that panics must not leave a new key behind.
  if (op == Op::kQuo || op == Op::kRem || op == Op::kShl || op == Op::kShr)
    arithmetic(ir_, op, ir_.zero(syntax_.typeOf(target)), amount);
  Place place = insertKey(ir_, map, key);
  ir_.store(place, arithmetic(ir_, op, ir_.load(place), amount));
}

}  // namespace mgo::codegen
