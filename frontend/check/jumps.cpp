#include "frontend/check/control_flow.h"
#include "llvm/ADT/MapVector.h"

namespace mgo::check {

using llvm::dyn_cast;
using llvm::isa;

namespace {

const ast::Ident* firstVariableIn(const ast::Stmt* stmt) {
  if (const auto* assignment = dyn_cast<ast::AssignStmt>(stmt); assignment && assignment->define) {
    return dyn_cast<ast::Ident>(assignment->targets.front());
  }
  const auto* group = dyn_cast<ast::DeclStmt>(stmt);
  const auto* line = group && !group->decls.empty() ? dyn_cast<ast::VarDecl>(group->decls.front()) : nullptr;
  return line ? line->names.front() : nullptr;
}

class JumpChecker {
 public:
  explicit JumpChecker(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void check(const ast::BlockStmt* body) {
    visitBlock(body, body->body);
    for (const ast::BranchStmt* jump : unmatched_) checkLabelled(jump);
    for (const auto& [name, label] : labels_) {
      if (!label.used) diagnostics_.error(label.stmt->label->range, diag::kUnusedLabel, name);
    }
  }

 private:
  struct Label {
    const ast::LabeledStmt* stmt = nullptr;
    SourceRange block;
    const ast::Ident* lastVariable = nullptr;  // The last that the block declares before it.
    bool used = false;
  };

  // What a fallthrough at the end of a block would be.
  enum class Ending : uint8_t { kOther, kCase, kLastCase, kTypeCase };

  void visitBlock(const ast::Node* block, ast::List<ast::Stmt> body, Ending ending = Ending::kOther) {
    while (!body.empty() && isa<ast::EmptyStmt>(body.back())) body = body.drop_back();
    const ast::Ident* lastVariable = nullptr;
    for (const ast::Stmt* outer : body) {
      const ast::Stmt* stmt = outer;
      llvm::StringRef label;
      for (; const auto* labelled = dyn_cast<ast::LabeledStmt>(stmt); stmt = labelled->body) {
        label = labelled->label->name;
        declare({labelled, block->range, lastVariable});
      }
      if (const ast::Ident* variable = firstVariableIn(stmt)) lastVariable = variable;
      if (const auto* jump = dyn_cast<ast::BranchStmt>(stmt)) {
        visitJump(jump, outer == body.back() ? ending : Ending::kOther);
      } else {
        visit(stmt, label);
      }
    }
  }

  void declare(const Label& label) {
    const ast::Ident* name = label.stmt->label;
    if (name->name == "_") return;
    if (auto [first, added] = labels_.try_emplace(name->name, label); !added) {
      diagnostics_.error(name->range, diag::kLabelRedeclared, name->name)
          .note(first->second.stmt->label->range, diag::kOtherDeclaration, name->name);
    }
  }

  void visit(const ast::Stmt* stmt, llvm::StringRef label) {
    if (const auto* block = dyn_cast<ast::BlockStmt>(stmt)) return visitBlock(block, block->body);
    if (const auto* choice = dyn_cast<ast::IfStmt>(stmt)) {
      visit(choice->then, {});
      if (choice->otherwise) visit(choice->otherwise, {});
      return;
    }
    targets_.push_back({label, isa<ast::ForStmt, ast::RangeStmt>(stmt)});
    if (const auto* loop = dyn_cast<ast::ForStmt>(stmt)) visit(loop->body, {});
    if (const auto* loop = dyn_cast<ast::RangeStmt>(stmt)) visit(loop->body, {});
    if (const auto* choice = dyn_cast<ast::SwitchStmt>(stmt)) {
      for (const ast::CaseClause* clause : choice->clauses) {
        visitBlock(clause, clause->body, clause == choice->clauses.back() ? Ending::kLastCase : Ending::kCase);
      }
    }
    if (const auto* choice = dyn_cast<ast::TypeSwitchStmt>(stmt)) {
      for (const ast::CaseClause* clause : choice->clauses) visitBlock(clause, clause->body, Ending::kTypeCase);
    }
    if (const auto* choice = dyn_cast<ast::SelectStmt>(stmt)) {
      for (const ast::CommClause* clause : choice->clauses) visitBlock(clause, clause->body);
    }
    targets_.pop_back();
  }

  void visitJump(const ast::BranchStmt* jump, Ending ending) {
    if (jump->branch == ast::BranchKind::kFallthrough) {
      if (ending == Ending::kOther) diagnostics_.error(jump->range, diag::kMisplacedFallthrough);
      if (ending == Ending::kLastCase) diagnostics_.error(jump->range, diag::kFallthroughInLastCase);
      if (ending == Ending::kTypeCase) diagnostics_.error(jump->range, diag::kFallthroughInTypeSwitch);
      return;
    }
    bool isBreak = jump->branch == ast::BranchKind::kBreak;
    bool enclosed = jump->branch != ast::BranchKind::kGoto && llvm::any_of(targets_, [&](const Target& target) {
                      return (isBreak || target.loop) && (!jump->label || target.label == jump->label->name);
                    });
    if (!jump->label) {
      if (!enclosed) diagnostics_.error(jump->range, isBreak ? diag::kMisplacedBreak : diag::kMisplacedContinue);
    } else if (enclosed && jump->label->name != "_") {
      labels_[jump->label->name].used = true;
    } else {
      unmatched_.push_back(jump);
    }
  }

  void checkLabelled(const ast::BranchStmt* jump) {
    const ast::Ident* name = jump->label;
    auto* found = labels_.find(name->name);
    if (found == labels_.end()) {
      diagnostics_.error(name->range, diag::kUndefinedLabel, name->name);
      return;
    }
    Label& label = found->second;
    label.used = true;
    if (jump->branch != ast::BranchKind::kGoto) {
      bool isBreak = jump->branch == ast::BranchKind::kBreak;
      diagnostics_.error(name->range, diag::kInvalidLabel, isBreak ? "break" : "continue", name->name)
          .note(label.stmt->label->range, diag::kDeclaredHere, "label " + name->name.str());
    } else if (jump->range.begin < label.block.begin || jump->range.begin >= label.block.end) {
      diagnostics_.error(name->range, diag::kJumpIntoBlock, name->name)
          .note(label.stmt->label->range, diag::kDeclaredHere, "label " + name->name.str());
    } else if (label.lastVariable && label.lastVariable->range.begin > jump->range.begin) {
      diagnostics_.error(name->range, diag::kJumpOverVariable, name->name, label.lastVariable->name)
          .note(label.lastVariable->range, diag::kDeclaredHere, label.lastVariable->name);
    }
  }

  struct Target {
    llvm::StringRef label;
    bool loop;
  };

  Diagnostics& diagnostics_;
  llvm::MapVector<llvm::StringRef, Label> labels_;
  llvm::SmallVector<Target, 8> targets_;           // The enclosing statements that a break could leave.
  std::vector<const ast::BranchStmt*> unmatched_;  // Gotos, and other jumps whose label does not enclose them.
};

}  // namespace

void checkJumps(const ast::BlockStmt* body, Diagnostics& diagnostics) { JumpChecker(diagnostics).check(body); }

}  // namespace mgo::check
