// For statements, other than those that range over a function.
#include "codegen/lower/statements/function.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mgo::codegen {

// Whether nothing in a post statement could hold on to a variable.
static bool isPlainStep(const ast::Stmt* post) {
  bool plain = true;
  auto visit = [&](const ast::Expr* expr) {
    return plain &= !isa<ast::FuncLit, ast::UnaryExpr, ast::SelectorExpr, ast::SliceExpr>(expr);
  };
  if (post) ast::walk(post, {visit, nullptr});
  return plain;
}

static bool isBenchmarkLoop(const TypedSyntax& syntax, const ast::ForStmt* stmt) {
  const auto* call = dyn_cast_or_null<ast::CallExpr>(stmt->condition);
  const auto* selector = call ? dyn_cast<ast::SelectorExpr>(call->callee) : nullptr;
  auto member = selector ? syntax.member(selector) : std::nullopt;
  return member && member->method && Names::traceback(member->method) == "testing.(*B).Loop";
}

// Makes the four blocks of a loop, and enters the first.
static std::array<Block*, 4> startLoop(Builder& ir, const std::string& name) {
  auto block = [&](const char* part) { return ir.newBlock(name + part); };
  std::array blocks{block(".test"), block(".body"), block(".next"), block(".done")};
  ir.enter(blocks[0]);
  return blocks;
}

// Goes back to the test, and then enters the block after the loop.
static void endLoop(Builder& ir, const TypedSyntax& syntax, Block* test, Block* done) {
  llvm::Instruction* backEdge = ir.CreateBr(test);
  if (syntax.package.input) {
    llvm::LLVMContext& context = ir.getContext();
    llvm::MDNode* loop = llvm::MDNode::getDistinct(
        context, {nullptr, llvm::MDNode::get(context, llvm::MDString::get(context, kPolledLoop))});
    loop->replaceOperandWith(0, loop);  // That is how LLVM identifies a loop.
    backEdge->setMetadata(llvm::LLVMContext::MD_loop, loop);
  }
  ir.enter(done);
}

// Each iteration has its own copy of the loop's variables. A program can tell only if one is boxed. Then each iteration
// allocates a new box, and a temporary, the carrier, takes the value from one box to the next.
void FunctionLowering::lowerFor(const ast::ForStmt* stmt, StringRef label) {
  lower(stmt->init);
  At at(ir_, stmt->range.begin);
  std::vector<std::pair<const Var*, Place>> carried;
  const auto* init = dyn_cast_or_null<ast::AssignStmt>(stmt->init);
  if (init && syntax_.package.goMinorAt(stmt->range.begin) >= 22) {
    for (const ast::Expr* target : init->targets) {
      const Var* variable = syntax_.definedBy(target);
      if (variable && variables_.isBoxed(variable))
        carried.emplace_back(variable, ir_.spill(ir_.stable(ir_.load(variables_.placeOf(variable)))));
    }
  }
  // A post statement belongs to the next iteration, so it must use the next boxes if it could keep them.
  bool postFirst = !carried.empty() && !isPlainStep(stmt->post);
  Place started = postFirst ? ir_.spill(ir_.boolean(false)) : Place{};

  auto [test, body, next, done] = startLoop(ir_, "for");
  for (auto [variable, carrier] : carried) ir_.store(variables_.declare(variable), ir_.load(carrier));
  if (postFirst) ir_.ifThen(ir_.load(started).scalar(), "for.post", [&] { lower(stmt->post); });
  if (stmt->condition) expressions_.branchOn(stmt->condition, body, done);

  ir_.enter(body);
  jumps_.inside({label, done, next}, [&] {
    llvm::SaveAndRestore measured(expressions_.benchmarking,
                                  expressions_.benchmarking || isBenchmarkLoop(syntax_, stmt));
    lower(stmt->body);
  });

  ir_.enter(next);
  for (auto [variable, carrier] : carried) {
    ir_.store(carrier, ir_.load(variables_.placeOf(variable)));
    variables_.moveTo(variable, carrier);
  }
  if (postFirst)
    ir_.store(started, ir_.boolean(true));
  else
    lower(stmt->post);
  endLoop(ir_, syntax_, test, done);
}

void FunctionLowering::lowerRange(const ast::RangeStmt* stmt, StringRef label) {
  const Type* type = syntax_.typeOf(stmt->subject);
  if (as<Signature>(type)) return rangeOverFunction(stmt, label);
  if (isString(type)) return rangeOverString(stmt, label);
  if (!as<Map>(type) && !as<Chan>(type)) return rangeOverIndices(stmt, label);

  Value subject = expressions_.evaluateWhole(stmt->subject);
  Values current;
  if (const auto* map = as<Map>(type)) {
    Value iterator = ir_.pointer(ir_.spill(ir_.zero(ir_.unit.runtimeObject("mapIterator")->type)).address);
    callRuntime(ir_, runtime::mapIterate(subject, iterator), subject.type);
    auto more = [&] {
      current = callRuntime(ir_, runtime::mapNext(iterator), map);
      return ir_.CreateIsNotNull(current[0].scalar());
    };
    auto read = [&](int i, const Type* part) { return ir_.load(uncheckedPlace(current[i].scalar(), part)); };
    return rangeLoop(stmt, label, more, [&] { return Values{read(0, map->key), read(1, map->value)}; }, [] {});
  }
  auto more = [&] { return (current = receive(ir_, subject, stmt->key != nullptr))[1].scalar(); };
  rangeLoop(stmt, label, more, [&] { return current; }, [] {});
}

void FunctionLowering::rangeLoop(const ast::RangeStmt* stmt, StringRef label, function_ref<llvm::Value*()> more,
                                 function_ref<Values()> fetch, Emitter step) {
  // Before Go 1.22 all iterations share their variables.
  bool shared = stmt->define && syntax_.package.goMinorAt(stmt->range.begin) < 22;
  auto variables = llvm::map_to_vector(ArrayRef{stmt->key, stmt->value}, [&](const ast::Expr* target) {
    return shared && target ? syntax_.definedBy(target) : nullptr;
  });
  for (const Var* variable : variables) {
    if (variable) variables_.declareZeroed(variable);
  }
  auto [test, body, next, done] = startLoop(ir_, "range");
  ir_.CreateCondBr(more(), body, done);

  ir_.enter(body);
  Values values = fetch();
  if (!shared) assignRangeVariables(stmt, values);
  for (auto [variable, value] : llvm::zip(variables, values)) {
    if (variable) ir_.store(variables_.placeOf(variable), value);
  }
  jumps_.inside({label, done, next}, [&] { lower(stmt->body); });

  ir_.enter(next);
  step();
  endLoop(ir_, syntax_, test, done);
}

void FunctionLowering::assignRangeVariables(const ast::RangeStmt* stmt, const Values& values) {
  llvm::SmallVector<const ast::Expr*, 2> targets;
  for (const ast::Expr* target : {stmt->key, stmt->value}) {
    if (target) targets.push_back(target);
    expressions_.order.startOperands(target);
  }
  if (!stmt->define) return assignments_.assignValues(targets, values);
  for (auto [target, value] : llvm::zip(targets, values)) assignments_.assign(target, value);
}

// Over an integer, an array, a pointer to an array or a slice.
void FunctionLowering::rangeOverIndices(const ast::RangeStmt* stmt, StringRef label) {
  const Type* type = syntax_.typeOf(stmt->subject);
  bool elements = stmt->value && !isBlank(stmt->value);
  const auto* array = as<Array>(withoutPointer(type));

  // An array is not evaluated if only its length is wanted, but calls in the expression are made.
  bool calls = array && syntax_.hasCalls(stmt->subject);
  // Nothing can change the bytes of `[]byte(text)`, so they need no copy.
  const ast::Expr* text = syntax_.convertedFrom(stmt->subject);
  bool bytes = text && isString(syntax_.typeOf(text)) && !isString(type) && ir_.of(elementOf(type)).size == 1;
  Value subject =
      !array || elements || calls ? expressions_.evaluateWhole(bytes ? text : stmt->subject) : Value{type, {}};
  Value limit = isInteger(type) ? subject : ir_.integer(lengthOf(ir_, subject, false));
  llvm::Value* data = !elements ? nullptr : as<Array>(type) ? ir_.spill(ir_.stable(subject)).address : subject.data();

  Place counter = ir_.spill(ir_.zero(limit.type));
  Value index;
  auto more = [&] { return compare(ir_, ast::Op::kLt, index = ir_.load(counter), limit); };
  auto fetch = [&] {
    if (!elements) return Values{index, index};
    if (as<Pointer>(type)) checkNotNil(ir_, data);
    return Values{index, ir_.load(ir_.element(data, array ? array->element : elementOf(type), index.scalar()))};
  };
  rangeLoop(stmt, label, more, fetch, [&] {
    llvm::Value* one = llvm::ConstantInt::get(index.scalar()->getType(), 1);
    ir_.store(counter, {index.type, {ir_.CreateAdd(index.scalar(), one, "", true, !isUnsigned(index.type))}});
  });
}

void FunctionLowering::rangeOverString(const ast::RangeStmt* stmt, StringRef label) {
  Value text = expressions_.evaluateWhole(stmt->subject);
  Place position = ir_.spill(ir_.integer(uint64_t{0}));
  Value index;
  auto more = [&] { return ir_.CreateICmpSLT((index = ir_.load(position)).scalar(), text.length()); };
  auto fetch = [&] {
    llvm::Value* first = ir_.load(ir_.element(text, index.scalar())).scalar();
    Value ascii{nullptr, {ir_.CreateZExt(first, ir_.getInt32Ty()), ir_.CreateNSWAdd(index.scalar(), ir_.getInt64(1))}};
    auto decode = [&] {
      Values decoded = callRuntime(ir_, runtime::decodeRune(text, index));
      return Value{nullptr, {decoded[0].scalar(), decoded[1].scalar()}};
    };
    Value runeAndNext = ir_.choose(ir_.CreateIsNeg(first), decode, ascii);
    ir_.store(position, ir_.integer(runeAndNext.leaves[1]));
    return Values{index, {ir_.basic(TypeKind::kInt32), {runeAndNext.leaves[0]}}};
  };
  rangeLoop(stmt, label, more, fetch, [] {});
}

}  // namespace mgo::codegen
