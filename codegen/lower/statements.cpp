// Simple statements, blocks and jumps.
#include "codegen/lower/function.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mgo::codegen {

using namespace types;
using ast::StmtKind;
using llvm::cast;
using llvm::dyn_cast;

void FunctionLowering::lower(const ast::Stmt* stmt, llvm::StringRef label) {
  if (!stmt) return;
  At at(*this, stmt->range.begin);
  // Each variable opens a scope for the debugger, which only a declaration leaves open.
  std::optional<llvm::SaveAndRestore<llvm::DIScope*>> scope;
  if (!llvm::isa<ast::DeclStmt, ast::AssignStmt, ast::LabeledStmt>(stmt)) scope.emplace(scope_);
  switch (stmt->kind) {
    case StmtKind::kEmpty:
      return;
    case StmtKind::kDecl:
      for (const ast::Decl* decl : cast<ast::DeclStmt>(stmt)->decls) {
        if (const auto* variables = dyn_cast<ast::VarDecl>(decl)) lowerVariables(variables);
      }
      return;
    case StmtKind::kLabeled: {
      const auto* labeled = cast<ast::LabeledStmt>(stmt);
      if (labeled->label->name != "_") enter(labels_.at(labeled->label->name));
      return lower(labeled->body, labeled->label->name);
    }
    case StmtKind::kExpr: {
      const ast::Expr* expr = ast::unparen(cast<ast::ExprStmt>(stmt)->expr);
      if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr))
        receive(evaluateWhole(unary->operand), /*wantValue=*/false);
      else
        call(cast<ast::CallExpr>(expr));
      return;
    }
    case StmtKind::kSend: {
      const auto* send = cast<ast::SendStmt>(stmt);
      Values operands = evaluateAll({send->channel, send->value}, 2);
      Place value = spill(stable(convert(operands[1], elementOf(operands[0].type))));
      callRuntime("chanSend", {operands[0], pointer(of(value.type).size ? value.address : package_.zeros(0))});
      return;
    }
    case StmtKind::kIncDec:
      return update(cast<ast::IncDecStmt>(stmt)->target, cast<ast::IncDecStmt>(stmt)->op, nullptr);
    case StmtKind::kAssign:
      return lowerAssign(cast<ast::AssignStmt>(stmt));
    case StmtKind::kGo:
      callEntry("mgo_go", {thunk(cast<ast::GoStmt>(stmt)->call, ".gowrap").closure});
      return;
    case StmtKind::kDefer:
      return lowerDefer(cast<ast::DeferStmt>(stmt));
    case StmtKind::kReturn:
      return lowerReturn(cast<ast::ReturnStmt>(stmt));
    case StmtKind::kBranch:
      return lowerJump(stmt);
    case StmtKind::kBlock:
      return lowerBlock(cast<ast::BlockStmt>(stmt)->body);
    case StmtKind::kIf:
      return lowerIf(cast<ast::IfStmt>(stmt));
    case StmtKind::kSwitch:
      return lowerSwitch(cast<ast::SwitchStmt>(stmt), label);
    case StmtKind::kTypeSwitch:
      return lowerTypeSwitch(cast<ast::TypeSwitchStmt>(stmt), label);
    case StmtKind::kSelect:
      return lowerSelect(cast<ast::SelectStmt>(stmt), label);
    case StmtKind::kFor:
      return lowerFor(cast<ast::ForStmt>(stmt), label);
    case StmtKind::kRange:
      return lowerRange(cast<ast::RangeStmt>(stmt), label);
  }
}

void FunctionLowering::lowerBlock(ast::List<ast::Stmt> body) {
  for (const ast::Stmt* stmt : body) lower(stmt);
}

void FunctionLowering::lowerIf(const ast::IfStmt* stmt) {
  lower(stmt->init);
  At at(*this, stmt->condition->range.begin);
  Block* then = newBlock("if.then");
  Block* done = newBlock("if.done");
  Block* otherwise = stmt->otherwise ? newBlock("if.else") : done;
  branchOn(stmt->condition, then, otherwise);
  enter(then);
  lower(stmt->then);
  if (stmt->otherwise) {
    builder.CreateBr(done);
    enter(otherwise);
    lower(stmt->otherwise);
  }
  enter(done);
}

void FunctionLowering::lowerReturn(const ast::ReturnStmt* stmt) {
  if (stmt->values.empty()) return lowerJump(stmt);
  for (auto [value, result] : llvm::zip(stmt->values, results_)) order_.start(value, concrete(result->type));
  Values values = evaluateAll(stmt->values, results_.size());
  for (auto [value, result] : llvm::zip(values, results_)) value = convert(value, concrete(result->type));
  // The result variables matter only if something can look at them after this statement.
  bool shared = llvm::any_of(results_, [&](const Var* result) { return variables_.lookup(result).boxed; });
  if (!shared && !rangeBody_ && !frameRecord_ && staticDefers_.empty()) return finish(values);

  for (Value& value : values) value = values.size() > 1 ? stable(value) : value;
  for (auto [value, result] : llvm::zip(values, results_)) store(placeOf(result), value);
  lowerJump(stmt);
}

// Carries out a branch statement, or a return statement whose results are in place.
void FunctionLowering::lowerJump(const ast::Stmt* stmt) {
  const auto* branch = dyn_cast<ast::BranchStmt>(stmt);
  Block* target = nullptr;
  if (!branch) {
    target = exit_;
  } else if (branch->branch == ast::BranchKind::kFallthrough) {
    target = fallthrough_;
  } else if (branch->branch == ast::BranchKind::kGoto) {
    target = labels_.lookup(branch->label->name);
  } else {
    for (const JumpTarget& enclosing : llvm::reverse(jumpTargets_)) {
      if (target || (branch->label && branch->label->name != enclosing.label)) continue;
      target = branch->branch == ast::BranchKind::kBreak ? enclosing.breakTo : enclosing.continueTo;
    }
  }
  if (target)
    jump(target);
  else
    leaveRangeBody(stmt);
}

void FunctionLowering::findLabels(const ast::Stmt* body) {
  walkOwn(body, [&](const ast::Stmt* stmt) {
    if (const auto* labeled = dyn_cast<ast::LabeledStmt>(stmt))
      labels_[labeled->label->name] = newBlock(labeled->label->name);
    return !instance_.rangesOverFunction(package_.checker, stmt);
  });
}

}  // namespace mgo::codegen
