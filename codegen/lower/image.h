// Static data under construction: bytes, and the places where the linker will put addresses.
#pragma once

#include <map>
#include <vector>

#include "llvm/IR/Constants.h"

namespace mgo::codegen {

class Image {
 public:
  // Starts as the zero value of a Representation::memory type.
  Image(const llvm::DataLayout& data, llvm::Type* memory);

  // Places an integer, a float or an address.
  void set(uint64_t offset, llvm::Constant* scalar);
  // Has a Go pointer wherever the memory type had one, so that the collector's layout can be read off it.
  llvm::Constant* finish() const;

 private:
  void addNilPointers(const llvm::DataLayout& data, llvm::Type* type, uint64_t offset);

  llvm::LLVMContext& context_;
  std::vector<uint8_t> bytes_;
  std::map<uint64_t, llvm::Constant*> addresses_;
};

}  // namespace mgo::codegen
