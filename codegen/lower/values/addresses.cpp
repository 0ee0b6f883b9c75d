#include "codegen/lower/values/addresses.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/PatternMatch.h"

namespace mgo::codegen {

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

// The pointers that an integer was computed from.
SmallVector<Value*> originsOf(Value* address) {
  SmallVector<Value*> origins;
  SmallSetVector<Value*, 8> terms;
  terms.insert(address);
  for (size_t i = 0; i < terms.size(); ++i) {
    Value* term = terms[i];
    if (Value* pointer = pointerBehind(term))
      origins.push_back(pointer);
    else if (isCallTo(term, "reflect.Value.Pointer") || isCallTo(term, "reflect.Value.UnsafeAddr"))
      append_range(origins, make_filter_range(cast<CallInst>(term)->args(),
                                              [](const Value* word) { return isGoPointer(word->getType()); }));
    else if (isa<BinaryOperator, CastInst, SelectInst, ConstantExpr>(term))
      terms.insert_range(cast<User>(term)->operand_values());
  }
  return origins;
}

// The n for which the address is uintptr(base) + n, or null if it takes more than sums to get there.
Value* offsetFrom(IRBuilderBase& builder, Value* base, Value* address) {
  if (pointerBehind(address) == base) return builder.getInt64(0);
  Value* left = nullptr;
  Value* right = nullptr;
  if (match(address, m_Add(m_Value(left), m_Value(right)))) {
    if (Value* offset = offsetFrom(builder, base, left)) return builder.CreateAdd(offset, right);
    if (Value* offset = offsetFrom(builder, base, right)) return builder.CreateAdd(left, offset);
  } else if (match(address, m_Sub(m_Value(left), m_Value(right)))) {
    if (Value* offset = offsetFrom(builder, base, left)) return builder.CreateSub(offset, right);
  }
  return nullptr;
}

}  // namespace

Value* pointerBehind(Value* address) {
  auto* conversion = dyn_cast<PtrToIntOperator>(address);
  return conversion && isGoPointer(conversion->getPointerOperandType()) ? conversion->getPointerOperand() : nullptr;
}

Value* pointerAt(IRBuilderBase& builder, Value* address) {
  if (Value* pointer = pointerBehind(address)) return pointer;
  SmallVector<Value*> origins = originsOf(address);
  if (Value* offset = origins.size() == 1 ? offsetFrom(builder, origins[0], address) : nullptr)
    return builder.CreatePtrAdd(origins[0], offset);

  Value* pointer = builder.CreateIntToPtr(address, goPointerType(builder.getContext()));
  if (origins.empty()) return pointer;
  // It may point into any of their objects. They all last until it exists, and LLVM cannot put that off.
  pointer = opaque(builder, pointer);
  for (Value* origin : origins) keepAlive(builder, origin);
  return pointer;
}

// LLVM takes an operand of assembly to be captured, as it must here. Escape analysis does not.
Value* lendAddress(IRBuilderBase& builder, Value* pointer) {
  Value* address = emitAssembly(builder, builder.getInt64Ty(), "", "=r,0", pointer);
  address->setName("address");
  return address;
}

bool isHeaderData(const types::Type* record, unsigned field) {
  const auto* named = dyn_cast<types::Named>(record);
  return field == 0 && named && (named->name->name == "SliceHeader" || named->name->name == "StringHeader") &&
         named->name->package->path == "reflect";
}

Value* loadHeaderData(IRBuilderBase& builder, Value* field) {
  return builder.CreatePtrToInt(builder.CreateLoad(goPointerType(builder.getContext()), field), builder.getInt64Ty());
}

// The header may be a struct of its own, and be copied as integers, which escape analysis does not follow. So the
// object escapes, as in Go, by a use of its address that the optimiser cannot remove.
void storeHeaderData(IRBuilderBase& builder, Value* field, Value* address) {
  builder.CreateStore(pointerAt(builder, address), field);
  opaque(builder, address);
}

Value* soundCapacity(IRBuilderBase& builder, Value* length, Value* capacity) {
  return builder.CreateBinaryIntrinsic(Intrinsic::smax, length, builder.CreateFreeze(capacity));
}

}  // namespace mgo::codegen
