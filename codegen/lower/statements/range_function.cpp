// Range over a function. The loop's body becomes a closure, which the iterator calls.
//
// A state variable catches iterators that misbehave. It also carries a jump out of the body: the
// closure notes which jump it was and returns false, and once the iterator has returned the
// enclosing function makes the jump.
#include "codegen/lower/statements/function.h"

namespace mgo::codegen {

// The state is one of the constants go::kRange*, or this plus the number of the jump that left the body.
constexpr int64_t kFirstExit = go::kRangeIteratorRecovered + 1;

void FunctionLowering::rangeOverFunction(const ast::RangeStmt* stmt, StringRef label) {
  Value iterator = expressions_.evaluateWhole(stmt->subject);
  const Var* stateVariable = variables_.invent("state", ir_.basic(TypeKind::kInt));
  Place state = variables_.declare(stateVariable, /*forceBox=*/true);
  ir_.store(state, ir_.integer(go::kRangeReady));

  ast::RangeStmt inside = *stmt;  // The subject is evaluated out here.
  ast::BadExpr nothing;
  inside.subject = &nothing;
  VariableSet variables = variables_.usedIn(&inside);
  variables.insert(stateVariable);
  walkOwn(stmt, [&](const ast::Stmt* inner) {
    if (isa<ast::ReturnStmt>(inner)) variables.insert_range(results_);
    if (isa<ast::DeferStmt>(inner)) variables.insert(defers_.frameRecord());
    return true;
  });

  const auto* signature = as<Signature>(iterator.type);
  FunctionSpec spec = names_.specFor("-range", as<Signature>(signature->params[0]), stmt->range.begin);
  std::vector<const ast::Stmt*> exits;
  Call yield = buildClosure(ir_, spec, variables_.capture(variables), [&](Builder& inner, const Values& captures) {
    inner.function->addFnAttr("function-inline-threshold", "2000");  // As a rule it has just one call.
    FunctionLowering body(inner, instance_, names_);
    body.becomePartOf(*this, variables, captures);
    body.rangeState_ = stateVariable;
    body.lowerRangeBody(stmt, label);
    exits = body.rangeExits_;
  });
  makeCall(ir_, {signature, nullptr, iterator.scalar(), {{signature->params[0], {yield.closure}}}});

  llvm::Value* outcome = ir_.load(state).scalar();
  auto is = [&](int64_t value) { return ir_.CreateICmpEQ(outcome, ir_.getInt64(value)); };
  panicIf(ir_, is(go::kRangeInBody), runtime::panicRangeFunc(ir_.integer(go::kRangeIteratorRecovered)));
  ir_.store(state, ir_.integer(go::kRangeFinished));
  for (auto [i, exit] : llvm::enumerate(exits))
    ir_.ifThen(is(kFirstExit + static_cast<int64_t>(i)), "range.exit", [&] { lowerJump(exit); });
}

void FunctionLowering::lowerRangeBody(const ast::RangeStmt* stmt, StringRef label) {
  Place state = variables_.placeOf(rangeState_);
  llvm::Value* before = ir_.load(state).scalar();
  llvm::Value* exited = ir_.CreateICmpSGE(before, ir_.getInt64(kFirstExit));
  panicIf(ir_, ir_.CreateICmpNE(before, ir_.getInt64(go::kRangeReady)),
          runtime::panicRangeFunc(ir_.integer(ir_.CreateSelect(exited, ir_.getInt64(go::kRangeStopped), before))));
  ir_.store(state, ir_.integer(go::kRangeInBody));

  Block* stop = ir_.newBlock("range.break");
  Block* next = ir_.newBlock("range.next");
  findLabels(stmt->body);
  assignRangeVariables(stmt, ir_.arguments);
  jumps_.inside({label, stop, next}, [&] { lower(stmt->body); });
  for (Block* block : {next, stop}) {
    ir_.enter(block);
    ir_.store(state, ir_.integer(block == next ? go::kRangeReady : go::kRangeStopped));
    ir_.finish({ir_.boolean(block == next)});
  }
}

void FunctionLowering::leaveRangeBody(const ast::Stmt* exit) {
  ir_.store(variables_.placeOf(rangeState_), ir_.integer(kFirstExit + rangeExits_.size()));
  rangeExits_.push_back(exit);
  ir_.finish({ir_.boolean(false)});
}

}  // namespace mgo::codegen
