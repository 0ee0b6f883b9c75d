// Go's types. A TypeContext owns and interns them, so two types are identical exactly when their
// pointers are equal. An alias, byte and rune are just other names for the type they stand for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "frontend/ast/ast.h"

namespace mgo::types {

class TypeContext;
struct Func;
struct Package;
struct TypeName;

// clang-format off
enum class TypeKind : uint8_t {
  kInvalid, kBool, kInt, kInt8, kInt16, kInt32, kInt64, kUint, kUint8, kUint16, kUint32, kUint64, kUintptr,
  kFloat32, kFloat64, kComplex64, kComplex128, kString, kUnsafePointer,
  kUntypedBool, kUntypedInt, kUntypedRune, kUntypedFloat, kUntypedComplex, kUntypedString, kUntypedNil,
  kArray, kSlice, kStruct, kPointer, kSignature, kInterface, kMap, kChan, kTuple, kNamed, kTypeParam,
};
// clang-format on

// Aliases and type arguments can double a type at each step, and its name is spelled out for reflection.
inline constexpr uint32_t kMaxTypeDepth = 1000;
inline constexpr uint32_t kMaxTypeParts = 100'000;

struct Type {
  TypeKind kind;
  bool generic = false;  // It mentions a type parameter.
  bool flawed = false;   // It mentions the invalid type, so an error has been reported.
  // How it would measure if it were written out with no alias. Both stop just past their limits.
  uint32_t depth = 0;
  uint32_t parts = 0;

  bool isTooComplex() const { return depth > kMaxTypeDepth || parts > kMaxTypeParts; }

  // The type itself, unless it is Named. A type parameter is its own underlying type.
  const Type* underlying() const;
};

using TypeList = llvm::ArrayRef<const Type*>;

template <TypeKind Kind>
struct TypeOfKind : Type {
  TypeOfKind() : Type{Kind} {}
  static bool classof(const Type* type) { return type->kind == Kind; }
};

struct Array : TypeOfKind<TypeKind::kArray> {
  const Type* element = nullptr;
  int64_t length = 0;
};
struct Slice : TypeOfKind<TypeKind::kSlice> {
  const Type* element = nullptr;
};
struct Field {
  llvm::StringRef name;
  const Package* package = nullptr;  // Null if the name is exported.
  const Type* type = nullptr;
  llvm::StringRef tag;
  bool embedded = false;
};
struct Struct : TypeOfKind<TypeKind::kStruct> {
  std::vector<Field> fields;
};
struct Pointer : TypeOfKind<TypeKind::kPointer> {
  const Type* element = nullptr;
};
// Receivers, type parameters and the names of parameters belong to the Func.
struct Signature : TypeOfKind<TypeKind::kSignature> {
  std::vector<const Type*> params;  // A variadic parameter has its slice type.
  std::vector<const Type*> results;
  bool variadic = false;
};
struct InterfaceMethod {
  llvm::StringRef name;
  const Package* package = nullptr;  // Null if the name is exported.
  const Signature* signature = nullptr;
};
struct Term {  // `T` or `~T` in a constraint.
  const Type* type = nullptr;
  bool tilde = false;
};
// What an interface asks of a type, apart from methods.
struct TypeSet {
  bool restricted = false;  // Only the types in `terms` belong, so none do if it is empty.
  bool comparable = false;
  std::vector<Term> terms;  // No two overlap.
  // Terms such as `~[]T` and `~[]byte` have no type in common until T is known. Each of these is a list of such terms,
  // whose intersection may join `terms` in an instance.
  std::vector<std::vector<Term>> undecided = {};
};
struct Interface : TypeOfKind<TypeKind::kInterface> {
  // All of them, embedded ones too: exported names first, then by name, then by package path.
  llvm::ArrayRef<InterfaceMethod> methods() const { return sortedMethods; }
  bool isConstraintOnly() const { return typeSet.restricted || typeSet.comparable; }

  std::vector<InterfaceMethod> sortedMethods;
  TypeSet typeSet;
};
struct Map : TypeOfKind<TypeKind::kMap> {
  const Type* key = nullptr;
  const Type* value = nullptr;
};
struct Chan : TypeOfKind<TypeKind::kChan> {
  ast::ChanDir dir{};
  const Type* element = nullptr;
};
struct Tuple : TypeOfKind<TypeKind::kTuple> {  // The results of a call, unless there is exactly one.
  std::vector<const Type*> elements;
};
struct TypeParam : TypeOfKind<TypeKind::kTypeParam> {
  const TypeName* name = nullptr;

  const Type* bound() const;            // The constraint as it was written.
  const Interface* constraint() const;  // Its underlying interface, or `any` after an error.

  TypeContext* context = nullptr;
  mutable const Type* resolvedBound = nullptr;  // Null until it is first needed.
};
struct Named : TypeOfKind<TypeKind::kNamed> {
  const TypeName* name = nullptr;
  std::vector<const Type*> typeArgs;   // Of an instance.
  std::vector<const Type*> outerArgs;  // The type arguments of the generic function that declares it.

  const Named* origin = nullptr;  // The type as declared: itself, unless it is an instance.
  TypeContext* context = nullptr;
  mutable const Type* resolvedUnderlying = nullptr;  // Null until it is first needed.
};

}  // namespace mgo::types
