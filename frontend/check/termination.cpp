#include "frontend/check/control_flow.h"

namespace mgo::check {

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;

namespace {

// Whether a break leaves `target`, which has the given label, or none.
bool isLeftByBreak(const ast::Stmt* target, llvm::StringRef label) {
  bool found = false;
  SourceLoc innerEnd = 0;  // A plain break before this point belongs to a statement inside the target.
  auto visit = [&](const ast::Stmt* stmt) {
    const auto* jump = dyn_cast<ast::BranchStmt>(stmt);
    if (jump && jump->branch == ast::BranchKind::kBreak) {
      found |= jump->label ? jump->label->name == label : jump->range.begin >= innerEnd;
    }
    if (stmt == target ||
        !isa<ast::ForStmt, ast::RangeStmt, ast::SwitchStmt, ast::TypeSwitchStmt, ast::SelectStmt>(stmt)) {
      return true;
    }
    innerEnd = std::max(innerEnd, stmt->range.end);
    return !label.empty();
  };
  ast::walk(target, {[](const ast::Expr*) { return false; }, visit});
  return found;
}

bool isPanic(const ast::Expr* expr, const Info& info) {
  const auto* call = dyn_cast<ast::CallExpr>(ast::unparen(expr));
  const auto* name = call ? dyn_cast<ast::Ident>(ast::unparen(call->callee)) : nullptr;
  const auto* builtin = llvm::dyn_cast_if_present<types::Builtin>(info.uses.lookup(name));
  return builtin && builtin->id == types::BuiltinId::kPanic;
}

bool terminates(const ast::Stmt* stmt, llvm::StringRef label, const Info& info) {
  auto listTerminates = [&](ast::List<ast::Stmt> list) {
    while (!list.empty() && isa<ast::EmptyStmt>(list.back())) list = list.drop_back();
    return !list.empty() && isTerminating(list.back(), info);
  };
  auto clausesTerminate = [&](auto clauses) {
    return llvm::all_of(clauses, [&](const auto* clause) { return listTerminates(clause->body); }) &&
           !isLeftByBreak(stmt, label);
  };
  auto switchTerminates = [&](ast::List<ast::CaseClause> clauses) {
    return llvm::any_of(clauses, [](const auto* clause) { return clause->values.empty(); }) &&
           clausesTerminate(clauses);
  };
  switch (stmt->kind) {
    case ast::StmtKind::kReturn:
      return true;
    case ast::StmtKind::kBranch:
      return cast<ast::BranchStmt>(stmt)->branch >= ast::BranchKind::kGoto;
    case ast::StmtKind::kExpr:
      return isPanic(cast<ast::ExprStmt>(stmt)->expr, info);
    case ast::StmtKind::kBlock:
      return listTerminates(cast<ast::BlockStmt>(stmt)->body);
    case ast::StmtKind::kLabeled:
      return terminates(cast<ast::LabeledStmt>(stmt)->body, cast<ast::LabeledStmt>(stmt)->label->name, info);
    case ast::StmtKind::kIf: {
      const auto* choice = cast<ast::IfStmt>(stmt);
      return choice->otherwise && isTerminating(choice->then, info) && isTerminating(choice->otherwise, info);
    }
    case ast::StmtKind::kFor:
      return !cast<ast::ForStmt>(stmt)->condition && !isLeftByBreak(stmt, label);
    case ast::StmtKind::kSwitch:
      return switchTerminates(cast<ast::SwitchStmt>(stmt)->clauses);
    case ast::StmtKind::kTypeSwitch:
      return switchTerminates(cast<ast::TypeSwitchStmt>(stmt)->clauses);
    case ast::StmtKind::kSelect:
      return clausesTerminate(cast<ast::SelectStmt>(stmt)->clauses);
    default:
      return false;
  }
}

}  // namespace

bool isTerminating(const ast::Stmt* stmt, const Info& info) { return terminates(stmt, {}, info); }

}  // namespace mgo::check
