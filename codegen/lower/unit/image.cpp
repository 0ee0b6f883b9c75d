#include "codegen/lower/unit/image.h"

#include "codegen/ir/conventions.h"

namespace mgo::codegen {

Image::Image(const llvm::DataLayout& data, llvm::Type* memory)
    : context_(memory->getContext()), bytes_(data.getTypeAllocSize(memory)) {
  addNilPointers(data, memory, 0);
}

void Image::addNilPointers(const llvm::DataLayout& data, llvm::Type* type, uint64_t offset) {
  if (!holdsGoPointers(type)) return;
  if (auto* record = llvm::dyn_cast<llvm::StructType>(type)) {
    for (auto [i, field] : llvm::enumerate(record->elements()))
      addNilPointers(data, field, offset + data.getStructLayout(record)->getElementOffset(i));
  } else if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type)) {
    for (uint64_t i = 0; i < array->getNumElements(); ++i)
      addNilPointers(data, array->getElementType(), offset + i * data.getTypeAllocSize(array->getElementType()));
  } else {
    addresses_[offset] = llvm::Constant::getNullValue(type);
  }
}

void Image::set(uint64_t offset, llvm::Constant* scalar) {
  llvm::APInt bits;
  if (auto* integer = llvm::dyn_cast<llvm::ConstantInt>(scalar)) {
    bits = integer->getValue();
  } else if (auto* real = llvm::dyn_cast<llvm::ConstantFP>(scalar)) {
    bits = real->getValueAPF().bitcastToAPInt();
  } else {
    addresses_[offset] = scalar;
    return;
  }
  llvm::StoreIntToMemory(bits, &bytes_[offset], llvm::divideCeil(bits.getBitWidth(), CHAR_BIT));
}

llvm::Constant* Image::finish() const {
  std::vector<llvm::Constant*> parts;
  uint64_t end = 0;
  auto addBytesUpTo = [&](uint64_t offset) {
    if (offset > end)
      parts.push_back(llvm::ConstantDataArray::get(context_, ArrayRef(bytes_).slice(end, offset - end)));
  };
  for (auto [offset, address] : addresses_) {
    addBytesUpTo(offset);
    parts.push_back(address);
    end = offset + kWordSize;
  }
  addBytesUpTo(bytes_.size());
  return parts.size() == 1 ? parts[0] : llvm::ConstantStruct::getAnon(context_, parts);
}

}  // namespace mgo::codegen
