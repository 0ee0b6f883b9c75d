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
#include "runtime/abi/values.h"

namespace mgo::codegen {

// All of lowering speaks of the checker's types.
using namespace types;
using llvm::ArrayRef;
using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::function_ref;
using llvm::isa;
using llvm::StringRef;

struct Leaf {
  enum class Kind : uint8_t { kNumber, kPointer, kLength, kTypeWord };
  uint64_t offset;
  llvm::Type* type;
  Kind kind;
  StringRef suffix;  // For names in the IR: "ptr", "len" and so on.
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

// A value of a Go type: its leaves, or the address of a large one.
struct Value {
  const Type* type = nullptr;
  llvm::SmallVector<llvm::Value*, 3> leaves;
  bool borrowed = false;  // It is large, and the memory is a variable's, which may yet change.

  llvm::Value* scalar() const { return leaves[0]; }
  llvm::Value* data() const { return leaves[0]; }  // Of a string or a slice.
  llvm::Value* length() const { return leaves[1]; }
  llvm::Value* capacity() const { return leaves.back(); }
  llvm::Value* typeWord() const { return leaves[0]; }  // Of an interface: a descriptor or an itab.
  llvm::Value* dataWord() const { return leaves[1]; }
};
using Values = llvm::SmallVector<Value, 2>;
inline auto typesOf(const Values& values) { return llvm::map_to_vector(values, std::mem_fn(&Value::type)); }

class Representations {
 public:
  Representations(TypeContext& types, llvm::LLVMContext& context) : types_(types), context_(context) {}

  const Representation& of(const Type* type);
  // A struct with one field for each type.
  const Struct* record(TypeList fields);
  // Whether == compares every byte and nothing else.
  bool isPlainMemory(const Type* type);

  // The receiver and the parameters: those that are passed singly, and a struct of the rest, or null.
  struct Parameters {
    std::vector<const Type*> unpacked;
    const Struct* packed = nullptr;
  };
  Parameters parameters(const Signature* signature, const Type* receiver);
  // Parameters come in this order: where large results go, the closure, the unpacked, the address of the packed.
  llvm::FunctionType* functionType(const Signature* signature, const Type* receiver, bool closure);
  bool hasLargeResults(const Signature* signature) { return of(record(signature->results)).large; }

 private:
  void describeBasic(const Type* type, Representation& result);
  void describeArray(const Array* type, Representation& result);
  void describeStruct(const Struct* type, Representation& result);

  TypeContext& types_;
  llvm::LLVMContext& context_;
  std::map<const Type*, Representation> known_;
};

template <typename T>
const T* as(const Type* type) {
  return llvm::dyn_cast<T>(type->underlying());
}
const Type* elementOf(const Type* type);  // Of an array, slice, pointer or channel.
inline const Type* withoutPointer(const Type* type) { return as<Pointer>(type) ? elementOf(type) : type; }
const Type* partOf(const Type* type, uint64_t index);     // A struct's field, or else the element.
unsigned fieldIndex(const Type* record, StringRef name);  // The field must exist.
inline bool hasMethods(const Type* interface) { return !as<Interface>(interface)->methods().empty(); }

}  // namespace mgo::codegen
