// Conversions, whether written out or implied by an assignment.
#include "codegen/lower/addresses.h"
#include "codegen/lower/function.h"
#include "llvm/IR/IntrinsicsX86.h"

namespace mgo::codegen {

using namespace types;
using llvm::dyn_cast;

namespace {

constexpr int kSliceTooShort = 8;  // For runtime.panicBounds.

bool isBytes(const Type* type) { return as<Slice>(type) && elementOf(type)->underlying()->kind == TypeKind::kUint8; }

}  // namespace

// For a value that is used at once and not kept: then string(bytes) needs no copy.
Value FunctionLowering::evaluateBriefly(const ast::Expr* expr) {
  const ast::Expr* operand = typed(expr).value || order_.holds(expr) ? nullptr : convertedFrom(expr);
  if (!operand || !isString(typeOf(expr)) || !isBytes(typeOf(operand))) return evaluate(expr);
  Value bytes = evaluate(operand);
  return {typeOf(expr), {bytes.data(), bytes.length()}};
}

Value FunctionLowering::convert(Value value, const Type* to) {
  const Type* from = value.type;
  if (from == to) return value;
  if (from->kind == TypeKind::kUntypedNil) return zero(to);
  if (isInterface(to)) return toInterface(value, to);
  if (isString(from) != isString(to) || (as<Slice>(from) && !as<Slice>(to))) return convertSequence(value, to);

  value.type = to;
  if (isNumeric(from) && isNumeric(to)) {
    // Through a type parameter, a constant may go between real and complex.
    value.leaves.resize(of(to).leaves.size(), llvm::Constant::getNullValue(value.leaves[0]->getType()));
    for (llvm::Value*& leaf : value.leaves) leaf = convertNumber(leaf, from, to);
  } else if (isNumeric(to)) {
    value.leaves = {builder.CreatePtrToInt(value.scalar(), builder.getInt64Ty())};
  } else if (isNumeric(from)) {
    value.leaves = {pointerAt(builder, value.scalar())};
  }
  return value;
}

llvm::Value* FunctionLowering::convertNumber(llvm::Value* value, const Type* from, const Type* to) {
  llvm::Type* type = of(to).leaves[0].type;
  if (!isInteger(from)) return isInteger(to) ? floatToInteger(value, to) : builder.CreateFPCast(value, type);
  if (isInteger(to)) return builder.CreateIntCast(value, type, !isUnsigned(from));
  return isUnsigned(from) ? builder.CreateUIToFP(value, type) : builder.CreateSIToFP(value, type);
}

// The specification leaves a value out of range to the implementation, and LLVM makes it poison.
// These are the instructions that Go's compiler picks, so the results are the same.
llvm::Value* FunctionLowering::floatToInteger(llvm::Value* value, const Type* to) {
  auto truncate = [&](llvm::Value* x, bool wide) {
    bool single = x->getType()->isFloatTy();
    auto id = single ? (wide ? llvm::Intrinsic::x86_sse_cvttss2si64 : llvm::Intrinsic::x86_sse_cvttss2si)
                     : (wide ? llvm::Intrinsic::x86_sse2_cvttsd2si64 : llvm::Intrinsic::x86_sse2_cvttsd2si);
    auto* vector = llvm::FixedVectorType::get(x->getType(), single ? 4 : 2);
    return builder.CreateIntrinsic(id, {}, {builder.CreateInsertElement(vector, x, uint64_t{0})});
  };
  uint64_t size = of(to).size;
  if (size < kWordSize || !isUnsigned(to))
    return builder.CreateTrunc(truncate(value, size == kWordSize || (size == 4 && isUnsigned(to))),
                               of(to).leaves[0].type);

  llvm::Value* half = llvm::ConstantFP::get(value->getType(), 0x1p63);
  llvm::Value* upper =
      builder.CreateOr(truncate(builder.CreateFSub(value, half), true), llvm::APInt::getSignedMinValue(64));
  return builder.CreateSelect(builder.CreateFCmpOLT(value, half), truncate(value, true), upper);
}

Value FunctionLowering::convertSequence(const Value& value, const Type* to) {
  auto through = [&](llvm::StringRef function, const Value& operand) {
    return Value{to, callRuntime(function, {operand})[0].leaves};
  };
  if (isInteger(value.type)) return through("stringFromRune", convert(value, package_.basic(TypeKind::kInt64)));
  if (isString(to)) return through(isBytes(value.type) ? "stringFromBytes" : "stringFromRunes", value);
  if (isString(value.type) && isBytes(to) && llvm::isa<llvm::Constant>(value.length())) {
    llvm::Value* copy = allocateArray(elementOf(to), value.length());
    move(copy, value.data(), elementOf(to), value.length());
    return {to, {copy, value.length(), value.length()}};
  }
  if (isString(value.type)) return through(isBytes(to) ? "bytesFromString" : "runesFromString", value);

  llvm::Value* length = builder.getInt64(as<Array>(as<Pointer>(to) ? elementOf(to) : to)->length);
  checkBounds(builder.CreateICmpULT(value.length(), length), kSliceTooShort, integer(length), value.length());
  return as<Pointer>(to) ? Value{to, {value.data()}} : load({value.data(), to});
}

}  // namespace mgo::codegen
