#include "codegen/lower/expressions/typed_syntax.h"

namespace mgo::codegen {

const ast::Ident* TypedSyntax::nameIn(const ast::Expr* expr) const {
  expr = ast::unparen(expr);
  if (const auto* index = dyn_cast<ast::IndexExpr>(expr)) {
    const ast::Ident* name = nameIn(index->base);
    return name && llvm::isa_and_nonnull<Func>(info.uses.lookup(name)) ? name : nullptr;
  }
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) {
    const auto* base = dyn_cast<ast::Ident>(selector->base);
    return base && llvm::isa_and_nonnull<PackageName>(info.uses.lookup(base)) ? selector->name : nullptr;
  }
  return dyn_cast<ast::Ident>(expr);
}

const Object* TypedSyntax::objectOf(const ast::Expr* expr) const {
  const ast::Ident* name = nameIn(expr);
  return name ? info.uses.lookup(name) : nullptr;
}

std::optional<Member> TypedSyntax::member(const ast::SelectorExpr* selector) const {
  if (nameIn(selector)) return std::nullopt;
  return types_.lookup(typeOf(selector->base), selector->name->name, &package);
}

const Var* TypedSyntax::definedBy(const ast::Expr* target) const {
  const auto* name = dyn_cast<ast::Ident>(target);
  return name ? llvm::cast_or_null<Var>(info.definitions.lookup(name)) : nullptr;
}

const Builtin* TypedSyntax::builtinOf(const ast::CallExpr* call) const {
  return dyn_cast_or_null<Builtin>(objectOf(call->callee));
}

const ast::Expr* TypedSyntax::convertedFrom(const ast::Expr* expr) const {
  const auto* call = dyn_cast<ast::CallExpr>(ast::unparen(expr));
  return call && !builtinOf(call) && typed(call->callee).mode == check::Mode::kType ? call->args[0] : nullptr;
}

const ast::IndexExpr* TypedSyntax::asMapElement(const ast::Expr* expr) const {
  const auto* index = dyn_cast<ast::IndexExpr>(ast::unparen(expr));
  return index && as<Map>(typeOf(index->base)) ? index : nullptr;
}

bool TypedSyntax::rangesOverFunction(const ast::Stmt* stmt) const {
  const auto* range = dyn_cast<ast::RangeStmt>(stmt);
  return range && as<Signature>(typeOf(range->subject));
}

bool TypedSyntax::isConstantOrType(const ast::Expr* expr) const {
  auto known = info.types.find(expr);
  return known != info.types.end() &&
         llvm::is_contained({check::Mode::kConstant, check::Mode::kType}, known->second.mode);
}

bool TypedSyntax::hasWork(const ast::Expr* expr) const {
  auto known = info.types.find(expr);
  if (known == info.types.end()) return true;
  return !known->second.value && known->second.mode != check::Mode::kType && !isa<ast::FuncLit>(expr);
}

bool TypedSyntax::anyPart(const ast::Expr* expr, function_ref<bool(const ast::Expr*)> test) const {
  bool found = false;
  auto visit = [&](const ast::Expr* part) {
    if (found || !hasWork(part)) return false;
    found = test(part);
    return !found;
  };
  ast::walk(expr, {visit, nullptr});
  return found;
}

bool TypedSyntax::hasCalls(const ast::Expr* expr) const {
  return anyPart(expr, [&](const ast::Expr* part) {
    const auto* unary = dyn_cast<ast::UnaryExpr>(part);
    return unary ? unary->op == ast::Op::kReceive : isa<ast::CallExpr>(part) && !convertedFrom(part);
  });
}

void TypedSyntax::forEachElement(const Type* type, const ast::CompositeLit* literal,
                                 function_ref<void(uint64_t, const ast::Expr*)> visit) const {
  uint64_t index = 0;
  for (const ast::Expr* element : literal->elements) {
    if (const auto* pair = dyn_cast<ast::KeyValueExpr>(element)) {
      index = as<Struct>(type) ? fieldIndex(type, cast<ast::Ident>(pair->key)->name) : typed(pair->key).value.asBits();
      element = pair->value;
    }
    visit(index++, element);
  }
}

const Type* TypedSyntax::storageOf(const Type* type, const ast::CompositeLit* literal) const {
  if (!as<Slice>(type)) return type;
  uint64_t length = 0;
  forEachElement(type, literal, [&](uint64_t index, const ast::Expr*) { length = std::max(length, index + 1); });
  return types_.arrayOf(elementOf(type), static_cast<int64_t>(length));
}

std::optional<size_t> stepsToLastPointer(const Type* type, const Member& member) {
  std::optional<size_t> steps;
  for (size_t i = 0;; type = partOf(withoutPointer(type), member.path[i++])) {
    if (as<Pointer>(type)) steps = i;
    if (i == member.path.size()) return steps;
  }
}

}  // namespace mgo::codegen
