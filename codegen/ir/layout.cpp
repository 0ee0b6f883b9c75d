#include "codegen/ir/layout.h"

#include "codegen/ir/conventions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"
#include "runtime/abi/values.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr unsigned kBitsPerWord = 64;
constexpr unsigned kHeaderWords = sizeof(abi::Layout) / kWordSize;
constexpr unsigned kSizeWord = offsetof(abi::Layout, size) / kWordSize;
constexpr unsigned kPointerWordsWord = offsetof(abi::Layout, pointerWords) / kWordSize;

void markPointers(const DataLayout& data, Type* type, uint64_t offset, std::vector<uint64_t>& layout) {
  if (!holdsGoPointers(type)) return;
  if (auto* record = dyn_cast<StructType>(type)) {
    for (auto [i, field] : enumerate(record->elements()))
      markPointers(data, field, offset + data.getStructLayout(record)->getElementOffset(i), layout);
  } else if (!isGoPointer(type)) {
    Type* element = type->getContainedType(0);
    for (uint64_t at = 0; at < data.getTypeStoreSize(type); at += data.getTypeAllocSize(element))
      markPointers(data, element, offset + at, layout);
  } else {
    uint64_t word = offset / kWordSize;
    layout.resize(kHeaderWords + word / kBitsPerWord + 1);
    layout.back() |= uint64_t{1} << word % kBitsPerWord;
    layout[kPointerWordsWord] = word + 1;
  }
}

}  // namespace

Constant* layoutOf(Module& module, Type* memory) {
  if (!holdsGoPointers(memory)) return ConstantPointerNull::get(goPointerType(module.getContext()));
  while (memory->isArrayTy()) memory = memory->getArrayElementType();

  std::vector<uint64_t> words(kHeaderWords);
  words[kSizeWord] = alignTo(module.getDataLayout().getTypeAllocSize(memory).getFixedValue(), kWordSize);
  markPointers(module.getDataLayout(), memory, 0, words);
  auto* value = cast<ConstantDataArray>(ConstantDataArray::get(module.getContext(), words));
  std::string mask = words.size() == kHeaderWords + 1
                         ? utohexstr(words.back(), true)
                         : MD5::hash(arrayRefFromStringRef(value->getRawDataValues())).digest().str().str();
  return sharedConstant(module, "layout:" + Twine(words[kSizeWord]) + "." + mask, value);
}

std::optional<BitVector> pointerWords(const Value* layout, uint64_t size) {
  BitVector result(divideCeil(size, kWordSize));
  if (isa<ConstantPointerNull>(layout)) return result;
  const auto* global = dyn_cast<GlobalVariable>(layout);
  if (!global || !global->hasInitializer()) return std::nullopt;

  const auto* words = cast<ConstantDataArray>(global->getInitializer());
  uint64_t stride = words->getElementAsInteger(kSizeWord) / kWordSize;
  for (unsigned i = 0; i < result.size(); ++i) {
    uint64_t word = i % stride;
    result[i] = word < words->getElementAsInteger(kPointerWordsWord) &&
                (words->getElementAsInteger(kHeaderWords + word / kBitsPerWord) >> word % kBitsPerWord & 1);
  }
  return result;
}

}  // namespace mgo::codegen
