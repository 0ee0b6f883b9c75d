#include "codegen/lower/typed_syntax.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

const ast::Ident* TypedSyntax::nameIn(const ast::Expr* expr) const {
  expr = ast::unparen(expr);
  if (const auto* index = dyn_cast<ast::IndexExpr>(expr)) {
    const ast::Ident* name = nameIn(index->base);
    return name && llvm::isa_and_nonnull<Func>(info_.uses.lookup(name)) ? name : nullptr;
  }
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) {
    const auto* base = dyn_cast<ast::Ident>(selector->base);
    return base && llvm::isa_and_nonnull<PackageName>(info_.uses.lookup(base)) ? selector->name : nullptr;
  }
  return dyn_cast<ast::Ident>(expr);
}

const Object* TypedSyntax::objectOf(const ast::Expr* expr) const {
  const ast::Ident* name = nameIn(expr);
  return name ? info_.uses.lookup(name) : nullptr;
}

const Var* TypedSyntax::definedBy(const ast::Expr* target) const {
  const auto* name = dyn_cast<ast::Ident>(target);
  return name ? llvm::cast_or_null<Var>(info_.definitions.lookup(name)) : nullptr;
}

const Builtin* TypedSyntax::builtinOf(const ast::CallExpr* call) const {
  return llvm::dyn_cast_or_null<Builtin>(objectOf(call->callee));
}

const ast::Expr* TypedSyntax::convertedFrom(const ast::Expr* expr) const {
  const auto* call = dyn_cast<ast::CallExpr>(ast::unparen(expr));
  return call && !builtinOf(call) && typed(call->callee).mode == check::Mode::kType ? call->args[0] : nullptr;
}

bool TypedSyntax::hasWork(const ast::Expr* expr) const {
  auto known = info_.types.find(expr);
  if (known == info_.types.end()) return true;
  return !known->second.value && known->second.mode != check::Mode::kType && !llvm::isa<ast::FuncLit>(expr);
}

bool TypedSyntax::anyPart(const ast::Expr* expr, llvm::function_ref<bool(const ast::Expr*)> test) const {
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
    return unary ? unary->op == ast::Op::kReceive : llvm::isa<ast::CallExpr>(part) && !convertedFrom(part);
  });
}

void TypedSyntax::forEachElement(const Type* type, const ast::CompositeLit* literal,
                                 llvm::function_ref<void(uint64_t, const ast::Expr*)> visit) const {
  const auto* record = dyn_cast<Struct>(type->underlying());
  uint64_t index = 0;
  for (const ast::Expr* element : literal->elements) {
    if (const auto* pair = dyn_cast<ast::KeyValueExpr>(element)) {
      auto isKey = [&](const Field& field) { return field.name == cast<ast::Ident>(pair->key)->name; };
      index = record ? llvm::find_if(record->fields, isKey) - record->fields.begin() : typed(pair->key).value.asBits();
      element = pair->value;
    }
    visit(index++, element);
  }
}

}  // namespace mgo::codegen
