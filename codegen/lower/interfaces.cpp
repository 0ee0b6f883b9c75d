// Making interface values, and taking them apart again.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;

Value FunctionLowering::toInterface(const Value& value, const Type* interface) {
  if (!isInterface(value.type)) return {interface, {package_.typeWord(interface, value.type), box(value)}};
  if (value.type->underlying() == interface->underlying()) return {interface, value.leaves};
  return {interface, {typeWordFor(interface, dynamicType(value)), value.dataWord()}};
}

// The data word for a value. Nothing ever writes to a box, so constants can share static ones.
llvm::Value* FunctionLowering::box(const Value& value) {
  const Representation& boxed = of(value.type);
  if (boxed.direct()) return value.scalar();
  if (boxed.size == 0) return package_.zeros(0);
  if (llvm::Constant* data = package_.constantData(value)) return data;
  if (boxed.size == 1) {
    auto every = llvm::to_vector(llvm::map_range(llvm::seq(256), [](int i) { return static_cast<uint8_t>(i); }));
    llvm::Constant* table =
        sharedConstant(package_.module, "bytes:", llvm::ConstantDataArray::get(package_.context, every));
    return builder.CreateInBoundsPtrAdd(table, builder.CreateZExt(value.scalar(), builder.getInt64Ty()));
  }
  Place place = allocate(value.type, "box");
  store(place, value);
  return place.address;
}

Value FunctionLowering::unbox(const Value& interface, const Type* type) {
  return of(type).direct() ? Value{type, {interface.dataWord()}} : load({interface.dataWord(), type});
}

llvm::Value* FunctionLowering::loadItabWord(llvm::Value* itab, uint64_t offset, llvm::Type* type) {
  llvm::LoadInst* word = builder.CreateLoad(type, offsetBy(builder, itab, offset));
  word->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(package_.context, {}));
  return word;
}

// The descriptor of the value in an interface, or nil.
llvm::Value* FunctionLowering::dynamicType(const Value& interface) {
  if (!hasMethods(interface.type)) return interface.typeWord();
  uint64_t offset = package_.fieldOffset(package_.abiObject("Itab")->type, "Type");
  auto read = [&] { return pointer(loadItabWord(interface.typeWord(), offset, package_.pointerType)); };
  return choose(builder.CreateIsNotNull(interface.typeWord()), read, pointer(nil())).scalar();
}

// Nil if the type is nil, or does not implement the interface.
llvm::Value* FunctionLowering::typeWordFor(const Type* interface, llvm::Value* dynamicType) {
  if (!hasMethods(interface)) return dynamicType;
  return callRuntime("findItab", {pointer(package_.descriptor(interface)), pointer(dynamicType)})[0].scalar();
}

// Whether a value of the dynamic type is a `type`. If that is an interface, also its type word.
std::pair<llvm::Value*, llvm::Value*> FunctionLowering::testType(llvm::Value* dynamicType, const Type* type) {
  if (type->kind == TypeKind::kUntypedNil) return {builder.CreateIsNull(dynamicType), nullptr};
  if (!isInterface(type)) return {builder.CreateICmpEQ(dynamicType, package_.descriptor(type)), nullptr};
  llvm::Value* word = typeWordFor(type, dynamicType);
  return {builder.CreateIsNotNull(word), word};
}

// The value in an interface, once testType has said yes.
Value FunctionLowering::narrow(const Value& interface, const Type* type, llvm::Value* typeWord) {
  return typeWord ? Value{type, {typeWord, interface.dataWord()}} : unbox(interface, type);
}

Values FunctionLowering::assertType(const ast::TypeAssertExpr* expr, bool commaOk) {
  Value interface = evaluateWhole(expr->base);
  const Type* type = typeOf(expr->type);
  At at(*this, expr->type->range.begin);
  llvm::Value* dynamic = dynamicType(interface);
  auto [matches, word] = testType(dynamic, type);
  if (commaOk) {
    Value otherwise = of(type).large ? load({package_.zeros(of(type).size), type}) : zero(type);
    return {choose(matches, [&] { return narrow(interface, type, word); }, otherwise), boolean(matches)};
  }
  panicIf(builder.CreateNot(matches), "panicdottypeE",
          {pointer(dynamic), pointer(package_.descriptor(type)), pointer(package_.descriptor(interface.type))});
  return {narrow(interface, type, word)};
}

}  // namespace mgo::codegen
