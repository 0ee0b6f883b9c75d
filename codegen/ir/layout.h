// Pointer layouts (abi::Layout), as constants in the IR.
#pragma once

#include <optional>

#include "llvm/ADT/BitVector.h"
#include "llvm/IR/Module.h"

namespace mgo::codegen {

// The layout of memory of this type, which has a Go pointer wherever the Go type has one.
// An array has the layout of its element, and a type without pointers has a null layout.
llvm::Constant* layoutOf(llvm::Module& module, llvm::Type* memory);

// One bit for each word of an object of `size` bytes. Nothing if the layout is not a known constant.
std::optional<llvm::BitVector> pointerWords(const llvm::Value* layout, uint64_t size);

}  // namespace mgo::codegen
