// Lowers the statements of one function, with the parts that this and the earlier layers provide.
//
// One function of the source may become several in LLVM: one for each function literal, for the body of each range over
// a function, and for a body that may recover from a panic. Each has a FunctionLowering of its own.
#pragma once

#include "codegen/lower/statements/assignments.h"
#include "codegen/lower/statements/defers.h"
#include "codegen/lower/statements/jumps.h"

namespace mgo::codegen {

void define(Builder& ir, const SourceBody& body);
void defineInitializer(Unit& unit, const FunctionSpec& spec);

// Names the functions nested in one function of the source as Go does: f.func1, f.func1.1, f-range1, f.gowrap1.
class NestedNames {
 public:
  explicit NestedNames(const FunctionSpec& outer) : outer_(outer) {}
  void numberLiterals(const ast::Stmt* root);
  FunctionSpec specFor(StringRef kind, const Signature* signature, SourceLoc location,
                       const ast::FuncLit* literal = nullptr);

 private:
  const FunctionSpec& outer_;
  llvm::DenseMap<const ast::FuncLit*, unsigned> literals_;
  llvm::StringMap<unsigned> counts_;  // Of the other kinds.
};

class FunctionLowering {
 public:
  FunctionLowering(Builder& ir, const Instance& instance, NestedNames& names)
      : ir_(ir), instance_(instance), names_(names) {}

  void lowerFunction(const Heading& heading, const ast::BlockStmt* body);
  void lowerInitializer();

 private:
  // function.cpp
  void lowerBody(const ast::BlockStmt* body);
  void lowerRecoverableBody(const ast::BlockStmt* body);
  void becomePartOf(const FunctionLowering& outer, const VariableSet& variables, const Values& values);
  void lowerPiece(ArrayRef<const ast::Expr*> within, const Value& target, Expressions::Piece piece);
  // initializers.cpp
  bool initializeIfLinked(const Var* variable, const ast::Expr* value);
  // closures.cpp
  Call functionLiteral(const ast::FuncLit* literal);
  Call thunk(const ast::Expr* expr, StringRef kind);
  // statements.cpp
  void lower(const ast::Stmt* stmt, StringRef label = {});
  void lowerBlock(ast::List<ast::Stmt> body) {
    llvm::for_each(body, [&](const ast::Stmt* stmt) { lower(stmt); });
  }
  void lowerIf(const ast::IfStmt* stmt);
  void lowerReturn(const ast::ReturnStmt* stmt);
  void lowerJump(const ast::Stmt* stmt);
  void findLabels(const ast::Stmt* body);
  // loops.cpp
  void lowerFor(const ast::ForStmt* stmt, StringRef label);
  void lowerRange(const ast::RangeStmt* stmt, StringRef label);
  void rangeLoop(const ast::RangeStmt* stmt, StringRef label, function_ref<llvm::Value*()> more,
                 function_ref<Values()> fetch, Emitter step);
  void rangeOverIndices(const ast::RangeStmt* stmt, StringRef label);
  void rangeOverString(const ast::RangeStmt* stmt, StringRef label);
  void assignRangeVariables(const ast::RangeStmt* stmt, const Values& values);
  // range_function.cpp
  void rangeOverFunction(const ast::RangeStmt* stmt, StringRef label);
  void lowerRangeBody(const ast::RangeStmt* stmt, StringRef label);
  void leaveRangeBody(const ast::Stmt* exit);
  // switches.cpp
  void lowerSwitch(const ast::SwitchStmt* stmt, StringRef label);
  using Cases = std::vector<std::pair<const ast::Expr*, Block*>>;
  void dispatch(const ast::Expr* subject, const Cases& cases, Block* otherwise);
  void lowerTypeSwitch(const ast::TypeSwitchStmt* stmt, StringRef label);
  void lowerSelect(const ast::SelectStmt* stmt, StringRef label);
  void lowerClause(ast::List<ast::Stmt> body, StringRef label, Block* done, Block* next = nullptr);

  Builder& ir_;
  const Instance& instance_;
  const TypedSyntax& syntax_ = instance_.syntax;
  NestedNames& names_;
  Variables variables_{ir_, instance_};
  Expressions expressions_{ir_, syntax_, variables_, [this](auto* literal) { return functionLiteral(literal); },
                           std::bind_front(&FunctionLowering::lowerPiece, this)};
  Assignments assignments_{ir_, syntax_, variables_, expressions_};
  Defers defers_{ir_, variables_};
  Jumps jumps_;
  std::vector<const Var*> results_;
  // In the body of a range over a function: its state variable, and the jumps that leave it. See range_function.cpp.
  const Var* rangeState_ = nullptr;
  std::vector<const ast::Stmt*> rangeExits_;
};

}  // namespace mgo::codegen
