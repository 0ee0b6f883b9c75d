// The order in which the parts of a statement are evaluated.
//
// The specification orders only calls, receives and logical operators. Go's compiler does those
// first and reads variables afterwards, so in `x + f()` it sees what f did to x. But it also gives
// some other expressions a turn among the calls, so in `s[l.start:l.next()]` it does not. Programs
// come to rely on both.
//
// A statement therefore makes two passes. The first, which is this class, evaluates whatever Go
// evaluates early and holds the values. The second, Expressions::evaluate, takes those values
// and does the rest. Making the first pass twice over the same expression does no harm.
#pragma once

#include "codegen/lower/expressions/typed_syntax.h"

namespace mgo::codegen {

class EvaluationOrder {
 public:
  // Emits the code of an expression, and gives values that no later assignment can change.
  using Evaluator = std::function<Values(const ast::Expr*)>;

  EvaluationOrder(const TypedSyntax& syntax, Representations& representations, Evaluator evaluate)
      : syntax_(syntax), representations_(representations), evaluate_(std::move(evaluate)) {}

  // The first pass over an expression, which may be null. Its value will be assigned to the type `to`.
  void start(const ast::Expr* expr, const Type* to = nullptr);
  // The same for only its operands: the caller will make the call, or assign to the place, itself.
  void startOperands(const ast::Expr* expr);
  void startKey(const ast::Expr* key, const Map* map);
  // Evaluates the expression now, unless it is a constant or is held already.
  void hold(const ast::Expr* expr);
  void holdUnlessName(const ast::Expr* expr);

  // A literal with this many rows of code is a table, which is built in pieces.
  static constexpr size_t kShortestTable = 65;
  // Such a table has one turn among the calls, as a whole. To hold all its rows at once would make each call's stack
  // map as long as it.
  bool isTableOfCalls(const ast::CompositeLit* literal) const;

  bool holds(const ast::Expr* expr) const { return held_.contains(ast::unparen(expr)); }
  Values take(const ast::Expr* expr);

 private:
  bool isOrdered(const ast::Expr* expr) const;
  bool isEarly(const ast::Expr* expr);
  bool isBoxedFromMemory(const Type* type);
  bool isKeyInMemory(const Map* map);
  bool isKeyReinterpreted(const Map* map);
  void holdUnlessAddressable(const ast::Expr* expr);
  void startCall(const ast::CallExpr* call);
  void startCallee(const ast::Expr* callee);
  void startElements(const ast::CompositeLit* literal);
  void startComparison(const ast::BinaryExpr* comparison);

  const TypedSyntax& syntax_;
  Representations& representations_;
  Evaluator evaluate_;
  llvm::DenseMap<const ast::Expr*, Values> held_;  // Evaluated in the first pass, and not yet taken.
};

}  // namespace mgo::codegen
