// Statements, apart from assignments and switches.
#include "frontend/check/analyzer.h"

namespace mgo::check {

namespace {

bool isReceive(const ast::Expr* expr) {
  const auto* unary = dyn_cast<ast::UnaryExpr>(ast::unparen(expr));
  return unary && unary->op == ast::Op::kReceive;
}

bool isCommunication(const ast::Stmt* stmt) {
  if (const auto* plain = dyn_cast<ast::ExprStmt>(stmt)) return isReceive(plain->expr);
  if (const auto* assignment = dyn_cast<ast::AssignStmt>(stmt)) {
    return assignment->op == ast::Op::kNone && assignment->values.size() == 1 && isReceive(assignment->values.front());
  }
  return isa<ast::SendStmt>(stmt);
}

// A conversion, or a built-in that does nothing but give a result.
bool isOnlyForResult(const ast::CallExpr* call, const Info& info) {
  Mode callee = info.types.lookup(call->callee).mode;
  return callee == Mode::kType ||
         (callee == Mode::kBuiltin && !canStandAlone(cast<Builtin>(info.uses.lookup(nameIn(call->callee)))->id));
}

}  // namespace

void Analyzer::statements(ast::List<ast::Stmt> list) {
  for (const ast::Stmt* stmt : list) statement(stmt);
}

void Analyzer::block(const ast::BlockStmt* stmt) {
  auto scope = openScope();
  statements(stmt->body);
}

// Null stands for a part that was left out.
void Analyzer::statement(const ast::Stmt* stmt) {
  using Kind = ast::StmtKind;
  switch (stmt ? stmt->kind : Kind::kEmpty) {
    case Kind::kEmpty:
    case Kind::kBranch:  // See control_flow.h.
      return;
    case Kind::kDecl:
      for (const ast::Decl* decl : cast<ast::DeclStmt>(stmt)->decls) localDeclaration(decl);
      return;
    case Kind::kLabeled:
      return statement(cast<ast::LabeledStmt>(stmt)->body);
    case Kind::kExpr:
      return expressionStatement(cast<ast::ExprStmt>(stmt)->expr);
    case Kind::kSend:
      return send(cast<ast::SendStmt>(stmt));
    case Kind::kIncDec:
      return operateInPlace(stmt, cast<ast::IncDecStmt>(stmt)->target, cast<ast::IncDecStmt>(stmt)->op, nullptr);
    case Kind::kAssign:
      return assignment(cast<ast::AssignStmt>(stmt));
    case Kind::kGo:
      return postponedCall(cast<ast::GoStmt>(stmt)->call, "go");
    case Kind::kDefer:
      return postponedCall(cast<ast::DeferStmt>(stmt)->call, "defer");
    case Kind::kReturn:
      return returnStatement(cast<ast::ReturnStmt>(stmt));
    case Kind::kBlock:
      return block(cast<ast::BlockStmt>(stmt));
    case Kind::kIf:
      return ifStatement(cast<ast::IfStmt>(stmt));
    case Kind::kFor: {
      const auto* loop = cast<ast::ForStmt>(stmt);
      auto scope = openScope();
      statement(loop->init);
      if (loop->condition) condition(loop->condition, "for");
      statement(loop->post);
      return block(loop->body);
    }
    case Kind::kSwitch:
      return expressionSwitch(cast<ast::SwitchStmt>(stmt));
    case Kind::kTypeSwitch:
      return typeSwitch(cast<ast::TypeSwitchStmt>(stmt));
    case Kind::kSelect:
      return selectStatement(cast<ast::SelectStmt>(stmt));
    case Kind::kRange:
      return rangeStatement(cast<ast::RangeStmt>(stmt));
  }
}

// A chain of `else if` gets no more scopes than it needs, since finding a name looks in each.
void Analyzer::ifStatement(const ast::IfStmt* stmt) {
  auto scope = stmt->init ? openScope() : llvm::SaveAndRestore(here_.scope);
  statement(stmt->init);
  condition(stmt->condition, "if");
  block(stmt->then);
  statement(stmt->otherwise);
}

void Analyzer::condition(const ast::Expr* expr, StringRef keyword) {
  Operand x = value(expr);
  if (x && !allPossible(x.type, isBoolean)) {
    error(x, diag::kNonBooleanCondition, keyword);
  } else {
    settle(expr, basic(TypeKind::kBool));
  }
}

void Analyzer::expressionStatement(const ast::Expr* expr) {
  Operand x = complete(evaluate(expr));
  const auto* call = dyn_cast<ast::CallExpr>(ast::unparen(expr));
  if (!x || isReceive(expr) || (call && !isOnlyForResult(call, info_))) return;
  if (call || single(x)) error(x, diag::kUnusedValue, x);
}

void Analyzer::postponedCall(const ast::Expr* expr, StringRef keyword) {
  Operand x = evaluate(expr);
  const auto* call = dyn_cast<ast::CallExpr>(ast::unparen(expr));
  if (!x) return;
  if (!call) {
    error(expr, diag::kPostponedNonCall, keyword);
  } else if (call != expr) {
    error(expr, diag::kParenthesizedCall, keyword);
  } else if (info_.types.lookup(call->callee).mode == Mode::kType) {
    error(expr, diag::kPostponedConversion, keyword, x);
  } else if (isOnlyForResult(call, info_)) {
    error(expr, diag::kDiscardsResult, keyword, x);
  }
}

void Analyzer::send(const ast::SendStmt* stmt) {
  Operand channel = value(stmt->channel);
  Operand x = value(stmt->value);
  if (channel) assign(x, channelElement(channel, ast::ChanDir::kSend, channel), "send");
}

void Analyzer::selectStatement(const ast::SelectStmt* stmt) {
  const ast::Node* firstDefault = nullptr;
  for (const ast::CommClause* clause : stmt->clauses) {
    auto scope = openScope();
    size_t errors = diagnostics_.errorCount();
    if (!clause->comm) {
      checkOneDefault(clause, firstDefault, "select");
    } else if (const auto* plain = dyn_cast<ast::ExprStmt>(clause->comm)) {
      evaluate(plain->expr);
    } else {
      statement(clause->comm);
    }
    if (clause->comm && !isCommunication(clause->comm) && errors == diagnostics_.errorCount()) {
      error(clause->comm, diag::kInvalidSelectCase);
    }
    statements(clause->body);
  }
}

void Analyzer::rangeStatement(const ast::RangeStmt* stmt) {
  auto scope = openScope();
  Operand subject = value(stmt->subject);
  std::optional<Types> produced = subject ? rangeTypes(subject) : std::nullopt;
  const ast::Expr* excess = produced && produced->size() < 2 ? (produced->empty() ? stmt->key : stmt->value) : nullptr;
  if (excess) {
    error(excess, diag::kTooManyRangeVariables, subject,
          produced->empty() ? "no iteration variables" : "only one iteration variable");
    produced.reset();
  } else if (stmt->third) {
    error(stmt->third, diag::kThirdRangeVariable);
    produced.reset();
  }
  rangeVariables(stmt, subject, produced);
  block(stmt->body);
}

// The types of the values that each iteration produces.
std::optional<Types> Analyzer::rangeTypes(const Operand& subject) {
  const Type* common = commonUnderlying(subject.type);
  const Type* index = basic(TypeKind::kInt);
  std::string reason;
  if (!common) {
    reason = text(diag::kNoCommonType);
  } else if (isInteger(common)) {
    requireVersion(subject, 22, "range over an integer");
    return Types{subject.type};
  } else if (isString(common)) {
    return Types{index, basic(TypeKind::kInt32)};
  } else if (const auto* array = dyn_cast<Array>(arrayBehind(common))) {
    return Types{index, array->element};
  } else if (const auto* slice = dyn_cast<Slice>(common)) {
    return Types{index, slice->element};
  } else if (const auto* map = dyn_cast<Map>(common)) {
    return Types{map->key, map->value};
  } else if (isa<Chan>(common)) {
    return Types{channelElement(subject, ast::ChanDir::kReceive, subject)};
  } else if (const auto* function = dyn_cast<Signature>(common)) {
    const Signature* yield = function->params.size() == 1 ? commonAs<Signature>(function->params.front()) : nullptr;
    if (yield && function->results.empty() && yield->params.size() <= 2 && yield->results.size() == 1 &&
        yield->results.front()->kind == TypeKind::kBool) {
      requireVersion(subject, 23, "range over a function");
      return Types(TypeList(yield->params));
    }
    reason = text(diag::kNotAnIterator);
  }
  error(subject, diag::kCannotRange, subject, reason);
  return std::nullopt;
}

void Analyzer::rangeVariables(const ast::RangeStmt* stmt, Operand subject, std::optional<Types> produced) {
  llvm::SmallVector<const Var*, 2> declared;
  for (auto [i, target] : llvm::enumerate(std::array{stmt->key, stmt->value, stmt->third})) {
    if (!target) break;
    // An untyped integer takes the type of the variable that counts up to it.
    bool counts = produced && isUntyped((*produced)[i]);
    Operand item = produced ? Operand(Mode::kValue, (*produced)[i]) : Operand();
    item.expr = target;
    Operand& x = counts ? subject : item;
    if (!stmt->define) {
      const Type* type = targetType(target);
      if (assign(x, type, "range clause") && counts && !isInteger(x.type)) {
        error(target, diag::kMustBeInteger, "iteration variable", text(diag::kOfType, target, type));
      }
    } else if (const auto* name = dyn_cast<ast::Ident>(target)) {
      auto* variable = newObject<Var>(name);
      variable->type = assign(x, nullptr, "range clause") ? x.type : &kInvalidType;
      if (variable->type->flawed) used_.insert(variable);
      declared.push_back(variable);
    } else {
      error(target, diag::kNonName, target);
      evaluateAll(target);
    }
  }
  if (produced && !(stmt->key && isUntyped(produced->front()))) assign(subject, nullptr, "range clause");
  if (!declared.empty() && llvm::all_of(declared, [](const Var* variable) { return variable->name == "_"; })) {
    error(stmt->key, diag::kNoNewVariables);
  }
  for (const Var* variable : declared) declareVariable(variable);
}

}  // namespace mgo::check
