// How values of each Go type are held: in memory, in SSA values, and in calls.
//
// A small value is a flat list of scalars, its leaves: a slice is three, a struct those of its
// fields. It is never an LLVM aggregate and is never copied by memcpy, because LLVM would then be
// free to move its pointers about as integers, unseen by the collector. A value with more than
// abi::kMaxLeaves leaves is large, and stays in memory.
#pragma once

#include <map>

#include "codegen/ir/conventions.h"
#include "frontend/types/context.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mgo::codegen {

struct Leaf {
  enum class Kind : uint8_t { kNumber, kPointer, kLength, kTypeWord };
  uint64_t offset;
  llvm::Type* type;
  Kind kind;
  llvm::StringRef suffix;  // For names in the IR: "ptr", "len" and so on.
};

struct Representation {
  uint64_t size = 0;
  llvm::Align align;
  bool large = false;
  bool pointers = false;
  llvm::SmallVector<Leaf, 3> leaves;  // Empty if large.
  llvm::Type* memory = nullptr;       // Pointers where it has them, and bytes elsewhere.

  size_t passedScalars() const { return large ? 1 : leaves.size(); }
  // Whether an interface holds the value itself rather than its address.
  bool direct() const { return size == kWordSize && pointers; }
};

class Representations {
 public:
  Representations(types::TypeContext& types, llvm::LLVMContext& context) : types_(types), context_(context) {}

  const Representation& of(const types::Type* type);
  // A struct with one field for each type.
  const types::Struct* record(types::TypeList fields);
  // Whether == compares every byte and nothing else.
  bool isPlainMemory(const types::Type* type);

  // The receiver and the parameters: those that are passed singly, and a struct of the rest, or null.
  struct Parameters {
    std::vector<const types::Type*> unpacked;
    const types::Struct* packed = nullptr;
  };
  Parameters parameters(const types::Signature* signature, const types::Type* receiver);
  // Parameters come in this order: where large results go, the closure, the unpacked, the address of the packed.
  llvm::FunctionType* functionType(const types::Signature* signature, const types::Type* receiver, bool closure);
  bool hasLargeResults(const types::Signature* signature) { return of(record(signature->results)).large; }

 private:
  void describeBasic(const types::Type* type, Representation& result);
  void describeArray(const types::Array* type, Representation& result);
  void describeStruct(const types::Struct* type, Representation& result);

  types::TypeContext& types_;
  llvm::LLVMContext& context_;
  std::map<const types::Type*, Representation> known_;
};

template <typename T>
const T* as(const types::Type* type) {
  return llvm::dyn_cast<T>(type->underlying());
}
const types::Type* elementOf(const types::Type* type);  // Of an array, slice, pointer or channel.
inline bool hasMethods(const types::Type* interface) { return !as<types::Interface>(interface)->methods().empty(); }

}  // namespace mgo::codegen
