// How a function's source uses its variables. That decides which can live in registers, and whether a closure may take
// a copy of one. Whether the others go on the heap is decided later, on the IR.
#pragma once

#include "codegen/lower/expressions/typed_syntax.h"
#include "llvm/ADT/DenseSet.h"

namespace mgo::codegen {

struct VariableUses {
  llvm::DenseSet<const Var*> addressed;
  llvm::DenseSet<const Var*> reassigned;
  llvm::DenseSet<const Var*> captured;
  bool hasGoto = false;
};

void findUses(const TypedSyntax& syntax, const ast::Stmt* root, VariableUses& uses);

// A declared function with its type arguments: what it and the closures inside it have in common.
struct Instance {
  TypedSyntax syntax;
  VariableUses uses;
};

}  // namespace mgo::codegen
