// Where each break, continue, fallthrough, goto and return of one function leads.
#pragma once

#include "codegen/lower/values/builder.h"

namespace mgo::codegen {

class Jumps {
 public:
  // A loop, or a clause of a switch or select statement.
  struct Enclosing {
    StringRef label;
    Block* breakTo = nullptr;
    Block* continueTo = nullptr;
    Block* fallthroughTo = nullptr;
  };

  Block* exit = nullptr;  // Where a return goes once it has stored its results.
  llvm::StringMap<Block*> labels;

  void inside(const Enclosing& statement, Emitter body) {
    enclosing_.push_back(statement);
    body();
    enclosing_.pop_back();
  }

  // Null if the target is outside the function, as it may be for the body of a range over a function.
  Block* targetOf(const ast::Stmt* jump) const {
    const auto* branch = dyn_cast<ast::BranchStmt>(jump);
    if (!branch) return exit;
    if (branch->branch == ast::BranchKind::kFallthrough) return enclosing_.back().fallthroughTo;
    if (branch->branch == ast::BranchKind::kGoto) return labels.lookup(branch->label->name);
    for (const Enclosing& statement : llvm::reverse(enclosing_)) {
      Block* target = branch->branch == ast::BranchKind::kBreak ? statement.breakTo : statement.continueTo;
      if (target && (!branch->label || branch->label->name == statement.label)) return target;
    }
    return nullptr;
  }

 private:
  std::vector<Enclosing> enclosing_;
};

}  // namespace mgo::codegen
