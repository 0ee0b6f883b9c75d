// Index and slice expressions, with their bounds checks.
#include "codegen/lower/expressions/expressions.h"

namespace mgo::codegen {

// Widens the value to 64 bits. It keeps its type, which says how to print it in a panic.
Value Expressions::evaluateIndex(const ast::Expr* expr) {
  if (const Constant& value = syntax_.typed(expr).value)
    return ir_.unit.data.constant(value, ir_.basic(TypeKind::kUint64));
  Value index = evaluate(expr);
  return {index.type, {ir_.CreateIntCast(index.scalar(), ir_.getInt64Ty(), !isUnsigned(index.type))}};
}

// A string or a slice as it is, and an array or a pointer to one as a slice of it all.
Value Expressions::sequenceOf(const ast::Expr* expr) {
  const Type* type = syntax_.typeOf(expr);
  if (isString(type) || as<Slice>(type)) return evaluate(expr);
  return ir_.asSlice(as<Pointer>(type) ? dereference(ir_, evaluate(expr)) : placeOf(expr));
}

Place Expressions::indexPlace(const ast::IndexExpr* expr) {
  Value sequence = sequenceOf(expr->base);
  Value index = evaluateIndex(expr->indices[0]);
  At at(ir_, expr->leftBracket);
  checkBounds(ir_, ir_.CreateICmpUGE(index.scalar(), sequence.length()), go::kBoundsIndex, index, sequence.length());
  return ir_.element(sequence, index.scalar());
}

// The pointer of sequence[count:]. If nothing remains it is the old pointer, since one past the end of the array would
// keep the next object in the heap alive. That can be so only if the length is zero. The code that follows usually
// tests the length too, and then LLVM merges the two branches, and the usual path needs no capacity.
static llvm::Value* advance(Builder& ir, const Value& sequence, llvm::Value* count, llvm::Value* length,
                            llvm::Value* capacity) {
  if (count == ir.getInt64(0)) return sequence.data();
  auto whenEmpty = [&] { return ir.integer(ir.CreateSelect(ir.CreateIsNull(capacity), ir.getInt64(0), count)); };
  Value skipped = ir.choose(ir.CreateIsNull(length), whenEmpty, ir.integer(count), /*rare=*/true);
  return ir.element(sequence, skipped.scalar()).address;
}

Value Expressions::slice(const ast::SliceExpr* expr) {
  order.startOperands(expr);
  Value sequence = sequenceOf(expr->base);
  Value low = expr->low ? evaluateIndex(expr->low) : ir_.integer(uint64_t{0});
  Value high = expr->high ? evaluateIndex(expr->high) : ir_.integer(sequence.length());
  Value max = expr->max ? evaluateIndex(expr->max) : ir_.integer(sequence.capacity());

  At at(ir_, expr->leftBracket);
  auto check = [&](const Value& bound, llvm::Value* limit, int kind) {
    checkBounds(ir_, ir_.CreateICmpUGT(bound.scalar(), limit), kind, bound, limit);
  };
  bool ofSlice = as<Slice>(syntax_.typeOf(expr->base)) != nullptr;
  if (ofSlice && expr->high) ir_.CreateAssumption(ir_.CreateICmpULE(sequence.length(), sequence.capacity()));
  if (expr->max) check(max, sequence.capacity(), ofSlice ? go::kBoundsMaxOverCapacity : go::kBoundsMaxOverLength);
  int overEnd = ofSlice ? go::kBoundsHighOverCapacity : go::kBoundsHighOverLength;
  if (expr->high) check(high, max.scalar(), expr->max ? go::kBoundsHighOverMax : overEnd);
  if (expr->low) check(low, high.scalar(), expr->max ? go::kBoundsLowOverHighOfThree : go::kBoundsLowOverHigh);

  llvm::Value* length = expr->low ? ir_.CreateSub(high.scalar(), low.scalar(), "len", true, true) : high.scalar();
  if (isString(sequence.type))
    return {syntax_.typeOf(expr), {advance(ir_, sequence, low.scalar(), length, length), length}};
  // This subtraction may wrap, since programs make slices from headers whose capacity they leave zero.
  llvm::Value* capacity = expr->low ? ir_.CreateSub(max.scalar(), low.scalar(), "cap") : max.scalar();
  return {syntax_.typeOf(expr), {advance(ir_, sequence, low.scalar(), length, capacity), length, capacity}};
}

Values Expressions::lookUp(const ast::IndexExpr* index) {
  Value map = evaluate(index->base);
  return lookUpKey(ir_, map, convert(ir_, evaluateBriefly(index->indices[0]), as<Map>(map.type)->key));
}

}  // namespace mgo::codegen
