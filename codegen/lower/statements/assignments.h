// Assignments and variable declarations.
#pragma once

#include "codegen/lower/expressions/expressions.h"

namespace mgo::codegen {

bool isBlank(const ast::Expr* target);

class Assignments {
 public:
  Assignments(Builder& ir, const TypedSyntax& syntax, Variables& variables, Expressions& expressions)
      : ir_(ir), syntax_(syntax), variables_(variables), expressions_(expressions) {}

  void lowerVariables(const ast::VarDecl* decl);
  void assignAll(ast::List<ast::Expr> targets, ast::List<ast::Expr> values);
  void assignValues(ast::List<ast::Expr> targets, Values values);
  void assign(const ast::Expr* target, const Value& value);
  void update(const ast::Expr* target, ast::Op op, const ast::Expr* operand);

 private:
  bool appendInPlace(const ast::Expr* target, const ast::Expr* value);

  Builder& ir_;
  const TypedSyntax& syntax_;
  Variables& variables_;
  Expressions& expressions_;
};

}  // namespace mgo::codegen
