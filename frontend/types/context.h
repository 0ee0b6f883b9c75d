// The owner of all types, and the questions that later stages ask about them.
#pragma once

#include <array>
#include <memory>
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

// The outcome of looking for a field or method, with what an error message needs.
struct Selection {
  enum class Result : uint8_t { kMissing, kAmbiguous, kFound };
  Result result = Result::kMissing;
  Member member;
  bool indirect = false;    // The way to it passes through a pointer.
  bool unreliable = false;  // The search met an invalid type, which might have had it.
};

// Declarations may refer to each other in any order, so the parts of a declared type are worked out
// when they are first needed, by calling back into the checker.
class Resolver {
 public:
  virtual const Type* resolveUnderlying(const Named* declared) = 0;
  virtual void resolveBound(const TypeParam* param) = 0;
  virtual void resolveSignature(const Func* method) = 0;
  virtual bool admitInstance(const Named* instance) = 0;  // If not, its underlying type is invalid.

 protected:
  ~Resolver() = default;
};

class TypeContext {
 public:
  static constexpr int64_t kMaxSize = int64_t{1} << 50;  // No type is this large. sizeOf() stops here.

  explicit TypeContext(Resolver& resolver);
  ~TypeContext();

  const Type* basic(TypeKind kind) { return &basics_[static_cast<size_t>(kind)]; }
  const Array* arrayOf(const Type* element, int64_t length);
  const Slice* sliceOf(const Type* element);
  const Pointer* pointerTo(const Type* element);
  const Map* mapOf(const Type* key, const Type* value);
  const Chan* chanOf(ast::ChanDir dir, const Type* element);
  const Struct* structOf(llvm::ArrayRef<Field> fields);
  const Signature* signatureOf(TypeList params, TypeList results, bool variadic);
  const Tuple* tupleOf(TypeList elements);
  const Interface* interfaceOf(std::vector<InterfaceMethod> methods, TypeSet typeSet = {});
  const Type* any() { return any_; }
  const Type* defaultType(const Type* type);

  // Each call of these two makes a type that differs from all others.
  const Named* declareNamed(const TypeName* name, TypeList outerParams);
  const TypeParam* declareTypeParam(const TypeName* name);
  const Named* instantiate(const Named* generic, TypeList args);

  // Also gives a type declared inside the generic function its outerArgs, and an underlying type to match.
  const Type* substitute(const Type* type, const Substitution& substitution);

  // Finds `x.name` as code in `from` would for an addressable x.
  std::optional<Member> lookup(const Type* type, llvm::StringRef name, const Package* from);
  const Selection& select(const Type* type, llvm::StringRef name, const Package* from);
  std::vector<Member> members(const Type* type);           // All that lookup() can find, from any package.
  const std::vector<Member>& methodSet(const Type* type);  // In the order of Interface::methods().
  const InterfaceMethod* missingMethod(const Type* type, const Interface* interface);  // Or one of the wrong type.
  bool implements(const Type* type, const Interface* interface) { return !missingMethod(type, interface); }
  void forgetMembers();  // Must follow a change to the methods of a type that has been used.
  bool isComparable(const Type* type);
  bool isStrictlyComparable(const Type* type);  // Comparing its values cannot panic.

  // As Go's compiler lays values out on a 64-bit machine: a last field of size zero is padded.
  int64_t sizeOf(const Type* type);
  int64_t alignOf(const Type* type);
  int64_t offsetOf(const Struct* type, unsigned field);
  llvm::ArrayRef<const TypeParam*> heldParams(const Type* type);  // Those on which its size depends.

 private:
  friend struct Type;
  friend struct TypeParam;
  friend class Substituter;
  struct Layout;
  struct Tables;

  template <typename T, typename Fill>
  const T* intern(llvm::ArrayRef<uintptr_t> key, Fill fill);
  uintptr_t keyOf(llvm::StringRef text);
  const Named* instanceOf(const Named* origin, TypeList typeArgs, TypeList outerArgs);
  const Type* expand(const Named* named);
  Selection search(const Type* type, llvm::StringRef name, const Package* package);
  std::optional<Member> ownMember(const Type* type, llvm::StringRef name, const Package* package);
  const Layout& layoutOf(const Type* type);

  Resolver& resolver_;
  std::unique_ptr<Tables> tables_;
  std::array<Type, static_cast<size_t>(TypeKind::kUntypedNil) + 1> basics_{};
  const Type* any_ = nullptr;
};

// The order of Interface::methods().
bool precedes(llvm::StringRef name, const Package* package, llvm::StringRef otherName, const Package* otherPackage);

// Calls `visit` on each type that `type` is directly made of. Those of a named type are its arguments.
void forEachPart(const Type* type, llvm::function_ref<void(const Type*)> visit);

// These look at the underlying type, and count untyped types in.
bool isBoolean(const Type* type);
bool isInteger(const Type* type);
bool isUnsigned(const Type* type);
bool isFloat(const Type* type);
bool isComplex(const Type* type);
bool isNumeric(const Type* type);
bool isOrdered(const Type* type);
bool isString(const Type* type);
bool isInterface(const Type* type);  // False for a type parameter.
bool isUntyped(const Type* type);
bool isBasic(const Type* type);
bool isInvalid(const Type* type);
bool isExported(llvm::StringRef name);

}  // namespace mgo::types
