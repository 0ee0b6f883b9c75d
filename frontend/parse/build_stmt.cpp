#include "frontend/parse/builder.h"

namespace mgo::parse {

using namespace ast;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;

namespace {

// The x of `x.(type)`, or null if the expression is something else.
const Expr* typeSwitchSubject(const Expr* expr) {
  const auto* assertion = dyn_cast<TypeAssertExpr>(expr);
  return assertion && !assertion->type ? assertion->base : nullptr;
}

}  // namespace

const Stmt* Builder::assign(SourceRange range, Chain<Expr> targets, SourceRange op, bool define, Chain<Expr> values) {
  return node<AssignStmt>(range, Op::kNone, define, op.begin, targets, values);
}

const Stmt* Builder::opAssign(SourceRange range, const Expr* target, SourceRange opRange, const Expr* value) {
  Op op = Op::kAdd;
  while (spelling(op) != source_.slice(opRange).drop_back()) op = static_cast<Op>(static_cast<int>(op) + 1);
  return node<AssignStmt>(range, op, false, opRange.begin, chain(target), chain(value));
}

const Expr* Builder::asValue(const Stmt* stmt) {
  if (!stmt) return nullptr;
  if (const auto* expression = dyn_cast<ExprStmt>(stmt)) return expression->expr;
  const auto* assignment = dyn_cast<AssignStmt>(stmt);
  bool meantEquals = assignment && assignment->op == Op::kNone && !assignment->define;
  reporter_.error(stmt->range, meantEquals ? diag::kAssignmentAsValue : diag::kStatementAsValue,
                  source_.slice(stmt->range).split('\n').first.rtrim());
  return nullptr;
}

const Stmt* Builder::ifStmt(SourceRange range, const Header& header, const BlockStmt* then, const Stmt* otherwise) {
  if (!header.last && header.semicolon.begin && header.semicolon.begin == header.semicolon.end) {
    reporter_.error(header.semicolon, diag::kUnexpectedToken, "newline", "{ after if clause");
  } else if (!header.last) {
    SourceRange brace{then->range.begin, then->range.begin + 1};
    reporter_.error(header.semicolon.begin ? header.semicolon : brace, diag::kMissingCondition);
  }
  return node<IfStmt>(range, header.init, asValue(header.last), then, otherwise);
}

const Stmt* Builder::forStmt(SourceRange range, const Stmt* init, const Stmt* condition, const Stmt* post,
                             const BlockStmt* body) {
  const auto* assignment = dyn_cast_if_present<AssignStmt>(post);
  if (assignment && assignment->define) reporter_.error(post->range, diag::kDeclarationInPost);
  return node<ForStmt>(range, init, asValue(condition), post, body);
}

const Stmt* Builder::rangeStmt(SourceRange range, Chain<Expr> variables, bool define, const Expr* subject,
                               const BlockStmt* body) {
  List<Expr> items = list(variables);
  auto item = [&](size_t index) { return index < items.size() ? items[index] : nullptr; };
  return node<RangeStmt>(range, item(0), item(1), define, subject, body, item(2));
}

const Stmt* Builder::switchStmt(SourceRange range, const Header& header, Chain<CaseClause> clauses) {
  const Ident* binding = nullptr;
  const Expr* subject = nullptr;
  if (const auto* expression = dyn_cast_if_present<ExprStmt>(header.last)) {
    subject = typeSwitchSubject(expression->expr);
  } else if (const auto* guard = dyn_cast_if_present<AssignStmt>(header.last)) {
    if (guard->define && guard->targets.size() == 1 && guard->values.size() == 1) {
      binding = dyn_cast<Ident>(guard->targets[0]);
    }
    if (binding) subject = typeSwitchSubject(guard->values[0]);
  }
  if (subject) return node<TypeSwitchStmt>(range, header.init, binding, subject, clauses);
  return node<SwitchStmt>(range, header.init, asValue(header.last), clauses);
}

}  // namespace mgo::parse
