#include "codegen/lower/expressions/variable_uses.h"

namespace mgo::codegen {

namespace {

class UseFinder {
 public:
  UseFinder(const TypedSyntax& syntax, VariableUses& uses) : syntax_(syntax), uses_(uses) {}

  template <typename Node>
  void walk(const Node* root) {
    if (!root) return;
    auto expr = [&](const ast::Expr* e) { return visit(e); };
    auto stmt = [&](const ast::Stmt* s) { return visit(s); };
    ast::walk(root, {expr, stmt});
  }

 private:
  const Var* variable(const ast::Ident* name) const { return dyn_cast_or_null<Var>(syntax_.objectOf(name)); }

  // Adds the variable that `expr` is, or is a part of.
  void mark(llvm::DenseSet<const Var*>& set, const ast::Expr* expr) {
    if (!expr) return;
    expr = ast::unparen(expr);
    if (const auto* name = dyn_cast<ast::Ident>(expr)) {
      if (const Var* found = variable(name)) set.insert(found);
    } else if (const auto* index = dyn_cast<ast::IndexExpr>(expr)) {
      if (as<Array>(syntax_.typeOf(index->base))) mark(set, index->base);
    } else if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) {
      auto member = syntax_.member(selector);
      if (member && !stepsToLastPointer(syntax_.typeOf(selector->base), *member)) mark(set, selector->base);
    }
  }

  void walkClosure(SourceRange range, function_ref<void()> walkParts) {
    SourceRange outer = std::exchange(closure_, range);
    walkParts();
    closure_ = outer;
  }

  bool visit(const ast::Expr* expr) {
    if (syntax_.isConstantOrType(expr)) return false;
    if (const auto* name = dyn_cast<ast::Ident>(expr)) {
      const Var* found = variable(name);
      if (found && (found->range.begin < closure_.begin || found->range.begin >= closure_.end))
        uses_.captured.insert(found);
    } else if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr)) {
      if (unary->op == ast::Op::kAddress) mark(uses_.addressed, unary->operand);
    } else if (const auto* slice = dyn_cast<ast::SliceExpr>(expr)) {
      if (as<Array>(syntax_.typeOf(slice->base))) mark(uses_.addressed, slice->base);
    } else if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) {
      auto member = syntax_.member(selector);
      if (member && member->pointerReceiver) mark(uses_.addressed, selector);
    } else if (const auto* literal = dyn_cast<ast::FuncLit>(expr)) {
      walkClosure(literal->range, [&] { walk<ast::Stmt>(literal->body); });
      return false;
    }
    return true;
  }

  bool visit(const ast::Stmt* stmt) {
    if (const auto* assign = dyn_cast<ast::AssignStmt>(stmt)) {
      for (const ast::Expr* target : assign->targets) mark(uses_.reassigned, target);
    } else if (const auto* step = dyn_cast<ast::IncDecStmt>(stmt)) {
      mark(uses_.reassigned, step->target);
    } else if (const auto* range = dyn_cast<ast::RangeStmt>(stmt)) {
      return visitRange(range);
    } else if (const auto* branch = dyn_cast<ast::BranchStmt>(stmt)) {
      uses_.hasGoto |= branch->branch == ast::BranchKind::kGoto;
    }
    return true;
  }

  bool visitRange(const ast::RangeStmt* range) {
    bool shared = range->define && syntax_.package.goMinorAt(range->range.begin) < 22;
    for (const ast::Expr* target : {range->key, range->value}) {
      mark(uses_.reassigned, target);
      if (target && shared && syntax_.definedBy(target)) uses_.reassigned.insert(syntax_.definedBy(target));
    }
    if (!syntax_.rangesOverFunction(range)) return true;
    walk(range->subject);
    walkClosure(range->range, [&] {
      walk(range->key);
      walk(range->value);
      walk<ast::Stmt>(range->body);
    });
    return false;
  }

  const TypedSyntax& syntax_;
  VariableUses& uses_;
  SourceRange closure_{0, std::numeric_limits<SourceLoc>::max()};  // The innermost one being walked.
};

}  // namespace

void findUses(const TypedSyntax& syntax, const ast::Stmt* root, VariableUses& uses) {
  UseFinder(syntax, uses).walk(root);
}

}  // namespace mgo::codegen
