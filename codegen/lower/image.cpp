#include "codegen/lower/image.h"

#include "codegen/ir/conventions.h"

namespace mgo::codegen {

using namespace llvm;

Image::Image(const DataLayout& data, Type* memory)
    : context_(memory->getContext()), bytes_(data.getTypeAllocSize(memory)) {
  addNilPointers(data, memory, 0);
}

void Image::addNilPointers(const DataLayout& data, Type* type, uint64_t offset) {
  if (!holdsGoPointers(type)) return;
  if (auto* record = dyn_cast<StructType>(type)) {
    for (auto [i, field] : enumerate(record->elements()))
      addNilPointers(data, field, offset + data.getStructLayout(record)->getElementOffset(i));
  } else if (auto* array = dyn_cast<ArrayType>(type)) {
    for (uint64_t i = 0; i < array->getNumElements(); ++i)
      addNilPointers(data, array->getElementType(), offset + i * data.getTypeAllocSize(array->getElementType()));
  } else {
    addresses_[offset] = Constant::getNullValue(type);
  }
}

void Image::set(uint64_t offset, Constant* scalar) {
  APInt bits;
  if (auto* integer = dyn_cast<ConstantInt>(scalar)) {
    bits = integer->getValue();
  } else if (auto* real = dyn_cast<ConstantFP>(scalar)) {
    bits = real->getValueAPF().bitcastToAPInt();
  } else {
    addresses_[offset] = scalar;
    return;
  }
  StoreIntToMemory(bits, &bytes_[offset], divideCeil(bits.getBitWidth(), CHAR_BIT));
}

Constant* Image::finish() const {
  std::vector<Constant*> parts;
  uint64_t end = 0;
  auto addBytesUpTo = [&](uint64_t offset) {
    if (offset > end) parts.push_back(ConstantDataArray::get(context_, ArrayRef(bytes_).slice(end, offset - end)));
  };
  for (auto [offset, address] : addresses_) {
    addBytesUpTo(offset);
    parts.push_back(address);
    end = offset + kWordSize;
  }
  addBytesUpTo(bytes_.size());
  return parts.size() == 1 ? parts[0] : ConstantStruct::getAnon(context_, parts);
}

}  // namespace mgo::codegen
