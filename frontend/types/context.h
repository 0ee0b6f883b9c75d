// The owner of all types, and the questions that later stages ask about them.
#pragma once

#include <optional>

#include "frontend/types/object.h"

namespace mgo::types {

// Maps the type parameters of one function to type arguments.
struct Substitution {
  llvm::ArrayRef<const TypeParam*> params;
  TypeList args;
};

// A field or method found in a type.
struct Member {
  enum class Kind : uint8_t { kField, kMethod, kInterfaceMethod };
  Kind kind{};
  llvm::StringRef name;
  const Package* package = nullptr;  // Null if the name is exported.
  const Type* type = nullptr;        // The field's type, or the method's Signature.
  std::vector<unsigned> path;        // The embedded fields passed on the way, through pointers where need be.
  unsigned index = 0;                // In Struct::fields or Interface::methods().
  const Func* method = nullptr;      // For kMethod, as declared: its type arguments are those of `owner`.
  const Named* owner = nullptr;      // For kMethod, the receiver's base type.
  bool pointerReceiver = false;
};

class TypeContext {
 public:
  const Type* basic(TypeKind kind);
  const Array* arrayOf(const Type* element, int64_t length);
  const Slice* sliceOf(const Type* element);
  const Pointer* pointerTo(const Type* element);
  const Map* mapOf(const Type* key, const Type* value);
  const Struct* structOf(llvm::ArrayRef<Field> fields);
  const Signature* signatureOf(TypeList params, TypeList results, bool variadic);
  const Tuple* tupleOf(TypeList elements);
  const Type* any();
  const Type* defaultType(const Type* type);

  // Also gives a type declared inside the generic function its outerArgs, and an underlying type to match.
  const Type* substitute(const Type* type, const Substitution& substitution);

  // Finds `x.name` as code in `from` would for an addressable x.
  std::optional<Member> lookup(const Type* type, llvm::StringRef name, const Package* from);
  std::vector<Member> methodSet(const Type* type);  // In the order of Interface::methods().
  bool implements(const Type* type, const Interface* interface);
  bool isComparable(const Type* type);

  // As Go's compiler lays values out on a 64-bit machine: a last field of size zero is padded.
  int64_t sizeOf(const Type* type);
  int64_t alignOf(const Type* type);
  int64_t offsetOf(const Struct* type, unsigned field);
};

// These look at the underlying type, and count untyped types in.
bool isBoolean(const Type* type);
bool isInteger(const Type* type);
bool isUnsigned(const Type* type);
bool isFloat(const Type* type);
bool isComplex(const Type* type);
bool isString(const Type* type);
bool isInterface(const Type* type);  // False for a type parameter.
bool isUntyped(const Type* type);
bool isExported(llvm::StringRef name);

}  // namespace mgo::types
