// Unary and binary expressions.
#include "codegen/lower/expressions/expressions.h"
#include "llvm/IR/MDBuilder.h"

namespace mgo::codegen {

using ast::Op;

static bool isComparison(Op op) { return op >= Op::kEq && op <= Op::kGe; }

Value Expressions::unary(const ast::UnaryExpr* expr) {
  if (expr->op == Op::kReceive) return receive(ir_, evaluateWhole(expr->operand))[0];
  if (expr->op == Op::kAddress) {
    const auto* literal = dyn_cast<ast::CompositeLit>(ast::unparen(expr->operand));
    Place place = literal ? ir_.allocate(syntax_.typeOf(literal)) : placeOf(expr->operand);
    if (literal) fill(place, literal);
    return {syntax_.typeOf(expr), {place.address}};
  }
  Value value = evaluate(expr->operand);
  for (llvm::Value*& leaf : value.leaves) {
    if (expr->op == Op::kSub)
      leaf = isInteger(value.type) ? ir_.CreateNeg(leaf) : ir_.CreateFNeg(leaf);
    else if (expr->op != Op::kAdd)
      leaf = ir_.CreateNot(leaf);
  }
  return {syntax_.typeOf(expr), value.leaves};
}

Value Expressions::binary(const ast::BinaryExpr* expr) {
  if (expr->op == Op::kLogicalAnd || expr->op == Op::kLogicalOr) return logical(expr);
  if (isComparison(expr->op)) {
    Value left = evaluateBriefly(expr->left);
    return {syntax_.typeOf(expr), {compare(ir_, expr->op, left, evaluateBriefly(expr->right))}};
  }
  if (isString(syntax_.typeOf(expr))) return concatenate(expr);
  Value left = evaluate(expr->left);
  bool shifts = expr->op == Op::kShl || expr->op == Op::kShr;
  return arithmetic(ir_, expr->op, left, shifts ? evaluateIndex(expr->right) : evaluate(expr->right));
}

// A chain of + makes one string, not one for each operator.
Value Expressions::concatenate(const ast::BinaryExpr* expr) {
  Values parts;
  for (std::vector<const ast::Expr*> rest{expr}; !rest.empty();) {
    const ast::Expr* next = rest.back();
    rest.pop_back();
    const auto* sum = syntax_.typed(next).value ? nullptr : dyn_cast<ast::BinaryExpr>(ast::unparen(next));
    if (sum)
      rest.insert(rest.end(), {sum->right, sum->left});
    else
      parts.push_back(evaluate(next));
  }
  if (parts.size() == 2)
    return {syntax_.typeOf(expr), callRuntime(ir_, runtime::concat2(parts[0], parts[1]))[0].leaves};
  return {
      syntax_.typeOf(expr),
      callRuntime(ir_, runtime::concat(makeSlice(ir_, ir_.unit.types.sliceOf(syntax_.typeOf(expr)), parts)))[0].leaves};
}

Value Expressions::logical(const ast::BinaryExpr* expr) {
  llvm::Value* left = evaluateWhole(expr->left).scalar();
  bool conjunction = expr->op == Op::kLogicalAnd;
  Value result = ir_.choose(
      conjunction ? left : ir_.CreateNot(left), [&] { return evaluateWhole(expr->right); }, ir_.boolean(!conjunction));
  return {syntax_.typeOf(expr), result.leaves};
}

// LLVM guesses that a pointer is not nil, but an error usually is.
static llvm::MDNode* oddsOf(const TypedSyntax& syntax, const ast::BinaryExpr* comparison, llvm::LLVMContext& context) {
  constexpr unsigned kSuccesses = 31;  // For each failure.
  const auto* type = dyn_cast<Named>(syntax.typeOf(comparison->left));
  const auto* name = dyn_cast<ast::Ident>(comparison->right);
  if (!type || type->name->package || !name || name->name != "nil") return nullptr;
  bool failed = comparison->op == Op::kNe;
  return llvm::MDBuilder(context).createBranchWeights(failed ? 1 : kSuccesses, failed ? kSuccesses : 1);
}

void Expressions::branchOn(const ast::Expr* condition, Block* whenTrue, Block* whenFalse) {
  At at(ir_, condition->range.begin);
  const auto* expr = syntax_.typed(condition).value ? nullptr : dyn_cast<ast::BinaryExpr>(ast::unparen(condition));
  if (!expr || isComparison(expr->op)) {
    ir_.CreateCondBr(evaluateWhole(condition).scalar(), whenTrue, whenFalse,
                     expr ? oddsOf(syntax_, expr, ir_.unit.context) : nullptr);
    return;
  }
  bool conjunction = expr->op == Op::kLogicalAnd;
  Block* right = ir_.newBlock(conjunction ? "and" : "or");
  branchOn(expr->left, conjunction ? right : whenTrue, conjunction ? whenFalse : right);
  ir_.enter(right);
  branchOn(expr->right, whenTrue, whenFalse);
}

}  // namespace mgo::codegen
