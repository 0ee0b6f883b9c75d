#include "codegen/lower/instance.h"

#include "codegen/lower/representation.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

namespace {

class UseFinder {
 public:
  UseFinder(check::Checker& checker, Instance& instance) : checker_(checker), instance_(instance) {}

  template <typename Node>
  void walk(const Node* root) {
    if (!root) return;
    auto expr = [&](const ast::Expr* e) { return visit(e); };
    auto stmt = [&](const ast::Stmt* s) { return visit(s); };
    ast::walk(root, {expr, stmt});
  }

 private:
  const Var* variable(const ast::Ident* name) const {
    return llvm::dyn_cast_or_null<Var>(checker_.info().uses.lookup(name));
  }

  bool passesPointer(const Type* type, const Member& member) const {
    for (unsigned index : member.path) {
      if (as<Pointer>(type)) return true;
      type = as<Struct>(type)->fields[index].type;
    }
    return as<Pointer>(type) != nullptr;
  }

  // Adds the variable that `expr` is, or is a part of.
  void mark(llvm::DenseSet<const Var*>& set, const ast::Expr* expr) {
    if (!expr) return;
    expr = ast::unparen(expr);
    if (const auto* name = dyn_cast<ast::Ident>(expr)) {
      if (const Var* found = variable(name)) set.insert(found);
    } else if (const auto* index = dyn_cast<ast::IndexExpr>(expr)) {
      if (as<Array>(typeOf(index->base))) mark(set, index->base);
    } else if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) {
      auto member = instance_.member(checker_, selector);
      if (member && !passesPointer(typeOf(selector->base), *member)) mark(set, selector->base);
    }
  }

  void walkClosure(SourceRange range, llvm::function_ref<void()> walkParts) {
    SourceRange outer = std::exchange(closure_, range);
    walkParts();
    closure_ = outer;
  }

  bool visit(const ast::Expr* expr) {
    if (auto typed = checker_.info().types.find(expr); typed != checker_.info().types.end()) {
      if (typed->second.mode == check::Mode::kType || typed->second.mode == check::Mode::kConstant) return false;
    }
    VariableUses& uses = instance_.uses;
    if (const auto* name = dyn_cast<ast::Ident>(expr)) {
      const Var* found = variable(name);
      if (found && (found->range.begin < closure_.begin || found->range.begin >= closure_.end))
        uses.captured.insert(found);
    } else if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr)) {
      if (unary->op == ast::Op::kAddress) mark(uses.addressed, unary->operand);
    } else if (const auto* slice = dyn_cast<ast::SliceExpr>(expr)) {
      if (as<Array>(typeOf(slice->base))) mark(uses.addressed, slice->base);
    } else if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) {
      auto member = instance_.member(checker_, selector);
      if (member && member->pointerReceiver) mark(uses.addressed, selector);
    } else if (const auto* literal = dyn_cast<ast::FuncLit>(expr)) {
      walkClosure(literal->range, [&] { walk<ast::Stmt>(literal->body); });
      return false;
    }
    return true;
  }

  bool visit(const ast::Stmt* stmt) {
    auto& reassigned = instance_.uses.reassigned;
    if (const auto* assign = dyn_cast<ast::AssignStmt>(stmt)) {
      for (const ast::Expr* target : assign->targets) mark(reassigned, target);
    } else if (const auto* step = dyn_cast<ast::IncDecStmt>(stmt)) {
      mark(reassigned, step->target);
    } else if (const auto* range = dyn_cast<ast::RangeStmt>(stmt)) {
      return visitRange(range);
    }
    return true;
  }

  bool visitRange(const ast::RangeStmt* range) {
    bool shared = range->define && instance_.package.goMinorAt(range->range.begin) < 22;
    for (const ast::Expr* target : {range->key, range->value}) {
      mark(instance_.uses.reassigned, target);
      if (!target || !shared) continue;
      const Object* declared = checker_.info().definitions.lookup(cast<ast::Ident>(target));
      if (declared) instance_.uses.reassigned.insert(cast<Var>(declared));
    }
    if (!instance_.rangesOverFunction(checker_, range)) return true;
    walk(range->subject);
    walkClosure(range->range, [&] {
      walk(range->key);
      walk(range->value);
      walk<ast::Stmt>(range->body);
    });
    return false;
  }

  const Type* typeOf(const ast::Expr* expr) const { return instance_.typeOf(checker_, expr); }

  check::Checker& checker_;
  Instance& instance_;
  SourceRange closure_{0, std::numeric_limits<SourceLoc>::max()};  // The innermost one being walked.
};

}  // namespace

const Type* Instance::typeOf(check::Checker& checker, const ast::Expr* expr) const {
  const Type* type = checker.info().types.find(expr)->second.type;
  return checker.types().defaultType(checker.types().substitute(type, substitution));
}

std::optional<Member> Instance::member(check::Checker& checker, const ast::SelectorExpr* selector) const {
  if (const auto* name = dyn_cast<ast::Ident>(selector->base)) {
    if (llvm::isa_and_nonnull<PackageName>(checker.info().uses.lookup(name))) return std::nullopt;
  }
  return checker.types().lookup(typeOf(checker, selector->base), selector->name->name, &package);
}

bool Instance::rangesOverFunction(check::Checker& checker, const ast::Stmt* stmt) const {
  const auto* range = dyn_cast<ast::RangeStmt>(stmt);
  return range && as<Signature>(typeOf(checker, range->subject));
}

void Instance::findUses(check::Checker& checker, const ast::Stmt* body) { UseFinder(checker, *this).walk(body); }

void Instance::findUses(check::Checker& checker, const ast::Expr* initializer) {
  UseFinder(checker, *this).walk(initializer);
}

}  // namespace mgo::codegen
