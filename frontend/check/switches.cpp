// Expression switches and type switches.
#include <map>

#include "frontend/check/analyzer.h"

namespace mgo::check {

void Analyzer::checkOneDefault(const ast::Node* clause, const ast::Node*& first, StringRef keyword) {
  auto word = [](const ast::Node* node) {
    return SourceRange{node->range.begin, node->range.begin + static_cast<SourceLoc>(StringRef("default").size())};
  };
  if (!first) {
    first = clause;
    return;
  }
  error(word(clause), diag::kMultipleDefaults, keyword);
  note(word(first), diag::kFirstHere);
}

Operand Analyzer::switchTag(const ast::SwitchStmt* stmt) {
  if (!stmt->tag) return {Mode::kValue, basic(TypeKind::kBool)};
  Operand tag = value(stmt->tag);
  if (!assign(tag, nullptr, "switch expression")) return {};
  if (!types_.isComparable(tag.type) && !hasNil(tag.type)) return error(tag, diag::kCannotSwitch, tag);
  return tag;
}

Operand Analyzer::caseValue(const ast::Expr* expr, const Operand& tag) {
  Operand x = value(expr);
  if (!x || !tag) return {};
  bool matches = isUntyped(x.type) ? fit(x, tag.type) != Fit::kMismatch
                                   : isAssignable(x.type, tag.type) || isAssignable(tag.type, x.type);
  if (matches && !adoptOrReport(x, tag.type)) return {};
  std::optional<std::string> reason =
      matches ? whyIncomparable(ast::Op::kEq, x, tag) : text(diag::kMismatch, x.type, tag.type);
  if (!reason) return x;
  return error(x, diag::kInvalidCase, expr, tag.expr ? " on " + show(tag.expr) : "", *reason);
}

void Analyzer::expressionSwitch(const ast::SwitchStmt* stmt) {
  auto outer = openScope();
  statement(stmt->init);
  Operand tag = switchTag(stmt);
  std::map<std::pair<const Type*, std::string>, const ast::Expr*> seen;
  const ast::Node* firstDefault = nullptr;
  for (const ast::CaseClause* clause : stmt->clauses) {
    if (clause->values.empty()) checkOneDefault(clause, firstDefault, "switch");
    for (const ast::Expr* expr : clause->values) {
      Operand x = caseValue(expr, tag);
      // Like Go's compiler, this lets booleans and complex numbers repeat.
      if (!x.value.isString() && !(x.value.isReal() && !isComplex(x.type))) continue;
      if (auto [first, added] = seen.try_emplace({x.type, x.value.key()}, expr); !added) {
        error(expr, diag::kDuplicateCase, expr, "expression");
        note(first->second, diag::kFirstHere);
      }
    }
    auto inner = openScope();
    statements(clause->body);
  }
}

// The type of nil for `case nil`.
const Type* Analyzer::caseType(const ast::Expr* expr, const Operand& subject) {
  const auto* name = dyn_cast<ast::Ident>(ast::unparen(expr));
  if (name && find(name->name) == &nil_) return evaluate(expr).type;
  const Type* type = valueType(expr);
  if (subject && !canHold(subject.type, type)) {
    const auto* interface = cast<Interface>(subject.type->underlying());
    error(expr, diag::kImpossibleCase, subject, type, whyNotImplemented(type, interface));
    noteMethod(type, interface);
  }
  return type;
}

void Analyzer::typeSwitch(const ast::TypeSwitchStmt* stmt) {
  auto outer = openScope();
  statement(stmt->init);
  Operand subject = value(stmt->subject);
  if (!requireInterface(subject, "switch")) subject = {};
  const ast::Ident* binding = stmt->binding;
  if (binding && isBlank(binding)) error(std::exchange(binding, nullptr), diag::kNoNewVariables);

  llvm::SmallDenseMap<const Type*, const ast::Expr*, 8> seen;
  const ast::Node* firstDefault = nullptr;
  bool used = false;
  for (const ast::CaseClause* clause : stmt->clauses) {
    if (clause->values.empty()) checkOneDefault(clause, firstDefault, "switch");
    const Type* bound = subject.type;
    for (const ast::Expr* expr : clause->values) {
      const Type* type = caseType(expr, subject);
      if (clause->values.size() == 1 && !isUntyped(type)) bound = type;
      if (auto [first, added] = seen.try_emplace(type, expr); !added && !type->flawed) {
        error(expr, diag::kDuplicateCase, expr, "type");
        note(first->second, diag::kFirstHere);
      }
    }
    auto inner = openScope();
    Var* variable = binding ? newObject<Var>(binding) : nullptr;
    if (variable) {
      variable->type = bound;
      declare(variable);
      info_.caseVariables[clause] = variable;
    }
    statements(clause->body);
    used |= used_.contains(variable);
  }
  info_.definitions.erase(binding);  // It stands for a variable in each clause, not for one.
  if (binding && subject && !used && !package()->input) error(binding, diag::kUnusedVariable, binding->name);
}

}  // namespace mgo::check
