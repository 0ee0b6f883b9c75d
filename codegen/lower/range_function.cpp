// Range over a function. The loop's body becomes a closure, which the iterator calls.
//
// A state variable catches iterators that misbehave. It also carries a jump out of the body: the
// closure notes which jump it was and returns false, and once the iterator has returned the
// enclosing function makes the jump.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;

namespace {

// Those from zero to kIteratorRecovered are the arguments of runtime.panicRangeFunc.
enum State : int8_t { kReady = -1, kStopped, kInBody, kFinished, kIteratorRecovered, kFirstExit };

}  // namespace

void FunctionLowering::rangeOverFunction(const ast::RangeStmt* stmt, llvm::StringRef label) {
  Value iterator = evaluateWhole(stmt->subject);
  RangeBody body{hiddenVariable("state", package_.basic(TypeKind::kInt)), {}};
  Place state = declare(body.state, /*forceBox=*/true);
  store(state, integer(kReady));

  llvm::SetVector<const Var*, std::vector<const Var*>> variables;
  ast::RangeStmt inside = *stmt;  // The subject is evaluated out here.
  ast::BadExpr nothing;
  inside.subject = &nothing;
  variables.insert_range(freeVariables(&inside));
  variables.insert(body.state);
  walkOwn(stmt, [&](const ast::Stmt* inner) {
    if (llvm::isa<ast::ReturnStmt>(inner)) variables.insert_range(results_);
    if (llvm::isa<ast::DeferStmt>(inner)) variables.insert(frameRecord_);
    return true;
  });

  const auto* signature = as<Signature>(iterator.type);
  FunctionSpec spec = nestedSpec("-range", as<Signature>(signature->params[0]), stmt->range.begin);
  Call yield = closure(spec, capture(variables.getArrayRef()), [&](FunctionLowering& inner, const Values& captures) {
    inner.adopt(*this, variables.getArrayRef(), captures);
    inner.function_->addFnAttr("function-inline-threshold", "2000");  // As a rule it has just one call.
    inner.results_ = results_;
    inner.frameRecord_ = frameRecord_;
    inner.dynamicDefers_ = true;
    inner.rangeBody_ = &body;
    inner.lowerRangeBody(stmt, label);
  });
  emit({signature, nullptr, iterator.scalar(), {{signature->params[0], {yield.closure}}}});

  llvm::Value* outcome = load(state).scalar();
  auto is = [&](int64_t value) { return builder.CreateICmpEQ(outcome, builder.getInt64(value)); };
  panicIf(is(kInBody), "panicRangeFunc", {integer(kIteratorRecovered)});
  store(state, integer(kFinished));
  for (auto [i, exit] : llvm::enumerate(body.exits))
    ifThen(is(kFirstExit + static_cast<int64_t>(i)), "range.exit", [&] { lowerJump(exit); });
}

void FunctionLowering::lowerRangeBody(const ast::RangeStmt* stmt, llvm::StringRef label) {
  Place state = placeOf(rangeBody_->state);
  llvm::Value* before = load(state).scalar();
  llvm::Value* exited = builder.CreateICmpSGE(before, builder.getInt64(kFirstExit));
  panicIf(builder.CreateICmpNE(before, builder.getInt64(kReady)), "panicRangeFunc",
          {integer(builder.CreateSelect(exited, builder.getInt64(kStopped), before))});
  store(state, integer(kInBody));

  Block* stop = newBlock("range.break");
  Block* next = newBlock("range.next");
  jumpTargets_.push_back({label, stop, next});
  findLabels(stmt->body);
  assignRangeVariables(stmt, arguments);
  lower(stmt->body);
  for (Block* block : {next, stop}) {
    enter(block);
    store(state, integer(block == next ? kReady : kStopped));
    finish({boolean(builder.getInt1(block == next))});
  }
}

void FunctionLowering::leaveRangeBody(const ast::Stmt* exit) {
  store(placeOf(rangeBody_->state), integer(kFirstExit + rangeBody_->exits.size()));
  rangeBody_->exits.push_back(exit);
  finish({boolean(builder.getFalse())});
}

}  // namespace mgo::codegen
