// Expression switches, type switches and select statements.
#include "codegen/lower/statements/function.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mgo::codegen {

void FunctionLowering::lowerClause(ast::List<ast::Stmt> body, StringRef label, Block* done, Block* next) {
  llvm::SaveAndRestore scope(ir_.scope);
  jumps_.inside({label, done, nullptr, next}, [&] { lowerBlock(body); });
  ir_.CreateBr(done);
}

void FunctionLowering::lowerSwitch(const ast::SwitchStmt* stmt, StringRef label) {
  lower(stmt->init);
  Block* done = ir_.newBlock("switch.done");
  Block* otherwise = done;
  std::vector<Block*> bodies;
  Cases cases;
  for (const ast::CaseClause* clause : stmt->clauses) {
    bodies.push_back(ir_.newBlock(clause->values.empty() ? "default" : "case"));
    if (clause->values.empty()) otherwise = bodies.back();
    for (const ast::Expr* value : clause->values) cases.emplace_back(value, bodies.back());
  }
  dispatch(stmt->tag, cases, otherwise);
  bodies.push_back(done);
  for (auto [i, clause] : llvm::enumerate(stmt->clauses)) {
    ir_.enter(bodies[i]);
    lowerClause(clause->body, label, done, bodies[i + 1]);
  }
  ir_.enter(done);
}

using TextCases = std::map<StringRef, Block*>;

// Switches on the byte of `tag` at an index, or at first on its length. Cases that this does not tell apart are split
// again, by the first byte in which they differ. A case that is left alone is compared in full.
static void dispatchOnText(Builder& ir, const Value& tag, const TextCases& cases, Block* otherwise,
                           std::optional<size_t> at) {
  std::map<uint64_t, TextCases> groups;
  for (auto [text, body] : cases) groups[at ? text.bytes_begin()[*at] : text.size()].emplace(text, body);
  llvm::Value* subject = at ? ir.load(ir.element(tag, ir.getInt64(*at))).scalar() : tag.length();
  llvm::SwitchInst* table = ir.CreateSwitch(subject, otherwise);
  for (const auto& [key, group] : groups) {
    ir.enter(ir.newBlock("case.test"));
    table->addCase(ir.getIntN(subject->getType()->getIntegerBitWidth(), key), ir.GetInsertBlock());
    auto [first, body] = *group.begin();
    if (group.size() == 1)
      ir.CreateCondBr(isEqual(ir, ir.string(first), tag), body, otherwise);
    else
      dispatchOnText(ir, tag, group, otherwise,
                     std::ranges::mismatch(first, group.rbegin()->first).in1 - first.begin());
  }
}

void FunctionLowering::dispatch(const ast::Expr* subject, const Cases& cases, Block* otherwise) {
  bool constant = llvm::all_of(cases, [&](auto each) { return static_cast<bool>(syntax_.typed(each.first).value); });
  expressions_.order.start(subject);
  Value tag = ir_.boolean(true);
  if (subject) tag = ir_.stable(constant ? expressions_.evaluateBriefly(subject) : expressions_.evaluate(subject));

  if (constant && isInteger(tag.type)) {
    llvm::SwitchInst* table = ir_.CreateSwitch(tag.scalar(), otherwise);
    llvm::DenseSet<llvm::Value*> seen;  // In generic code two constants can be equal.
    for (auto [value, body] : cases) {
      llvm::Value* number = ir_.unit.data.constant(syntax_.typed(value).value, tag.type).scalar();
      if (seen.insert(number).second) table->addCase(cast<llvm::ConstantInt>(number), body);
    }
    return;
  }
  if (constant && isString(tag.type)) {
    TextCases texts;
    for (auto [value, body] : cases) texts.emplace(syntax_.typed(value).value.asString(), body);
    return dispatchOnText(ir_, tag, texts, otherwise, std::nullopt);
  }
  for (auto [value, body] : cases) {
    At at(ir_, value->range.begin);
    Block* next = ir_.newBlock("case.test");
    if (subject || isInterface(syntax_.typeOf(value)))  // A missing tag is true, which an interface may hold.
      ir_.CreateCondBr(isEqual(ir_, tag, expressions_.evaluateWhole(value)), body, next);
    else
      expressions_.branchOn(value, body, next);
    ir_.enter(next);
  }
  ir_.CreateBr(otherwise);
}

void FunctionLowering::lowerTypeSwitch(const ast::TypeSwitchStmt* stmt, StringRef label) {
  lower(stmt->init);
  Value subject = expressions_.evaluateWhole(stmt->subject);
  llvm::Value* dynamic = dynamicType(ir_, subject);
  Block* done = ir_.newBlock("switch.done");
  auto lowerCase = [&](const ast::CaseClause* clause, llvm::Value* typeWord) {
    At at(ir_, clause->range.begin);
    llvm::SaveAndRestore scope(ir_.scope);
    if (const Var* variable = syntax_.info.caseVariables.lookup(clause)) {
      bool narrowed = clause->values.size() == 1 && syntax_.typeOf(clause->values[0])->kind != TypeKind::kUntypedNil;
      Value value = narrowed ? narrow(ir_, subject, syntax_.concrete(variable->type), typeWord) : subject;
      ir_.store(variables_.declare(variable), value);
    }
    lowerClause(clause->body, label, done);
  };

  const ast::CaseClause* otherwise = nullptr;
  for (const ast::CaseClause* clause : stmt->clauses) {
    if (clause->values.empty()) {
      otherwise = clause;
      continue;
    }
    Block* body = ir_.newBlock("case");
    Block* next = nullptr;
    llvm::Value* typeWord = nullptr;
    for (const ast::Expr* type : clause->values) {
      if (next) ir_.enter(next);
      llvm::Value* matches = nullptr;
      std::tie(matches, typeWord) = testType(ir_, dynamic, syntax_.typeOf(type));
      next = ir_.newBlock("case.test");
      ir_.CreateCondBr(matches, body, next);
    }
    ir_.enter(body);
    lowerCase(clause, typeWord);
    ir_.enter(next);
  }
  if (otherwise) lowerCase(otherwise, nullptr);
  ir_.enter(done);
}

void FunctionLowering::lowerSelect(const ast::SelectStmt* stmt, StringRef label) {
  auto clauses = llvm::to_vector(
      llvm::make_filter_range(stmt->clauses, [](const ast::CommClause* clause) { return clause->comm; }));
  const Type* caseType = ir_.unit.runtimeObject("selectCase")->type;
  Place cases = ir_.temporary(ir_.unit.types.arrayOf(caseType, static_cast<int64_t>(clauses.size())), "cases");
  std::vector<Place> buffers;
  for (auto [i, clause] : llvm::enumerate(clauses)) {
    At at(ir_, clause->range.begin);
    const auto* send = dyn_cast<ast::SendStmt>(clause->comm);
    const auto* assign = dyn_cast<ast::AssignStmt>(clause->comm);
    const ast::Expr* receive = send ? nullptr : assign ? assign->values[0] : cast<ast::ExprStmt>(clause->comm)->expr;
    Value channel =
        expressions_.evaluateWhole(send ? send->channel : cast<ast::UnaryExpr>(ast::unparen(receive))->operand);
    const Type* type = elementOf(channel.type);
    buffers.push_back(send     ? ir_.spill(ir_.stable(convert(ir_, expressions_.evaluateWhole(send->value), type)))
                      : assign ? ir_.temporary(type, "received")
                               : Place{ir_.nil(), type});
    Place entry = ir_.element(cases.address, caseType, ir_.getInt64(i));
    ir_.store(ir_.field(entry, "channel"), channel);
    ir_.store(ir_.field(entry, "value"), ir_.pointer(buffers.back().address));
    ir_.store(ir_.field(entry, "send"), ir_.boolean(send != nullptr));
  }

  bool blocks = clauses.size() == stmt->clauses.size();
  Values outcome = callRuntime(ir_, runtime::chanSelect(ir_.asSlice(cases), ir_.boolean(blocks)));
  Block* done = ir_.newBlock("select.done");
  llvm::SwitchInst* table = ir_.CreateSwitch(outcome[0].scalar(), ir_.newBlock("unreachable"));
  size_t index = 0;
  for (const ast::CommClause* clause : stmt->clauses) {
    At at(ir_, clause->range.begin);
    llvm::SaveAndRestore scope(ir_.scope);
    ir_.enter(ir_.newBlock(clause->comm ? "case" : "default"));
    table->addCase(ir_.getInt64(clause->comm ? index : -1), ir_.GetInsertBlock());
    if (const auto* assign = dyn_cast_or_null<ast::AssignStmt>(clause->comm)) {
      for (const ast::Expr* target : assign->targets) expressions_.order.startOperands(target);
      assignments_.assignValues(assign->targets, {ir_.load(buffers[index]), outcome[1]});
    }
    index += clause->comm != nullptr;
    lowerClause(clause->body, label, done);
  }
  ir_.enter(done);
}

}  // namespace mgo::codegen
