// Questions about the checked syntax of one instance of a function. The answers emit no code.
#pragma once

#include "codegen/lower/instance.h"

namespace mgo::codegen {

class TypedSyntax {
 public:
  TypedSyntax(check::Checker& checker, Instance& instance)
      : checker_(checker), types_(checker.types()), info_(checker.info()), instance_(instance) {}

  const types::Type* typeOf(const ast::Expr* expr) const { return instance_.typeOf(checker_, expr); }
  const types::Type* concrete(const types::Type* type) const { return types_.substitute(type, instance_.substitution); }
  const check::Typed& typed(const ast::Expr* expr) const { return info_.types.find(expr)->second; }

  // The name in `x`, `pkg.X` or `f[T]`, if the expression has one of those forms, and what it refers to.
  const ast::Ident* nameIn(const ast::Expr* expr) const;
  const types::Object* objectOf(const ast::Expr* expr) const;
  // The variable that this mention of a name declares, if it does.
  const types::Var* definedBy(const ast::Expr* target) const;
  const types::Builtin* builtinOf(const ast::CallExpr* call) const;
  // The x in T(x), or null if the expression is no conversion.
  const ast::Expr* convertedFrom(const ast::Expr* expr) const;

  // Whether the expression is neither a constant nor a type, and has parts that run where it stands.
  bool hasWork(const ast::Expr* expr) const;
  // Whether the test holds for the expression or for any part that is evaluated with it.
  bool anyPart(const ast::Expr* expr, llvm::function_ref<bool(const ast::Expr*)> test) const;
  bool hasCalls(const ast::Expr* expr) const;  // Receives count too.

  // Gives each element of a struct, array or slice literal with the index of its field or position.
  void forEachElement(const types::Type* type, const ast::CompositeLit* literal,
                      llvm::function_ref<void(uint64_t index, const ast::Expr*)> visit) const;

 protected:
  check::Checker& checker_;
  types::TypeContext& types_;
  const check::Info& info_;
  Instance& instance_;
};

}  // namespace mgo::codegen
