// For statements, other than those that range over a function.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using llvm::dyn_cast;

namespace {

// Whether nothing in a post statement could hold on to a variable.
bool isPlainStep(const ast::Stmt* post) {
  bool plain = true;
  auto visit = [&](const ast::Expr* expr) {
    return plain &= !llvm::isa<ast::FuncLit, ast::UnaryExpr, ast::SelectorExpr, ast::SliceExpr>(expr);
  };
  if (post) ast::walk(post, {visit, nullptr});
  return plain;
}

}  // namespace

bool FunctionLowering::isBenchmarkLoop(const ast::ForStmt* stmt) {
  const auto* call = llvm::dyn_cast_or_null<ast::CallExpr>(stmt->condition);
  const auto* selector = call ? dyn_cast<ast::SelectorExpr>(call->callee) : nullptr;
  auto member = selector ? instance_.member(package_.checker, selector) : std::nullopt;
  return member && member->method && Names::traceback(member->method) == "testing.(*B).Loop";
}

// Each iteration has its own copy of the loop's variables. That can only be seen if one is boxed,
// and then a plain variable carries its value from each box to the next.
void FunctionLowering::lowerFor(const ast::ForStmt* stmt, llvm::StringRef label) {
  lower(stmt->init);
  At at(*this, stmt->range.begin);
  std::vector<std::pair<const Var*, Place>> carried;
  const auto* init = llvm::dyn_cast_or_null<ast::AssignStmt>(stmt->init);
  if (init && instance_.package.goMinorAt(stmt->range.begin) >= 22) {
    for (const ast::Expr* target : init->targets) {
      const Var* variable = definedBy(target);
      if (variable && variables_.at(variable).boxed)
        carried.emplace_back(variable, spill(stable(load(placeOf(variable)))));
    }
  }
  // A post statement belongs to the next iteration, so it must use the next boxes if it could keep them.
  bool postFirst = !carried.empty() && !isPlainStep(stmt->post);
  Place started = postFirst ? spill(boolean(builder.getFalse())) : Place{};

  Block* test = newBlock("for.test");
  Block* body = newBlock("for.body");
  Block* next = newBlock("for.next");
  Block* done = newBlock("for.done");
  enter(test);
  for (auto [variable, carrier] : carried) store(declare(variable), load(carrier));
  if (postFirst) ifThen(load(started).scalar(), "for.post", [&] { lower(stmt->post); });
  if (stmt->condition) branchOn(stmt->condition, body, done);

  enter(body);
  jumpTargets_.push_back({label, done, next});
  bool outer = std::exchange(benchmarking_, benchmarking_ || isBenchmarkLoop(stmt));
  lower(stmt->body);
  benchmarking_ = outer;
  jumpTargets_.pop_back();

  enter(next);
  for (auto [variable, carrier] : carried) {
    store(carrier, load(placeOf(variable)));
    variables_[variable] = {carrier.address};
  }
  if (postFirst)
    store(started, boolean(builder.getTrue()));
  else
    lower(stmt->post);
  builder.CreateBr(test);
  enter(done);
}

void FunctionLowering::lowerRange(const ast::RangeStmt* stmt, llvm::StringRef label) {
  const Type* type = typeOf(stmt->subject);
  if (as<Signature>(type)) return rangeOverFunction(stmt, label);
  if (isString(type)) return rangeOverString(stmt, label);
  if (!as<Map>(type) && !as<Chan>(type)) return rangeOverIndices(stmt, label);

  Value subject = evaluateWhole(stmt->subject);
  Values current;
  if (const auto* map = as<Map>(type)) {
    Value iterator = pointer(spill(zero(package_.runtimeObject("mapIterator")->type)).address);
    callMap("mapIterate", subject, {subject, iterator});
    auto more = [&] {
      return builder.CreateIsNotNull((current = callMap("mapNext", subject, {iterator}))[0].scalar());
    };
    auto fetch = [&] { return Values{load({current[0].scalar(), map->key}), load({current[1].scalar(), map->value})}; };
    return rangeLoop(stmt, label, more, fetch, [] {});
  }
  auto more = [&] { return (current = receive(subject, stmt->key != nullptr))[1].scalar(); };
  rangeLoop(stmt, label, more, [&] { return current; }, [] {});
}

void FunctionLowering::rangeLoop(const ast::RangeStmt* stmt, llvm::StringRef label,
                                 llvm::function_ref<llvm::Value*()> more, llvm::function_ref<Values()> fetch,
                                 Emitter step) {
  // Before Go 1.22 all iterations share their variables.
  bool shared = stmt->define && instance_.package.goMinorAt(stmt->range.begin) < 22;
  auto variables = llvm::map_to_vector(llvm::ArrayRef{stmt->key, stmt->value}, [&](const ast::Expr* target) {
    return shared && target ? definedBy(target) : nullptr;
  });
  for (const Var* variable : variables) {
    if (variable) declareZeroed(variable);
  }
  Block* test = newBlock("range.test");
  Block* body = newBlock("range.body");
  Block* next = newBlock("range.next");
  Block* done = newBlock("range.done");
  enter(test);
  builder.CreateCondBr(more(), body, done);

  enter(body);
  Values values = fetch();
  if (!shared) assignRangeVariables(stmt, values);
  for (auto [variable, value] : llvm::zip(variables, values)) {
    if (variable) store(placeOf(variable), value);
  }
  jumpTargets_.push_back({label, done, next});
  lower(stmt->body);
  jumpTargets_.pop_back();

  enter(next);
  step();
  builder.CreateBr(test);
  enter(done);
}

void FunctionLowering::assignRangeVariables(const ast::RangeStmt* stmt, const Values& values) {
  llvm::SmallVector<const ast::Expr*, 2> targets;
  for (const ast::Expr* target : {stmt->key, stmt->value}) {
    if (target) targets.push_back(target);
    order_.startOperands(target);
  }
  if (!stmt->define) return assignValues(targets, values);
  for (auto [target, value] : llvm::zip(targets, values)) assign(target, value);
}

// Over an integer, an array, a pointer to an array or a slice.
void FunctionLowering::rangeOverIndices(const ast::RangeStmt* stmt, llvm::StringRef label) {
  const Type* type = typeOf(stmt->subject);
  const auto* valueName = llvm::dyn_cast_or_null<ast::Ident>(stmt->value);
  bool elements = stmt->value && !(valueName && valueName->name == "_");
  const auto* array = as<Array>(as<Pointer>(type) ? elementOf(type) : type);

  // An array is not evaluated if only its length is wanted, but calls in the expression are made.
  bool calls = array && hasCalls(stmt->subject);
  // Nothing can change the bytes of `[]byte(text)`, so they need no copy.
  const ast::Expr* text = convertedFrom(stmt->subject);
  bool bytes = text && isString(typeOf(text)) && !isString(type) && of(elementOf(type)).size == 1;
  Value subject = !array || elements || calls ? evaluateWhole(bytes ? text : stmt->subject) : Value{type, {}};
  Value limit = isInteger(type) ? subject : integer(lengthOf(subject, false));
  llvm::Value* data = !elements ? nullptr : as<Array>(type) ? spill(stable(subject)).address : subject.data();

  Place counter = spill(zero(limit.type));
  Value index;
  auto more = [&] { return compare(ast::Op::kLt, index = load(counter), limit); };
  auto fetch = [&] {
    if (!elements) return Values{index, index};
    if (as<Pointer>(type)) checkNotNil(data);
    return Values{index, load(element(data, array ? array->element : elementOf(type), index.scalar()))};
  };
  rangeLoop(stmt, label, more, fetch, [&] {
    llvm::Value* one = llvm::ConstantInt::get(index.scalar()->getType(), 1);
    store(counter, {index.type, {builder.CreateAdd(index.scalar(), one, "", true, !isUnsigned(index.type))}});
  });
}

void FunctionLowering::rangeOverString(const ast::RangeStmt* stmt, llvm::StringRef label) {
  Value text = evaluateWhole(stmt->subject);
  Place position = spill(integer(uint64_t{0}));
  Value index;
  auto more = [&] { return builder.CreateICmpSLT((index = load(position)).scalar(), text.length()); };
  auto fetch = [&] {
    llvm::Value* first = load(element(text.data(), package_.basic(TypeKind::kUint8), index.scalar())).scalar();
    Value ascii{
        nullptr,
        {builder.CreateZExt(first, builder.getInt32Ty()), builder.CreateNSWAdd(index.scalar(), builder.getInt64(1))}};
    auto decode = [&] {
      Values decoded = callRuntime("decodeRune", {text, index});
      return Value{nullptr, {decoded[0].scalar(), decoded[1].scalar()}};
    };
    Value runeAndNext = choose(builder.CreateIsNeg(first), decode, ascii);
    store(position, integer(runeAndNext.leaves[1]));
    return Values{index, {package_.basic(TypeKind::kInt32), {runeAndNext.leaves[0]}}};
  };
  rangeLoop(stmt, label, more, fetch, [] {});
}

}  // namespace mgo::codegen
