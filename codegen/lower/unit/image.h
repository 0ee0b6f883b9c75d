// Static data under construction: bytes, and the places where the linker will put addresses.
#pragma once

#include <map>
#include <vector>

#include "codegen/lower/unit/representation.h"

namespace mgo::codegen {

class Image {
 public:
  // Starts as the zero value of a Representation::memory type.
  Image(const llvm::DataLayout& data, llvm::Type* memory);

  // Places an integer, a float or an address.
  void set(uint64_t offset, llvm::Constant* scalar);
  // Places a small value whose leaves are all constants.
  void setValue(uint64_t offset, const Representation& type, const Value& value) {
    for (auto [leaf, scalar] : llvm::zip(type.leaves, value.leaves))
      set(offset + leaf.offset, cast<llvm::Constant>(scalar));
  }
  // Places a string or a slice. A slice's capacity is its length.
  void setSequence(uint64_t offset, const Representation& header, llvm::Constant* data, uint64_t length) {
    for (const Leaf& leaf : header.leaves)
      set(offset + leaf.offset, leaf.offset ? llvm::ConstantInt::get(leaf.type, length) : data);
  }
  // Has a Go pointer wherever the memory type had one, so that the collector's layout can be read off it.
  llvm::Constant* finish() const;

 private:
  void addNilPointers(const llvm::DataLayout& data, llvm::Type* type, uint64_t offset);

  llvm::LLVMContext& context_;
  std::vector<uint8_t> bytes_;
  std::map<uint64_t, llvm::Constant*> addresses_;
};

}  // namespace mgo::codegen
