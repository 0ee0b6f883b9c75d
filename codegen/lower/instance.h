// A declared function with its type arguments: what it and the closures inside it have in common.
#pragma once

#include "frontend/check/check.h"
#include "llvm/ADT/DenseSet.h"

namespace mgo::codegen {

// How a function's source uses its variables. It decides which can live in registers, and whether
// a closure may take a copy of one. Whether the others go on the heap is decided later, on the IR.
struct VariableUses {
  llvm::DenseSet<const types::Var*> addressed;
  llvm::DenseSet<const types::Var*> reassigned;
  llvm::DenseSet<const types::Var*> captured;
};

struct Instance {
  const types::Package& package;
  types::Substitution substitution;
  VariableUses uses;
  bool noEscape = false;  // It has the directive mgo:noescape.

  const types::Type* typeOf(check::Checker& checker, const ast::Expr* expr) const;
  // The field or method, or nothing for `pkg.Name`.
  std::optional<types::Member> member(check::Checker& checker, const ast::SelectorExpr* selector) const;
  bool rangesOverFunction(check::Checker& checker, const ast::Stmt* stmt) const;

  void findUses(check::Checker& checker, const ast::Stmt* body);
  void findUses(check::Checker& checker, const ast::Expr* initializer);
};

}  // namespace mgo::codegen
