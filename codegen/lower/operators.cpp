// Unary and binary operators. Where LLVM leaves a result undefined and Go does not, the code says what Go means.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using ast::Op;
using llvm::dyn_cast;

namespace {

bool isComparison(Op op) { return op >= Op::kEq && op <= Op::kGe; }

}  // namespace

Value FunctionLowering::unary(const ast::UnaryExpr* expr) {
  if (expr->op == Op::kReceive) return receive(evaluateWhole(expr->operand))[0];
  if (expr->op == Op::kAddress) {
    const auto* literal = dyn_cast<ast::CompositeLit>(ast::unparen(expr->operand));
    Place place = literal ? allocate(typeOf(literal)) : placeOf(expr->operand);
    if (literal) fill(place, literal);
    return {typeOf(expr), {place.address}};
  }
  Value value = evaluate(expr->operand);
  for (llvm::Value*& leaf : value.leaves) {
    if (expr->op == Op::kSub)
      leaf = isInteger(value.type) ? builder.CreateNeg(leaf) : builder.CreateFNeg(leaf);
    else if (expr->op != Op::kAdd)
      leaf = builder.CreateNot(leaf);
  }
  return {typeOf(expr), value.leaves};
}

Value FunctionLowering::binary(const ast::BinaryExpr* expr) {
  if (expr->op == Op::kLogicalAnd || expr->op == Op::kLogicalOr) return logical(expr);
  if (isComparison(expr->op)) {
    Value left = evaluateBriefly(expr->left);
    return {typeOf(expr), {compare(expr->op, left, evaluateBriefly(expr->right))}};
  }
  if (isString(typeOf(expr))) return concatenate(expr);
  Value left = evaluate(expr->left);
  bool shifts = expr->op == Op::kShl || expr->op == Op::kShr;
  return arithmetic(expr->op, left, shifts ? evaluateIndex(expr->right) : evaluate(expr->right));
}

// For a shift, `right` comes from evaluateIndex.
Value FunctionLowering::arithmetic(Op op, const Value& left, const Value& right) {
  if (isString(left.type)) return {left.type, callRuntime("concat2", {left, right})[0].leaves};
  if (isComplex(left.type)) return complexArithmetic(op, left, right);
  if (op == Op::kShl || op == Op::kShr) return {left.type, {shift(op, left, right)}};
  bool real = isFloat(left.type);
  if (!real && (op == Op::kQuo || op == Op::kRem)) return {left.type, {divide(op, left, right)}};

  using llvm::Instruction;
  auto opcode = op == Op::kAdd   ? (real ? Instruction::FAdd : Instruction::Add)
                : op == Op::kSub ? (real ? Instruction::FSub : Instruction::Sub)
                : op == Op::kMul ? (real ? Instruction::FMul : Instruction::Mul)
                : op == Op::kQuo ? Instruction::FDiv
                : op == Op::kOr  ? Instruction::Or
                : op == Op::kXor ? Instruction::Xor
                                 : Instruction::And;
  llvm::Value* operand = op == Op::kAndNot ? builder.CreateNot(right.scalar()) : right.scalar();
  return {left.type, {builder.CreateBinOp(opcode, left.scalar(), operand)}};
}

llvm::Value* FunctionLowering::divide(Op op, const Value& left, const Value& right) {
  llvm::Value* x = left.scalar();
  llvm::Value* y = right.scalar();
  panicIf(builder.CreateIsNull(y), "panicdivide");
  if (isUnsigned(left.type)) return op == Op::kQuo ? builder.CreateUDiv(x, y) : builder.CreateURem(x, y);

  // The smallest integer divided by -1 wraps in Go, and traps in the processor.
  auto quotient = [&] { return integer(op == Op::kQuo ? builder.CreateSDiv(x, y) : builder.CreateSRem(x, y)); };
  llvm::Value* ordinary = builder.CreateICmpNE(y, llvm::Constant::getAllOnesValue(y->getType()));
  if (ordinary == builder.getTrue()) return quotient().scalar();
  return choose(ordinary, quotient,
                integer(op == Op::kQuo ? builder.CreateNeg(x) : llvm::Constant::getNullValue(x->getType())))
      .scalar();
}

llvm::Value* FunctionLowering::shift(Op op, const Value& left, const Value& count) {
  if (!isUnsigned(count.type)) panicIf(builder.CreateIsNeg(count.scalar()), "panicshift");
  llvm::Value* x = left.scalar();
  unsigned width = x->getType()->getIntegerBitWidth();
  llvm::Value* inRange = builder.CreateICmpULT(count.scalar(), builder.getInt64(width));
  llvm::Value* amount = builder.CreateTrunc(count.scalar(), x->getType());
  if (op == Op::kShr && !isUnsigned(left.type))
    return builder.CreateAShr(x, builder.CreateSelect(inRange, amount, builder.getIntN(width, width - 1)));
  if (inRange == builder.getFalse()) return builder.getIntN(width, 0);
  llvm::Value* shifted = op == Op::kShl ? builder.CreateShl(x, amount) : builder.CreateLShr(x, amount);
  return inRange == builder.getTrue() ? shifted : builder.CreateSelect(inRange, shifted, builder.getIntN(width, 0));
}

Value FunctionLowering::complexArithmetic(Op op, const Value& left, const Value& right) {
  if (op == Op::kAdd || op == Op::kSub) {
    auto opcode = op == Op::kAdd ? llvm::Instruction::FAdd : llvm::Instruction::FSub;
    return {left.type,
            {builder.CreateBinOp(opcode, left.leaves[0], right.leaves[0]),
             builder.CreateBinOp(opcode, left.leaves[1], right.leaves[1])}};
  }
  // Go multiplies and divides in double precision, whatever the type.
  const Type* wide = package_.basic(TypeKind::kComplex128);
  Value x = convert(left, wide);
  Value y = convert(right, wide);
  if (op == Op::kQuo) return convert(callRuntime("divideComplex", {x, y})[0], left.type);
  auto product = [&](int i, int j) { return builder.CreateFMul(x.leaves[i], y.leaves[j]); };
  return convert(
      {wide, {builder.CreateFSub(product(0, 0), product(1, 1)), builder.CreateFAdd(product(0, 1), product(1, 0))}},
      left.type);
}

// A chain of + makes one string, not one for each operator.
Value FunctionLowering::concatenate(const ast::BinaryExpr* expr) {
  Values parts;
  for (std::vector<const ast::Expr*> rest{expr}; !rest.empty();) {
    const ast::Expr* next = rest.back();
    rest.pop_back();
    const auto* sum = typed(next).value ? nullptr : dyn_cast<ast::BinaryExpr>(ast::unparen(next));
    if (sum)
      rest.insert(rest.end(), {sum->right, sum->left});
    else
      parts.push_back(evaluate(next));
  }
  if (parts.size() == 2) return {typeOf(expr), callRuntime("concat2", parts)[0].leaves};
  return {typeOf(expr), callRuntime("concat", {sliceOf(types_.sliceOf(typeOf(expr)), parts)})[0].leaves};
}

Value FunctionLowering::logical(const ast::BinaryExpr* expr) {
  llvm::Value* left = evaluateWhole(expr->left).scalar();
  bool conjunction = expr->op == Op::kLogicalAnd;
  Value result = choose(
      conjunction ? left : builder.CreateNot(left), [&] { return evaluateWhole(expr->right); },
      boolean(builder.getInt1(!conjunction)));
  return {typeOf(expr), result.leaves};
}

void FunctionLowering::branchOn(const ast::Expr* condition, Block* whenTrue, Block* whenFalse) {
  At at(*this, condition->range.begin);
  const auto* expr = typed(condition).value ? nullptr : dyn_cast<ast::BinaryExpr>(ast::unparen(condition));
  if (!expr || isComparison(expr->op)) {
    builder.CreateCondBr(evaluateWhole(condition).scalar(), whenTrue, whenFalse);
    return;
  }
  bool conjunction = expr->op == Op::kLogicalAnd;
  Block* right = newBlock(conjunction ? "and" : "or");
  branchOn(expr->left, conjunction ? right : whenTrue, conjunction ? whenFalse : right);
  enter(right);
  branchOn(expr->right, whenTrue, whenFalse);
}

llvm::Value* FunctionLowering::compare(Op op, const Value& left, const Value& right) {
  if (op == Op::kEq) return equal(left, right);
  if (op == Op::kNe) return builder.CreateNot(equal(left, right));
  if (isString(left.type)) return compare(op, callRuntime("compareStrings", {left, right})[0], integer(uint64_t{0}));

  using llvm::CmpInst;
  constexpr CmpInst::Predicate kSigned[] = {CmpInst::ICMP_SLT, CmpInst::ICMP_SLE, CmpInst::ICMP_SGT, CmpInst::ICMP_SGE};
  constexpr CmpInst::Predicate kUnsigned[] = {CmpInst::ICMP_ULT, CmpInst::ICMP_ULE, CmpInst::ICMP_UGT,
                                              CmpInst::ICMP_UGE};
  constexpr CmpInst::Predicate kFloat[] = {CmpInst::FCMP_OLT, CmpInst::FCMP_OLE, CmpInst::FCMP_OGT, CmpInst::FCMP_OGE};
  const auto* predicates = isFloat(left.type) ? kFloat : isUnsigned(left.type) ? kUnsigned : kSigned;
  return builder.CreateCmp(predicates[static_cast<int>(op) - static_cast<int>(Op::kLt)], left.scalar(), right.scalar());
}

}  // namespace mgo::codegen
