// Expressions whose values can be laid out as data, so that they cost nothing at run time.
#pragma once

#include "codegen/lower/expressions/typed_syntax.h"
#include "codegen/lower/unit/unit.h"
#include "llvm/ADT/DenseSet.h"

namespace mgo::codegen {

class StaticValues {
 public:
  // Gives the value of a constant, a function or the address of a package-level variable, which takes no instruction.
  using Evaluator = std::function<Value(const ast::Expr*)>;
  StaticValues(Unit& unit, const TypedSyntax& syntax, Evaluator evaluate)
      : unit_(unit), syntax_(syntax), evaluate_(std::move(evaluate)) {}

  // Whether the code runs only once. Only then may a static value point to data of its own, such as a slice's elements.
  bool runsOnce = false;
  llvm::DenseSet<const Object*>
      unchanged;  // Package-level variables that still have the value they were laid out with.

  bool isStatic(const ast::Expr* expr, const Type* type);  // Once converted to `type`.
  bool isStaticEntry(const ast::KeyValueExpr* entry, const Map* map) {
    return syntax_.typed(entry->key).value && isStatic(entry->value, map->value);
  }
  llvm::Constant* valueOf(const ast::Expr* expr, const Type* type);
  void paint(Image& image, uint64_t offset, const ast::Expr* expr, const Type* type);
  // The function that a name or a method expression stands for, or null for any other expression.
  llvm::Function* functionOf(const ast::Expr* expr);

 private:
  void paintElements(Image& image, uint64_t offset, const ast::CompositeLit* literal, const Type* type);

  Unit& unit_;
  const TypedSyntax& syntax_;
  Evaluator evaluate_;
};

}  // namespace mgo::codegen
