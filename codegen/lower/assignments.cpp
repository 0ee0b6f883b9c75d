// Assignments and variable declarations.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using ast::Op;
using llvm::cast;
using llvm::dyn_cast;

namespace {

bool isBlank(const ast::Expr* target) {
  const auto* name = dyn_cast<ast::Ident>(ast::unparen(target));
  return name && name->name == "_";
}

}  // namespace

void FunctionLowering::lowerVariables(const ast::VarDecl* decl) {
  At at(*this, decl->range.begin);
  if (!decl->values.empty()) return assignAll(llvm::to_vector_of<const ast::Expr*>(decl->names), decl->values);
  for (const ast::Ident* name : decl->names) {
    if (const Var* variable = definedBy(name)) declareZeroed(variable);
  }
}

Place FunctionLowering::declareZeroed(const Var* variable, bool forceBox) {
  Place place = declare(variable, forceBox);
  if (llvm::isa<llvm::AllocaInst>(place.address)) store(place, zero(place.type));
  return place;
}

void FunctionLowering::lowerAssign(const ast::AssignStmt* stmt) {
  if (stmt->op == Op::kNone)
    assignAll(stmt->targets, stmt->values);
  else
    update(stmt->targets[0], stmt->op, stmt->values[0]);
}

void FunctionLowering::assignAll(ast::List<ast::Expr> targets, ast::List<ast::Expr> values) {
  for (const ast::Expr* target : targets) order_.startOperands(target);
  const Var* variable = targets.size() == 1 ? definedBy(targets[0]) : nullptr;
  if (variable && llvm::isa<ast::CompositeLit>(values[0])) {
    order_.start(values[0]);
    return initialize(declareZeroed(variable), values[0]);
  }
  if (targets.size() == 1 && appendInPlace(targets[0], values[0])) return;
  for (auto [target, value] : llvm::zip(targets, values)) {
    if (values.size() == 1) break;  // It may have two values, and no call follows its conversion.
    const Object* named = definedBy(target) ? definedBy(target) : objectOf(target);
    order_.start(value, isBlank(target) ? nullptr : named ? concrete(named->type) : typeOf(target));
  }
  assignValues(targets, evaluateAll(values, targets.size()));
}

// Whether two expressions without calls are sure to be the same variable.
bool FunctionLowering::isSamePlace(const ast::Expr* a, const ast::Expr* b) {
  a = ast::unparen(a);
  b = ast::unparen(b);
  if (a->kind != b->kind) return false;
  if (objectOf(a)) return objectOf(a) == objectOf(b);
  if (const auto* star = dyn_cast<ast::StarExpr>(a)) return isSamePlace(star->operand, cast<ast::StarExpr>(b)->operand);
  if (const auto* field = dyn_cast<ast::SelectorExpr>(a)) {
    const auto* other = cast<ast::SelectorExpr>(b);
    return field->name->name == other->name->name && isSamePlace(field->base, other->base);
  }
  const auto* index = dyn_cast<ast::IndexExpr>(a);
  const auto* other = dyn_cast<ast::IndexExpr>(b);
  return index && isSamePlace(index->base, other->base) && isSamePlace(index->indices[0], other->indices[0]);
}

// `x = append(x, ...)` needs a write barrier only when x grows.
bool FunctionLowering::appendInPlace(const ast::Expr* target, const ast::Expr* value) {
  const auto* call = dyn_cast<ast::CallExpr>(value);
  const Builtin* builtin = call ? builtinOf(call) : nullptr;
  if (!builtin || builtin->id != BuiltinId::kAppend || !isSamePlace(call->args[0], target)) return false;
  if (const auto* index = dyn_cast<ast::IndexExpr>(ast::unparen(target)); index && as<Map>(typeOf(index->base))) {
    // An element of a map has no place that lasts. Go reads the map and the key before it makes any call.
    for (const auto* side : {index, cast<ast::IndexExpr>(ast::unparen(call->args[0]))}) {
      order_.holdUnlessName(side->base);
      order_.holdUnlessName(side->indices[0]);
    }
    return false;
  }
  // The target changes before the new elements are copied, so they must not hold it.
  if (call->spread && of(elementOf(typeOf(call))).pointers) return false;
  At at(*this, call->leftParen);
  order_.startOperands(call);
  Place home = placeOf(call->args[0]);
  Values operands{load(home)};
  for (const ast::Expr* argument : call->args.drop_front()) operands.push_back(evaluate(argument));
  append(call, operands, &home);
  return true;
}

// No target's place, and no value, may depend on an assignment to its left.
void FunctionLowering::assignValues(ast::List<ast::Expr> targets, Values values) {
  if (targets.size() > 1) {
    for (const ast::Expr* target : targets) pinOperands(target);
    for (auto [target, value] : llvm::zip(targets, values)) value = isBlank(target) ? value : stable(value);
  }
  for (auto [target, value] : llvm::zip(targets, values)) assign(target, value);
}

// Evaluates the indices and pointers in a target, but leaves its checks for the assignment.
void FunctionLowering::pinOperands(const ast::Expr* target) {
  auto pinBase = [&](const ast::Expr* base) {
    as<Array>(typeOf(base)) || as<Struct>(typeOf(base)) ? pinOperands(base) : order_.hold(base);
  };
  target = ast::unparen(target);
  if (order_.holds(target)) return;
  if (const auto* star = dyn_cast<ast::StarExpr>(target)) {
    order_.hold(star->operand);
  } else if (const auto* index = dyn_cast<ast::IndexExpr>(target)) {
    pinBase(index->base);
    order_.hold(index->indices[0]);
  } else if (const auto* selector = dyn_cast<ast::SelectorExpr>(target); selector && !objectOf(selector)) {
    Member member = instance_.member(package_.checker, selector).value();
    size_t steps = 0;
    const Type* type = typeOf(selector->base);
    for (auto [i, step] : llvm::enumerate(member.path)) {
      type = as<Struct>(as<Pointer>(type) ? elementOf(type) : type)->fields[step].type;
      if (as<Pointer>(type)) steps = i + 1;
    }
    if (steps == 0) return pinBase(selector->base);
    Value embedded = load(follow(placeOf(selector->base), llvm::ArrayRef(member.path).take_front(steps)));
    pinnedPointers_[selector] = {embedded, steps};
  }
}

void FunctionLowering::assign(const ast::Expr* target, const Value& value) {
  if (isBlank(target)) return;
  if (const Var* variable = definedBy(target)) {
    Value converted = convert(value, concrete(variable->type));
    nameAfter(variable, converted);
    return store(declare(variable), converted);
  }
  if (const auto* variable = llvm::dyn_cast_or_null<Var>(objectOf(target)))
    return store(placeOf(variable), convert(value, concrete(variable->type)));

  Value converted = convert(value, typeOf(target));
  const auto* index = dyn_cast<ast::IndexExpr>(ast::unparen(target));
  if (!index || !as<Map>(typeOf(index->base))) return store(placeOf(target), converted);
  Value map = evaluate(index->base);
  Value key = evaluate(index->indices[0], as<Map>(map.type)->key);
  converted = stable(converted);  // It may be another element, which inserting can move.
  store(insert(map, key), converted);
}

// `target op= operand`. Without an operand it is ++ or --.
void FunctionLowering::update(const ast::Expr* target, Op op, const ast::Expr* operand) {
  order_.startOperands(target);
  order_.start(operand);
  auto right = [&] {
    if (!operand) return package_.constant(Constant::ofInt(1), typeOf(target));
    return op == Op::kShl || op == Op::kShr ? evaluateIndex(operand) : evaluate(operand);
  };
  const auto* index = dyn_cast<ast::IndexExpr>(ast::unparen(target));
  if (!index || !as<Map>(typeOf(index->base))) {
    Place place = placeOf(target);
    Value old = load(place);
    return store(place, arithmetic(op, old, right()));
  }

  Value map = evaluate(index->base);
  Value key = evaluate(index->indices[0], as<Map>(map.type)->key);
  Value amount = right();
  // An operation that panics must not leave a new key behind.
  if (op == Op::kQuo || op == Op::kRem || op == Op::kShl || op == Op::kShr)
    arithmetic(op, zero(typeOf(target)), amount);
  Place place = insert(map, key);
  store(place, arithmetic(op, load(place), amount));
}

}  // namespace mgo::codegen
