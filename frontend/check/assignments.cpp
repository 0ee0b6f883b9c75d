// Statements that give values to variables: `=`, `:=`, `op=`, `var` and `return`.
#include "frontend/check/analyzer.h"

namespace mgo::check {

namespace {

std::string counted(size_t count, StringRef noun) {
  return std::to_string(count) + " " + noun.str() + (count == 1 ? "" : "s");
}

}  // namespace

// The values for the targets, of which a null one has no type yet. Their number is not checked.
Operands Analyzer::valuesFor(TypeList targets, Exprs values, bool commaOk) {
  Operands operands = arguments(values);
  for (auto [i, x] : llvm::enumerate(operands)) x = complete(x, i < targets.size() ? targets[i] : nullptr);
  if (commaOk && targets.size() == 2 && operands.size() == 1 &&
      (operands[0].mode == Mode::kCommaOk || operands[0].mode == Mode::kMapIndex)) {
    operands.emplace_back(Mode::kValue, basic(TypeKind::kUntypedBool)).expr = values.front();
  }
  return operands;
}

bool Analyzer::checkValueCount(size_t targets, Exprs exprs, const Operands& values) {
  if (values.size() == targets) return true;
  if (llvm::any_of(values, std::logical_not())) return false;
  std::string source = counted(values.size(), "value");
  const auto* call = exprs.size() == 1 ? dyn_cast<ast::CallExpr>(ast::unparen(exprs.front())) : nullptr;
  if (call && info_.types.lookup(call->callee).mode != Mode::kType) source = text(diag::kReturns, call->callee, source);
  return error(SourceRange{exprs.front()->range.begin, exprs.back()->range.end}, diag::kAssignmentMismatch,
               counted(targets, "variable"), source);
}

// A variable that has no type takes its value's. One whose value is wrong is not also reported as unused.
void Analyzer::initialize(llvm::ArrayRef<Var*> variables, Exprs values, StringRef purpose) {
  Types targets;
  for (const Var* variable : variables) targets.push_back(variable->type);
  Operands operands = valuesFor(targets, values, true);
  bool matched = checkValueCount(variables.size(), values, operands);
  for (auto [i, variable] : llvm::enumerate(variables)) {
    bool valid = matched && assign(operands[i], targets[i], purpose);
    if (!targets[i]) variable->type = valid ? operands[i].type : &kInvalidType;
    if (!valid) used_.insert(variable);
  }
}

bool Analyzer::requireAssignable(const Operand& x) {
  if (!x || x.mode == Mode::kVariable || x.mode == Mode::kMapIndex) return static_cast<bool>(x);
  const auto* field = dyn_cast<ast::SelectorExpr>(ast::unparen(x.expr));
  if (field && info_.types.lookup(field->base).mode == Mode::kMapIndex)
    return error(x, diag::kAssignToMapField, x.expr);
  return error(x, diag::kCannotAssign, x);
}

// Null for `_`. Assigning to a variable does not count as using it.
const Type* Analyzer::targetType(const ast::Expr* target) {
  const auto* name = dyn_cast<ast::Ident>(ast::unparen(target));
  if (name && isBlank(name)) return nullptr;
  const auto* variable = name ? dyn_cast_if_present<Var>(find(name->name)) : nullptr;
  bool unused = variable && !used_.contains(variable);
  Operand x = value(target);
  if (unused) used_.erase(variable);
  return requireAssignable(x) ? x.type : &kInvalidType;
}

void Analyzer::assignment(const ast::AssignStmt* stmt) {
  if (stmt->define) return shortDeclaration(stmt);
  if (stmt->op != ast::Op::kNone) return operateInPlace(stmt, stmt->targets.front(), stmt->op, stmt->values.front());
  Types targets;
  for (const ast::Expr* target : stmt->targets) targets.push_back(targetType(target));
  Operands values = valuesFor(targets, stmt->values, true);
  bool matched = checkValueCount(targets.size(), stmt->values, values);
  for (auto [i, target] : llvm::enumerate(stmt->targets)) {
    if (matched && assign(values[i], targets[i], "assignment") && !targets[i]) {
      info_.types[target] = {Mode::kVariable, values[i].type, {}};
    }
  }
}

void Analyzer::shortDeclaration(const ast::AssignStmt* stmt) {
  llvm::SmallVector<Var*, 2> variables;
  llvm::SmallVector<const Var*, 2> fresh;
  llvm::SmallDenseSet<StringRef, 4> seen;
  bool valid = true;
  for (const ast::Expr* target : stmt->targets) {
    const auto* name = dyn_cast<ast::Ident>(target);
    bool repeated = name && !isBlank(name) && !seen.insert(name->name).second;
    if (name && !repeated && !here_.scope->names.contains(name->name)) {
      variables.push_back(newObject<Var>(name));
      if (!isBlank(name)) fresh.push_back(variables.back());
      continue;
    }
    Var* standIn = variables.emplace_back(newObject<Var>(nullptr));
    if (!name) evaluateAll(target);
    standIn->type =
        !name || repeated ? error(target, name ? diag::kRepeatedName : diag::kNonName, target) : targetType(target);
    valid &= name && !repeated && isa<Var>(find(name->name));
  }
  initialize(variables, stmt->values, "assignment");
  if (valid && fresh.empty()) error(SourceRange{stmt->opLoc, stmt->opLoc + 2}, diag::kNoNewVariables);
  for (const Var* variable : fresh) declareVariable(variable);
}

// `target op= operand`, or with no operand `target++` or `target--`.
void Analyzer::operateInPlace(const ast::Stmt* stmt, const ast::Expr* target, ast::Op op, const ast::Expr* operand) {
  Operand x = value(target);
  if (!operand) {
    if (x && !allPossible(x.type, isNumeric)) x = error(x, diag::kNonNumericStep, stmt, x.type);
    requireAssignable(x);
    return;
  }
  Operand y = value(operand);
  if (requireAssignable(x)) binary(stmt, op, x, y);
}

void Analyzer::returnStatement(const ast::ReturnStmt* stmt) {
  const std::vector<const Var*>& results = here_.function->heading->results;
  if (stmt->values.empty() && (results.empty() || !results.front()->name.empty())) {
    for (const Var* result : results) {
      const Object* inner = find(result->name);
      if (!inner || inner == result || inner->range.begin < results.back()->range.end) continue;
      error(stmt, diag::kResultShadowed, result->name);
      note(inner, diag::kDeclaredHere, "inner " + result->name.str());
    }
    return;
  }
  Types targets;
  for (const Var* result : results) targets.push_back(result->type);
  Operands values = valuesFor(targets, stmt->values, false);
  if (values.size() == targets.size()) {
    for (auto [x, target] : llvm::zip(values, targets)) assign(x, target, "return statement");
  } else if (llvm::none_of(values, std::logical_not())) {
    bool excess = values.size() > targets.size();
    Where where = values.empty() ? Where(stmt) : Where(excess ? values[targets.size()] : values.back());
    error(where, diag::kReturnCount, excess ? "too many" : "not enough", values, types_.tupleOf(targets));
  }
}

}  // namespace mgo::check
