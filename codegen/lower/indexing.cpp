// Index and slice expressions, with their bounds checks, and the elements of maps.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;

namespace {

// The first argument of runtime.panicBounds.
enum BoundsKind : uint8_t {
  kIndex = 0,
  kHighOverLength = 1,
  kHighOverCapacity = 2,
  kLowOverHigh = 3,
  kMaxOverLength = 4,
  kMaxOverCapacity = 5,
  kHighOverMax = 6,
  kLowOverHighOfThree = 7,
  kUnsigned = 16,
};

}  // namespace

// Widens the value to 64 bits. It keeps its type, which says how to print it in a panic.
Value FunctionLowering::evaluateIndex(const ast::Expr* expr) {
  if (const Constant& value = typed(expr).value) return package_.constant(value, package_.basic(TypeKind::kUint64));
  Value index = evaluate(expr);
  return {index.type, {builder.CreateIntCast(index.scalar(), builder.getInt64Ty(), !isUnsigned(index.type))}};
}

void FunctionLowering::checkBounds(llvm::Value* outside, int kind, const Value& index, llvm::Value* limit) {
  panicIf(outside, "panicBounds", {integer(kind + (isUnsigned(index.type) ? kUnsigned : 0)), index, integer(limit)});
}

// A string or a slice as it is, and an array or a pointer to one as a slice of it all.
Value FunctionLowering::sequenceOf(const ast::Expr* expr) {
  const Type* type = typeOf(expr);
  if (isString(type) || as<Slice>(type)) return evaluate(expr);
  Place array = as<Pointer>(type) ? dereference(evaluate(expr)) : placeOf(expr);
  llvm::Value* length = builder.getInt64(as<Array>(array.type)->length);
  return {types_.sliceOf(elementOf(array.type)), {array.address, length, length}};
}

Place FunctionLowering::indexPlace(const ast::IndexExpr* expr) {
  Value sequence = sequenceOf(expr->base);
  Value index = evaluateIndex(expr->indices[0]);
  At at(*this, expr->leftBracket);
  checkBounds(builder.CreateICmpUGE(index.scalar(), sequence.length()), kIndex, index, sequence.length());
  return element(sequence.data(), isString(sequence.type) ? package_.basic(TypeKind::kUint8) : elementOf(sequence.type),
                 index.scalar());
}

// An empty result keeps the old pointer. One past the end would point into the next object.
llvm::Value* FunctionLowering::advance(llvm::Value* data, const Type* type, llvm::Value* count,
                                       llvm::Value* remaining) {
  if (count == builder.getInt64(0)) return data;
  return element(data, type, builder.CreateSelect(builder.CreateIsNull(remaining), builder.getInt64(0), count)).address;
}

Value FunctionLowering::slice(const ast::SliceExpr* expr) {
  order_.startOperands(expr);
  Value sequence = sequenceOf(expr->base);
  Value low = expr->low ? evaluateIndex(expr->low) : integer(uint64_t{0});
  Value high = expr->high ? evaluateIndex(expr->high) : integer(sequence.length());
  Value max = expr->max ? evaluateIndex(expr->max) : integer(sequence.capacity());

  At at(*this, expr->leftBracket);
  auto check = [&](const Value& bound, llvm::Value* limit, int kind) {
    checkBounds(builder.CreateICmpUGT(bound.scalar(), limit), kind, bound, limit);
  };
  bool ofSlice = as<Slice>(typeOf(expr->base)) != nullptr;
  if (ofSlice && expr->high) builder.CreateAssumption(builder.CreateICmpULE(sequence.length(), sequence.capacity()));
  if (expr->max) check(max, sequence.capacity(), ofSlice ? kMaxOverCapacity : kMaxOverLength);
  if (expr->high) check(high, max.scalar(), expr->max ? kHighOverMax : ofSlice ? kHighOverCapacity : kHighOverLength);
  if (expr->low) check(low, high.scalar(), expr->max ? kLowOverHighOfThree : kLowOverHigh);

  llvm::Value* length = expr->low ? builder.CreateSub(high.scalar(), low.scalar(), "len", true, true) : high.scalar();
  if (isString(sequence.type))
    return {typeOf(expr), {advance(sequence.data(), package_.basic(TypeKind::kUint8), low.scalar(), length), length}};
  // Nothing is promised of this difference, since programs make slices from headers whose capacity they leave zero.
  llvm::Value* capacity = expr->low ? builder.CreateSub(max.scalar(), low.scalar(), "cap") : max.scalar();
  return {typeOf(expr), {advance(sequence.data(), elementOf(sequence.type), low.scalar(), capacity), length, capacity}};
}

Values FunctionLowering::callMap(llvm::StringRef function, const Value& map, llvm::ArrayRef<Value> operands) {
  const auto* type = as<Map>(map.type);
  return callRuntime(function, operands, {type->key, type->value});
}

// For a key that will not be stored.
Value FunctionLowering::evaluateKey(const ast::IndexExpr* index) {
  const Type* key = as<Map>(typeOf(index->base))->key;
  return convert(evaluateBriefly(index->indices[0]), key);
}

Values FunctionLowering::lookUp(const Value& map, const Value& key) {
  const Type* type = as<Map>(map.type)->value;
  llvm::Value* address = callMap("mapLookup", map, {map, key})[0].scalar();
  llvm::Value* found = builder.CreateIsNotNull(address, "found");
  Value absent = of(type).large ? load({package_.zeros(of(type).size), type}) : zero(type);
  return {choose(found, [&] { return load({address, type}); }, absent), boolean(found)};
}

Place FunctionLowering::insert(const Value& map, const Value& key) {
  return {callMap("mapAssign", map, {map, key})[0].scalar(), as<Map>(map.type)->value};
}

}  // namespace mgo::codegen
