// Simple statements, blocks and jumps.
#include "codegen/lower/statements/function.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mgo::codegen {

using ast::StmtKind;

void FunctionLowering::lower(const ast::Stmt* stmt, StringRef label) {
  if (!stmt) return;
  At at(ir_, stmt->range.begin);
  // Each variable opens a scope for the debugger, which only a declaration leaves open.
  std::optional<llvm::SaveAndRestore<llvm::DIScope*>> scope;
  if (!isa<ast::DeclStmt, ast::AssignStmt, ast::LabeledStmt>(stmt)) scope.emplace(ir_.scope);
  switch (stmt->kind) {
    case StmtKind::kEmpty:
      return;
    case StmtKind::kDecl:
      for (const ast::Decl* decl : cast<ast::DeclStmt>(stmt)->decls) {
        if (const auto* variables = dyn_cast<ast::VarDecl>(decl)) assignments_.lowerVariables(variables);
      }
      return;
    case StmtKind::kLabeled: {
      const auto* labeled = cast<ast::LabeledStmt>(stmt);
      if (labeled->label->name != "_") ir_.enter(jumps_.labels.at(labeled->label->name));
      return lower(labeled->body, labeled->label->name);
    }
    case StmtKind::kExpr: {
      const ast::Expr* expr = ast::unparen(cast<ast::ExprStmt>(stmt)->expr);
      if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr))
        receive(ir_, expressions_.evaluateWhole(unary->operand), /*wantValue=*/false);
      else
        expressions_.call(cast<ast::CallExpr>(expr));
      return;
    }
    case StmtKind::kSend: {
      const auto* send = cast<ast::SendStmt>(stmt);
      Values operands = expressions_.evaluateAll({send->channel, send->value}, 2);
      Place value = ir_.spill(ir_.stable(convert(ir_, operands[1], elementOf(operands[0].type))));
      if (ir_.of(value.type).size == 0) value.address = ir_.unit.data.zeros(0);
      callRuntime(ir_, runtime::chanSend(operands[0], ir_.pointer(value.address)));
      return;
    }
    case StmtKind::kIncDec:
      return assignments_.update(cast<ast::IncDecStmt>(stmt)->target, cast<ast::IncDecStmt>(stmt)->op, nullptr);
    case StmtKind::kAssign: {
      const auto* assign = cast<ast::AssignStmt>(stmt);
      if (assign->op == ast::Op::kNone) return assignments_.assignAll(assign->targets, assign->values);
      return assignments_.update(assign->targets[0], assign->op, assign->values[0]);
    }
    case StmtKind::kGo:
      ir_.callEntry("mgo_go", {thunk(cast<ast::GoStmt>(stmt)->call, ".gowrap").closure});
      if (ir_.unit.modes.explore) callRuntime(ir_, runtime::afterGo());
      return;
    case StmtKind::kDefer:
      return defers_.add(thunk(cast<ast::DeferStmt>(stmt)->call, ".deferwrap"));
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

void FunctionLowering::lowerIf(const ast::IfStmt* stmt) {
  lower(stmt->init);
  At at(ir_, stmt->condition->range.begin);
  Block* then = ir_.newBlock("if.then");
  Block* done = ir_.newBlock("if.done");
  Block* otherwise = stmt->otherwise ? ir_.newBlock("if.else") : done;
  expressions_.branchOn(stmt->condition, then, otherwise);
  ir_.enter(then);
  lower(stmt->then);
  if (stmt->otherwise) {
    ir_.CreateBr(done);
    ir_.enter(otherwise);
    lower(stmt->otherwise);
  }
  ir_.enter(done);
}

void FunctionLowering::lowerReturn(const ast::ReturnStmt* stmt) {
  if (stmt->values.empty()) return lowerJump(stmt);
  for (auto [value, result] : llvm::zip(stmt->values, results_))
    expressions_.order.start(value, syntax_.concrete(result->type));
  Values values = expressions_.evaluateAll(stmt->values, results_.size());
  for (auto [value, result] : llvm::zip(values, results_)) value = convert(ir_, value, syntax_.concrete(result->type));
  // The result variables matter only if something can look at them after this statement.
  bool shared = llvm::any_of(results_, [&](const Var* result) { return variables_.isBoxed(result); });
  if (!shared && !rangeState_ && !defers_.any()) return ir_.finish(values);

  for (Value& value : values) value = values.size() > 1 ? ir_.stable(value) : value;
  for (auto [i, value, result] : llvm::enumerate(values, results_)) {
    Place place = variables_.placeOf(result);
    // To Go, returning a result variable in its own place is no write.
    place.unchecked = i < stmt->values.size() && syntax_.objectOf(ast::unparen(stmt->values[i])) == result;
    ir_.store(place, value);
  }
  lowerJump(stmt);
}

// Carries out a branch statement, or a return statement whose results are in place.
void FunctionLowering::lowerJump(const ast::Stmt* stmt) {
  Block* target = jumps_.targetOf(stmt);
  if (!target) return leaveRangeBody(stmt);
  ir_.CreateBr(target);
  ir_.enter(ir_.newBlock("unreachable"));
}

void FunctionLowering::findLabels(const ast::Stmt* body) {
  walkOwn(body, [&](const ast::Stmt* stmt) {
    if (const auto* labeled = dyn_cast<ast::LabeledStmt>(stmt))
      jumps_.labels[labeled->label->name] = ir_.newBlock(labeled->label->name);
    return !syntax_.rangesOverFunction(stmt);
  });
}

}  // namespace mgo::codegen
