// Slices, maps and channels.
#include "codegen/lower/values/operations.h"

namespace mgo::codegen {

Value makeSlice(Builder& ir, const Type* type, ArrayRef<Value> elements) {
  if (elements.empty()) return ir.zero(type);
  const Type* item = elementOf(type);
  auto converted = llvm::map_to_vector(elements, [&](const Value& value) { return convert(ir, value, item); });
  Place array = ir.allocate(ir.unit.types.arrayOf(item, static_cast<int64_t>(elements.size())), "arguments");
  for (auto [i, value] : llvm::enumerate(converted)) ir.store(ir.element(array.address, item, ir.getInt64(i)), value);
  return ir.asSlice(array, type);
}

llvm::Value* lengthOf(Builder& ir, const Value& value, bool capacity) {
  if (as<Map>(value.type)) return callRuntime(ir, runtime::mapLen(value))[0].scalar();
  if (as<Chan>(value.type))
    return callRuntime(ir, capacity ? runtime::chanCap(value) : runtime::chanLen(value))[0].scalar();
  const auto* array = as<Array>(withoutPointer(value.type));
  return array ? ir.getInt64(array->length) : capacity ? value.capacity() : value.length();
}

Value appendTo(Builder& ir, const Type* type, const Values& operands, Append how) {
  auto [spread, first, home] = how;
  const Type* item = elementOf(type);
  Value old = convert(ir, operands[0], type);
  Values added;
  for (const Value& operand : llvm::drop_begin(operands)) {
    Value value = spread && isString(operand.type) ? operand : convert(ir, operand, spread ? type : item);
    added.push_back(operands.size() > 2 ? ir.stable(value) : value);  // Storing one might overwrite the next.
  }
  if (added.empty()) return old;
  if (home) ir.checkValue(Builder::Access::kWrite, *home);

  llvm::Value* count = spread ? added[0].length() : ir.getInt64(added.size());
  llvm::Value* length = ir.CreateNUWAdd(old.length(), count, "len");
  auto grow = [&] {
    Values grown = callRuntime(
        ir, runtime::growSlice(ir.pointer(old.data()), ir.integer(old.length()), ir.integer(old.capacity()),
                               ir.integer(length), ir.integer(ir.of(item).size), ir.pointer(ir.unit.layout(item))));
    if (first) {
      auto* growth = cast<llvm::CallInst>(cast<llvm::ExtractValueInst>(grown[0].scalar())->getAggregateOperand());
      growth->addFnAttr(llvm::Attribute::get(ir.unit.context, kFirstAppendAttribute));
    }
    if (home) ir.storeLeaf(*home, ir.of(type).leaves.front(), grown[0].scalar());
    if (home) ir.storeLeaf(*home, ir.of(type).leaves.back(), grown[1].scalar());
    return Value{type, {grown[0].scalar(), grown[1].scalar()}};
  };
  Value room =
      ir.choose(ir.CreateICmpUGT(length, old.capacity()), grow, {type, {old.data(), old.capacity()}}, /*rare=*/true);

  llvm::Value* end = ir.element(room.data(), item, old.length()).address;
  if (spread) {
    ir.move(end, added[0].data(), item, ir.CreateNUWMul(count, ir.getInt64(ir.of(item).size)));
  } else {
    for (auto [i, value] : llvm::enumerate(added)) ir.store({offsetBy(ir, end, i * ir.of(item).size), item}, value);
  }
  if (home) ir.storeLeaf(*home, ir.of(type).leaves[1], length);
  return {type, {room.data(), length, room.capacity()}};
}

// The two results of a comma-ok expression. The first is zero unless `ok`.
Values commaOk(Builder& ir, llvm::Value* ok, const Type* type, function_ref<Value()> value) {
  Value zero = ir.of(type).large ? ir.load({ir.unit.data.zeros(ir.of(type).size), type}) : ir.zero(type);
  return {ir.choose(ok, value, zero), ir.boolean(ok)};
}

Values lookUpKey(Builder& ir, const Value& map, const Value& key) {
  Place element =
      uncheckedPlace(callRuntime(ir, runtime::mapLookup(map, key), map.type)[0].scalar(), as<Map>(map.type)->value);
  return commaOk(ir, ir.CreateIsNotNull(element.address, "found"), element.type, [&] { return ir.load(element); });
}

Place insertKey(Builder& ir, const Value& map, const Value& key) {
  return uncheckedPlace(callRuntime(ir, runtime::mapAssign(map, key), map.type)[0].scalar(), as<Map>(map.type)->value);
}

Values receive(Builder& ir, const Value& channel, bool wantValue) {
  const Type* type = elementOf(channel.type);
  bool buffered = wantValue && ir.of(type).size > 0;
  Place buffer = buffered ? ir.temporary(type, "received") : Place{ir.nil(), type};
  Value open = callRuntime(ir, runtime::chanReceive(channel, ir.pointer(buffer.address)))[0];
  return {buffered ? ir.take(buffer) : ir.zero(type), open};
}

}  // namespace mgo::codegen
