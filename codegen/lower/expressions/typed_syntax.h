// Questions about the checked syntax of one instance of a function. The answers emit no code.
#pragma once

#include "codegen/ir/input.h"
#include "codegen/lower/unit/representation.h"

namespace mgo::codegen {

class TypedSyntax {
 public:
  TypedSyntax(const Input& input, const Package& package, Substitution substitution = {})
      : info(input.info), package(package), types_(input.types), substitution_(substitution) {}

  const check::Info& info;
  const Package& package;  // The one that declares the function.

  const Type* typeOf(const ast::Expr* expr) const { return types_.defaultType(concrete(typed(expr).type)); }
  const Type* concrete(const Type* type) const { return types_.substitute(type, substitution_); }
  const check::Typed& typed(const ast::Expr* expr) const { return info.types.find(expr)->second; }

  // The name in `x`, `pkg.X` or `f[T]`, if the expression has one of those forms, and what it refers to.
  const ast::Ident* nameIn(const ast::Expr* expr) const;
  const Object* objectOf(const ast::Expr* expr) const;
  // The field or method, or nothing for `pkg.Name`.
  std::optional<Member> member(const ast::SelectorExpr* selector) const;
  // The variable that this mention of a name declares, if it does.
  const Var* definedBy(const ast::Expr* target) const;
  const Builtin* builtinOf(const ast::CallExpr* call) const;
  // The x in T(x), or null if the expression is no conversion.
  const ast::Expr* convertedFrom(const ast::Expr* expr) const;

  const ast::IndexExpr* asMapElement(const ast::Expr* expr) const;  // Or null.
  bool rangesOverFunction(const ast::Stmt* stmt) const;

  bool isConstantOrType(const ast::Expr* expr) const;
  // Whether the expression is neither a constant nor a type, and has parts that run where it stands.
  bool hasWork(const ast::Expr* expr) const;
  // Whether the test holds for the expression or for any part that is evaluated with it.
  bool anyPart(const ast::Expr* expr, function_ref<bool(const ast::Expr*)> test) const;
  bool hasCalls(const ast::Expr* expr) const;  // Receives count too.

  // Gives each element of a struct, array or slice literal with the index of its field or position.
  void forEachElement(const Type* type, const ast::CompositeLit* literal,
                      function_ref<void(uint64_t index, const ast::Expr*)> visit) const;
  // The memory that a literal's elements go in: for a slice, an array.
  const Type* storageOf(const Type* type, const ast::CompositeLit* literal) const;

 private:
  TypeContext& types_;
  Substitution substitution_;
};

// How much of the member's path, from a value of this type, leads to the last pointer on the way. Nothing if there is
// none.
std::optional<size_t> stepsToLastPointer(const Type* type, const Member& member);

// Visits the statements that run in one call of a function, and so not those of its function literals.
inline void walkOwn(const ast::Stmt* root, function_ref<bool(const ast::Stmt*)> visit) {
  ast::walk(root, {[](const ast::Expr*) { return false; }, visit});
}

}  // namespace mgo::codegen
