// Arithmetic and ordering. Where LLVM leaves a result undefined and Go does not, the code says what Go means.
#include "codegen/lower/values/operations.h"

namespace mgo::codegen {

using ast::Op;

static llvm::Value* divide(Builder& ir, Op op, const Value& left, const Value& right) {
  llvm::Value* x = left.scalar();
  llvm::Value* y = right.scalar();
  panicIf(ir, ir.CreateIsNull(y), runtime::panicdivide());
  if (isUnsigned(left.type)) return op == Op::kQuo ? ir.CreateUDiv(x, y) : ir.CreateURem(x, y);

  // The smallest integer divided by -1 wraps in Go, and traps in the processor.
  auto quotient = [&] { return ir.integer(op == Op::kQuo ? ir.CreateSDiv(x, y) : ir.CreateSRem(x, y)); };
  llvm::Value* ordinary = ir.CreateICmpNE(y, llvm::Constant::getAllOnesValue(y->getType()));
  if (ordinary == ir.getTrue()) return quotient().scalar();
  return ir
      .choose(ordinary, quotient,
              ir.integer(op == Op::kQuo ? ir.CreateNeg(x) : llvm::Constant::getNullValue(x->getType())))
      .scalar();
}

static llvm::Value* shift(Builder& ir, Op op, const Value& left, const Value& count) {
  if (!isUnsigned(count.type)) panicIf(ir, ir.CreateIsNeg(count.scalar()), runtime::panicshift());
  llvm::Value* x = left.scalar();
  unsigned width = x->getType()->getIntegerBitWidth();
  llvm::Value* inRange = ir.CreateICmpULT(count.scalar(), ir.getInt64(width));
  llvm::Value* amount = ir.CreateTrunc(count.scalar(), x->getType());
  if (op == Op::kShr && !isUnsigned(left.type))
    return ir.CreateAShr(x, ir.CreateSelect(inRange, amount, ir.getIntN(width, width - 1)));
  if (inRange == ir.getFalse()) return ir.getIntN(width, 0);
  llvm::Value* shifted = op == Op::kShl ? ir.CreateShl(x, amount) : ir.CreateLShr(x, amount);
  return inRange == ir.getTrue() ? shifted : ir.CreateSelect(inRange, shifted, ir.getIntN(width, 0));
}

static Value complexArithmetic(Builder& ir, Op op, const Value& left, const Value& right) {
  if (op == Op::kAdd || op == Op::kSub) {
    auto opcode = op == Op::kAdd ? llvm::Instruction::FAdd : llvm::Instruction::FSub;
    return {left.type,
            {ir.CreateBinOp(opcode, left.leaves[0], right.leaves[0]),
             ir.CreateBinOp(opcode, left.leaves[1], right.leaves[1])}};
  }
  // Go multiplies and divides in double precision, whatever the type.
  const Type* wide = ir.basic(TypeKind::kComplex128);
  Value x = convert(ir, left, wide);
  Value y = convert(ir, right, wide);
  if (op == Op::kQuo) return convert(ir, callRuntime(ir, runtime::divideComplex(x, y))[0], left.type);
  auto product = [&](int i, int j) { return ir.CreateFMul(x.leaves[i], y.leaves[j]); };
  return convert(ir, {wide, {ir.CreateFSub(product(0, 0), product(1, 1)), ir.CreateFAdd(product(0, 1), product(1, 0))}},
                 left.type);
}

Value arithmetic(Builder& ir, Op op, const Value& left, const Value& right) {
  if (isString(left.type)) return {left.type, callRuntime(ir, runtime::concat2(left, right))[0].leaves};
  if (isComplex(left.type)) return complexArithmetic(ir, op, left, right);
  if (op == Op::kShl || op == Op::kShr) return {left.type, {shift(ir, op, left, right)}};
  bool real = isFloat(left.type);
  if (!real && (op == Op::kQuo || op == Op::kRem)) return {left.type, {divide(ir, op, left, right)}};

  using llvm::Instruction;
  auto opcode = op == Op::kAdd   ? (real ? Instruction::FAdd : Instruction::Add)
                : op == Op::kSub ? (real ? Instruction::FSub : Instruction::Sub)
                : op == Op::kMul ? (real ? Instruction::FMul : Instruction::Mul)
                : op == Op::kQuo ? Instruction::FDiv
                : op == Op::kOr  ? Instruction::Or
                : op == Op::kXor ? Instruction::Xor
                                 : Instruction::And;
  llvm::Value* operand = op == Op::kAndNot ? ir.CreateNot(right.scalar()) : right.scalar();
  return {left.type, {ir.CreateBinOp(opcode, left.scalar(), operand)}};
}

llvm::Value* compare(Builder& ir, Op op, const Value& left, const Value& right) {
  if (op == Op::kEq) return isEqual(ir, left, right);
  if (op == Op::kNe) return ir.CreateNot(isEqual(ir, left, right));
  if (isString(left.type))
    return compare(ir, op, callRuntime(ir, runtime::compareStrings(left, right))[0], ir.integer(uint64_t{0}));

  using llvm::CmpInst;
  constexpr CmpInst::Predicate kSigned[] = {CmpInst::ICMP_SLT, CmpInst::ICMP_SLE, CmpInst::ICMP_SGT, CmpInst::ICMP_SGE};
  constexpr CmpInst::Predicate kUnsigned[] = {CmpInst::ICMP_ULT, CmpInst::ICMP_ULE, CmpInst::ICMP_UGT,
                                              CmpInst::ICMP_UGE};
  constexpr CmpInst::Predicate kFloat[] = {CmpInst::FCMP_OLT, CmpInst::FCMP_OLE, CmpInst::FCMP_OGT, CmpInst::FCMP_OGE};
  const auto* predicates = isFloat(left.type) ? kFloat : isUnsigned(left.type) ? kUnsigned : kSigned;
  return ir.CreateCmp(predicates[static_cast<int>(op) - static_cast<int>(Op::kLt)], left.scalar(), right.scalar());
}

}  // namespace mgo::codegen
