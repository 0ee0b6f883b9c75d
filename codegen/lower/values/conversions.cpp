// Conversions, whether written out or implied by an assignment.
#include "codegen/lower/values/addresses.h"
#include "codegen/lower/values/operations.h"

namespace mgo::codegen {

bool isBytes(const Type* type) { return as<Slice>(type) && elementOf(type)->underlying()->kind == TypeKind::kUint8; }

static llvm::Value* convertNumber(Builder& ir, llvm::Value* value, const Type* from, const Type* to) {
  llvm::Type* type = ir.of(to).leaves[0].type;
  if (!isInteger(from))
    return isInteger(to) ? target::floatToInteger(ir, value, type, isUnsigned(to)) : ir.CreateFPCast(value, type);
  if (isInteger(to)) return ir.CreateIntCast(value, type, !isUnsigned(from));
  return isUnsigned(from) ? ir.CreateUIToFP(value, type) : ir.CreateSIToFP(value, type);
}

static Value convertSequence(Builder& ir, const Value& value, const Type* to) {
  auto through = [&](const runtime::Call& call) { return Value{to, callRuntime(ir, call)[0].leaves}; };
  if (isInteger(value.type)) return through(runtime::stringFromRune(convert(ir, value, ir.basic(TypeKind::kInt64))));
  if (isString(to))
    return through(isBytes(value.type) ? runtime::stringFromBytes(value) : runtime::stringFromRunes(value));
  if (isString(value.type) && isBytes(to) && isa<llvm::Constant>(value.length())) {
    llvm::Value* copy = ir.allocateArray(elementOf(to), value.length());
    ir.move(copy, value.data(), elementOf(to), value.length());
    return {to, {copy, value.length(), value.length()}};
  }
  if (isString(value.type))
    return through(isBytes(to) ? runtime::bytesFromString(value) : runtime::runesFromString(value));

  llvm::Value* length = ir.getInt64(as<Array>(withoutPointer(to))->length);
  checkBounds(ir, ir.CreateICmpULT(value.length(), length), go::kBoundsConversion, ir.integer(length), value.length());
  return as<Pointer>(to) ? Value{to, {value.data()}} : ir.load({value.data(), to});
}

Value convert(Builder& ir, Value value, const Type* to) {
  const Type* from = value.type;
  if (from == to) return value;
  if (from->kind == TypeKind::kUntypedNil) return ir.zero(to);
  if (isInterface(to)) return toInterface(ir, value, to);
  if (isString(from) != isString(to) || (as<Slice>(from) && !as<Slice>(to))) return convertSequence(ir, value, to);

  value.type = to;
  if (isNumeric(from) && isNumeric(to)) {
    // Through a type parameter, a constant may go between real and complex.
    value.leaves.resize(ir.of(to).leaves.size(), llvm::Constant::getNullValue(value.leaves[0]->getType()));
    for (llvm::Value*& leaf : value.leaves) leaf = convertNumber(ir, leaf, from, to);
  } else if (isNumeric(to)) {
    value.leaves = {ir.CreatePtrToInt(value.scalar(), ir.getInt64Ty())};
  } else if (isNumeric(from)) {
    value.leaves = {pointerAt(ir, value.scalar())};
  }
  return value;
}

}  // namespace mgo::codegen
