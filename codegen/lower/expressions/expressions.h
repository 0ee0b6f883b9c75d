// Emits the code of the expressions of one function. It takes the syntax apart, and leaves the work on the values to
// values/operations.h. This is the second of the two passes that order.h describes.
#pragma once

#include "codegen/lower/expressions/order.h"
#include "codegen/lower/expressions/static_values.h"
#include "codegen/lower/expressions/variables.h"
#include "codegen/lower/values/operations.h"

namespace mgo::codegen {

class Expressions {
 public:
  // A function literal holds statements, so the layer of statements says how to lower one.
  using LiteralLowering = std::function<Call(const ast::FuncLit*)>;
  // It also knows how to put some expressions in a function of their own, which is given `target`, and to call that.
  using Piece = function_ref<void(Expressions& inner, const Value& target)>;
  using PieceLowering = std::function<void(ArrayRef<const ast::Expr*> within, const Value& target, Piece)>;
  Expressions(Builder& ir, const TypedSyntax& syntax, Variables& variables, LiteralLowering lowerLiteral,
              PieceLowering lowerPiece);

  EvaluationOrder order;
  StaticValues statics;
  bool benchmarking = false;  // In the body of `for b.Loop()`, whose calls must really be made.

  // These expect that the first pass has been made.
  Value evaluate(const ast::Expr* expr);
  Value evaluate(const ast::Expr* expr, const Type* as) { return convert(ir_, evaluate(expr), as); }
  Value evaluateBriefly(const ast::Expr* expr);
  Value evaluateIndex(const ast::Expr* expr);
  Place placeOf(const ast::Expr* expr);
  void initialize(const Place& zeroed, const ast::Expr* value);
  Value append(const ast::CallExpr* call, const Values& operands, const Place* home = nullptr);

  // These make both passes.
  Value evaluateWhole(const ast::Expr* expr);
  Values evaluateAll(ast::List<ast::Expr> list, size_t count);
  void branchOn(const ast::Expr* condition, Block* whenTrue, Block* whenFalse);
  Values call(const ast::CallExpr* expr);
  Call prepare(const ast::CallExpr* expr);  // Does all but make the call.
  Values builtinOperands(BuiltinId id, const ast::CallExpr* call);

  // Evaluates the indices and pointers in the target of an assignment, but leaves its checks for placeOf.
  void pinOperands(const ast::Expr* target);

 private:
  // expressions.cpp
  Values evaluateEarly(const ast::Expr* expr);
  Values evaluateTuple(const ast::Expr* expr);
  Value named(const ast::Expr* expr);
  Value select(const ast::SelectorExpr* selector);
  Values assertion(const ast::TypeAssertExpr* expr, bool commaOk);
  // indexing.cpp
  Value sequenceOf(const ast::Expr* expr);
  Place indexPlace(const ast::IndexExpr* expr);
  Value slice(const ast::SliceExpr* expr);
  Values lookUp(const ast::IndexExpr* index);
  // operators.cpp
  Value unary(const ast::UnaryExpr* expr);
  Value binary(const ast::BinaryExpr* expr);
  Value concatenate(const ast::BinaryExpr* expr);
  Value logical(const ast::BinaryExpr* expr);
  // literals.cpp
  Value literal(const ast::CompositeLit* literal);
  void fill(const Place& zeroed, const ast::CompositeLit* literal);
  void fillArray(const Place& zeroed, const ast::CompositeLit* literal);
  void forEachRow(ArrayRef<const ast::Expr*> rows, const Value& target,
                  function_ref<void(Expressions& inner, const Value& target, const ast::Expr* row)> lower);
  Value mapLiteral(const Type* type, const ast::CompositeLit* literal);
  // calls.cpp
  Values evaluateArguments(const ast::CallExpr* call);
  Call prepareCallee(const ast::Expr* callee);
  Values builtin(BuiltinId id, const ast::CallExpr* call);
  Value make(const ast::CallExpr* call);

  Builder& ir_;
  const TypedSyntax& syntax_;
  Variables& variables_;
  LiteralLowering lowerLiteral_;
  PieceLowering lowerPiece_;
  // For a promoted field that is about to be assigned: the last embedded pointer on its path, and the steps up to that.
  llvm::DenseMap<const ast::Expr*, std::pair<Value, size_t>> pinnedPointers_;
  llvm::DenseSet<const Var*> appendedTo_;
};

}  // namespace mgo::codegen
