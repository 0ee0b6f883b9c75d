// Making interface values, and taking them apart again.
#include "codegen/lower/values/operations.h"

namespace mgo::codegen {

// The data word for a value. Nothing ever writes to a box, so constants can share static ones.
static llvm::Value* box(Builder& ir, const Value& value) {
  const Representation& boxed = ir.of(value.type);
  if (boxed.direct()) return value.scalar();
  if (boxed.size == 0) return ir.unit.data.zeros(0);
  if (llvm::Constant* data = ir.unit.data.constantData(value)) return data;
  if (boxed.size == 1) {
    auto every = llvm::to_vector(llvm::map_range(llvm::seq(256), [](int i) { return static_cast<uint8_t>(i); }));
    llvm::Constant* table =
        sharedConstant(ir.unit.module, "bytes:", llvm::ConstantDataArray::get(ir.unit.context, every));
    return ir.CreateInBoundsPtrAdd(table, ir.CreateZExt(value.scalar(), ir.getInt64Ty()));
  }
  Place place = uncheckedPlace(ir.allocate(value.type, "box").address, value.type);
  ir.store(place, value);
  return place.address;
}

// Nil if the type is nil, or does not implement the interface.
static llvm::Value* typeWordFor(Builder& ir, const Type* interface, llvm::Value* dynamicType) {
  if (!hasMethods(interface)) return dynamicType;
  return callRuntime(ir, runtime::findItab(ir.pointer(descriptor(ir.unit, interface)), ir.pointer(dynamicType)))[0]
      .scalar();
}

Value toInterface(Builder& ir, const Value& value, const Type* interface) {
  if (!isInterface(value.type)) return {interface, {typeWord(ir.unit, interface, value.type), box(ir, value)}};
  if (value.type->underlying() == interface->underlying()) return {interface, value.leaves};
  return {interface, {typeWordFor(ir, interface, dynamicType(ir, value)), value.dataWord()}};
}

// The descriptor of the value in an interface, or nil.
llvm::Value* dynamicType(Builder& ir, const Value& interface) {
  if (!hasMethods(interface.type)) return interface.typeWord();
  auto read = [&] { return ir.pointer(loadItabWord(ir, interface.typeWord(), "Type", 0, ir.unit.pointerType)); };
  return ir.choose(ir.CreateIsNotNull(interface.typeWord()), read, ir.pointer(ir.nil())).scalar();
}

// Whether a value of the dynamic type is a `type`. If that is an interface, also its type word.
std::pair<llvm::Value*, llvm::Value*> testType(Builder& ir, llvm::Value* dynamicType, const Type* type) {
  if (type->kind == TypeKind::kUntypedNil) return {ir.CreateIsNull(dynamicType), nullptr};
  if (!isInterface(type)) return {ir.CreateICmpEQ(dynamicType, descriptor(ir.unit, type)), nullptr};
  llvm::Value* word = typeWordFor(ir, type, dynamicType);
  return {ir.CreateIsNotNull(word), word};
}

// The value in an interface, once testType has said yes.
Value narrow(Builder& ir, const Value& interface, const Type* type, llvm::Value* typeWord) {
  if (typeWord) return {type, {typeWord, interface.dataWord()}};
  return ir.of(type).direct() ? Value{type, {interface.dataWord()}}
                              : ir.load(uncheckedPlace(interface.dataWord(), type));
}

Values assertType(Builder& ir, const Value& interface, const Type* type, bool twoValues) {
  llvm::Value* dynamic = dynamicType(ir, interface);
  auto [matches, word] = testType(ir, dynamic, type);
  if (twoValues) return commaOk(ir, matches, type, [&] { return narrow(ir, interface, type, word); });
  panicIf(ir, ir.CreateNot(matches),
          runtime::panicdottypeE(ir.pointer(dynamic), ir.pointer(descriptor(ir.unit, type)),
                                 ir.pointer(descriptor(ir.unit, interface.type))));
  return {narrow(ir, interface, type, word)};
}

}  // namespace mgo::codegen
