// Expression switches, type switches and select statements.
#include "codegen/lower/function.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

void FunctionLowering::lowerClause(ast::List<ast::Stmt> body, llvm::StringRef label, Block* done, Block* next) {
  jumpTargets_.push_back({label, done, nullptr});
  Block* outer = std::exchange(fallthrough_, next);
  llvm::SaveAndRestore scope(scope_);
  lowerBlock(body);
  fallthrough_ = outer;
  jumpTargets_.pop_back();
  builder.CreateBr(done);
}

void FunctionLowering::lowerSwitch(const ast::SwitchStmt* stmt, llvm::StringRef label) {
  lower(stmt->init);
  Block* done = newBlock("switch.done");
  Block* otherwise = done;
  std::vector<Block*> bodies;
  for (const ast::CaseClause* clause : stmt->clauses) {
    bodies.push_back(newBlock(clause->values.empty() ? "default" : "case"));
    if (clause->values.empty()) otherwise = bodies.back();
  }
  dispatch(stmt, bodies, otherwise);
  bodies.push_back(done);
  for (auto [i, clause] : llvm::enumerate(stmt->clauses)) {
    enter(bodies[i]);
    lowerClause(clause->body, label, done, bodies[i + 1]);
  }
  enter(done);
}

void FunctionLowering::dispatch(const ast::SwitchStmt* stmt, llvm::ArrayRef<Block*> bodies, Block* otherwise) {
  bool constant = true;
  for (const ast::CaseClause* clause : stmt->clauses)
    constant &=
        llvm::all_of(clause->values, [&](const ast::Expr* value) { return static_cast<bool>(typed(value).value); });
  order_.start(stmt->tag);
  Value tag = !stmt->tag ? Value{} : stable(constant ? evaluateBriefly(stmt->tag) : evaluate(stmt->tag));

  if (constant && stmt->tag && isInteger(tag.type)) {
    llvm::SwitchInst* table = builder.CreateSwitch(tag.scalar(), otherwise);
    llvm::DenseSet<llvm::Value*> seen;  // In generic code two constants can be equal.
    for (auto [clause, body] : llvm::zip(stmt->clauses, bodies)) {
      for (const ast::Expr* value : clause->values) {
        llvm::Value* number = package_.constant(typed(value).value, tag.type).scalar();
        if (seen.insert(number).second) table->addCase(cast<llvm::ConstantInt>(number), body);
      }
    }
    return;
  }
  if (constant && stmt->tag && isString(tag.type)) return dispatchOnText(stmt, tag, bodies, otherwise);
  for (auto [clause, body] : llvm::zip(stmt->clauses, bodies)) {
    for (const ast::Expr* value : clause->values) {
      At at(*this, value->range.begin);
      Block* next = newBlock("case.test");
      if (stmt->tag)
        builder.CreateCondBr(equal(tag, evaluateWhole(value)), body, next);
      else if (isInterface(typeOf(value)))  // The missing tag is true, which an interface may hold.
        builder.CreateCondBr(equal(boolean(builder.getTrue()), evaluateWhole(value)), body, next);
      else
        branchOn(value, body, next);
      enter(next);
    }
  }
  builder.CreateBr(otherwise);
}

// Switches on the length, and then on whichever byte tells the remaining cases apart.
void FunctionLowering::dispatchOnText(const ast::SwitchStmt* stmt, const Value& tag, llvm::ArrayRef<Block*> bodies,
                                      Block* otherwise) {
  using Cases = std::map<llvm::StringRef, Block*>;
  Cases all;
  for (auto [clause, body] : llvm::zip(stmt->clauses, bodies)) {
    for (const ast::Expr* value : clause->values) all.emplace(typed(value).value.asString(), body);
  }
  auto split = [&](auto& self, const Cases& cases, llvm::Value* subject,
                   llvm::function_ref<uint64_t(llvm::StringRef)> keyOf) -> void {
    std::map<uint64_t, Cases> groups;
    for (const auto& entry : cases) groups[keyOf(entry.first)].insert(entry);
    llvm::SwitchInst* table = builder.CreateSwitch(subject, otherwise);
    for (const auto& [key, group] : groups) {
      enter(newBlock("case.test"));
      table->addCase(builder.getIntN(subject->getType()->getIntegerBitWidth(), key), builder.GetInsertBlock());
      auto [first, body] = *group.begin();
      if (group.size() == 1) {
        builder.CreateCondBr(equal(string(first), tag), body, otherwise);
        continue;
      }
      size_t at = std::ranges::mismatch(first, group.rbegin()->first).in1 - first.begin();
      Value byte = load(element(tag.data(), package_.basic(TypeKind::kUint8), builder.getInt64(at)));
      self(self, group, byte.scalar(), [&](llvm::StringRef text) { return text.bytes_begin()[at]; });
    }
  };
  split(split, all, tag.length(), [](llvm::StringRef text) { return text.size(); });
}

void FunctionLowering::lowerTypeSwitch(const ast::TypeSwitchStmt* stmt, llvm::StringRef label) {
  lower(stmt->init);
  Value subject = evaluateWhole(stmt->subject);
  llvm::Value* dynamic = dynamicType(subject);
  Block* done = newBlock("switch.done");
  auto lowerCase = [&](const ast::CaseClause* clause, llvm::Value* typeWord) {
    At at(*this, clause->range.begin);
    llvm::SaveAndRestore scope(scope_);
    if (const Var* variable = info_.caseVariables.lookup(clause)) {
      bool narrowed = clause->values.size() == 1 && typeOf(clause->values[0])->kind != TypeKind::kUntypedNil;
      Value value = narrowed ? narrow(subject, concrete(variable->type), typeWord) : subject;
      store(declare(variable), value);
    }
    lowerClause(clause->body, label, done);
  };

  const ast::CaseClause* otherwise = nullptr;
  for (const ast::CaseClause* clause : stmt->clauses) {
    if (clause->values.empty()) {
      otherwise = clause;
      continue;
    }
    Block* body = newBlock("case");
    Block* next = nullptr;
    llvm::Value* typeWord = nullptr;
    for (const ast::Expr* type : clause->values) {
      if (next) enter(next);
      llvm::Value* matches = nullptr;
      std::tie(matches, typeWord) = testType(dynamic, typeOf(type));
      next = newBlock("case.test");
      builder.CreateCondBr(matches, body, next);
    }
    enter(body);
    lowerCase(clause, typeWord);
    enter(next);
  }
  if (otherwise) lowerCase(otherwise, nullptr);
  enter(done);
}

void FunctionLowering::lowerSelect(const ast::SelectStmt* stmt, llvm::StringRef label) {
  auto clauses = llvm::to_vector(
      llvm::make_filter_range(stmt->clauses, [](const ast::CommClause* clause) { return clause->comm; }));
  const Type* caseType = package_.runtimeObject("selectCase")->type;
  Place cases = temporary(types_.arrayOf(caseType, static_cast<int64_t>(clauses.size())), "cases");
  std::vector<Place> buffers;
  for (auto [i, clause] : llvm::enumerate(clauses)) {
    At at(*this, clause->range.begin);
    const auto* send = dyn_cast<ast::SendStmt>(clause->comm);
    const auto* assign = dyn_cast<ast::AssignStmt>(clause->comm);
    const ast::Expr* receive = send ? nullptr : assign ? assign->values[0] : cast<ast::ExprStmt>(clause->comm)->expr;
    Value channel = evaluateWhole(send ? send->channel : cast<ast::UnaryExpr>(ast::unparen(receive))->operand);
    const Type* type = elementOf(channel.type);
    buffers.push_back(send     ? spill(stable(convert(evaluateWhole(send->value), type)))
                      : assign ? temporary(type, "received")
                               : Place{nil(), type});
    Place entry = element(cases.address, caseType, builder.getInt64(i));
    store(field(entry, "channel"), channel);
    store(field(entry, "value"), pointer(buffers.back().address));
    store(field(entry, "send"), boolean(builder.getInt1(send != nullptr)));
  }

  llvm::Value* count = builder.getInt64(clauses.size());
  bool blocks = clauses.size() == stmt->clauses.size();
  Values outcome = callRuntime(
      "chanSelect", {{types_.sliceOf(caseType), {cases.address, count, count}}, boolean(builder.getInt1(blocks))});
  Block* done = newBlock("select.done");
  llvm::SwitchInst* table = builder.CreateSwitch(outcome[0].scalar(), newBlock("unreachable"));
  size_t index = 0;
  for (const ast::CommClause* clause : stmt->clauses) {
    At at(*this, clause->range.begin);
    llvm::SaveAndRestore scope(scope_);
    enter(newBlock(clause->comm ? "case" : "default"));
    table->addCase(builder.getInt64(clause->comm ? index : -1), builder.GetInsertBlock());
    if (const auto* assign = llvm::dyn_cast_or_null<ast::AssignStmt>(clause->comm)) {
      for (const ast::Expr* target : assign->targets) order_.startOperands(target);
      assignValues(assign->targets, {load(buffers[index]), outcome[1]});
    }
    index += clause->comm != nullptr;
    lowerClause(clause->body, label, done);
  }
  enter(done);
}

}  // namespace mgo::codegen
