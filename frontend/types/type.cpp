// The questions that a type answers by itself.
#include "frontend/lex/letters.h"
#include "frontend/types/context.h"

namespace mgo::types {

using llvm::cast;

namespace {

bool isBetween(const Type* type, TypeKind first, TypeKind last) {
  TypeKind kind = type->underlying()->kind;
  return kind >= first && kind <= last;
}

}  // namespace

const Type* Type::underlying() const {
  const auto* named = llvm::dyn_cast<Named>(this);
  if (!named) return this;
  return named->resolvedUnderlying ? named->resolvedUnderlying : named->context->expand(named);
}

const Type* TypeParam::bound() const {
  if (!resolvedBound) context->resolver_.resolveBound(this);
  return resolvedBound ? resolvedBound : context->any();
}

const Interface* TypeParam::constraint() const {
  const Type* under = bound()->underlying();
  return cast<Interface>(llvm::isa<Interface>(under) ? under : context->any());
}

int Package::goMinorAt(SourceLoc loc) const {
  for (auto [file, minor] : fileGoMinor) {
    if (loc >= file->source->base && loc <= file->source->base + file->source->text.size()) return minor;
  }
  return goMinor;
}

bool precedes(llvm::StringRef name, const Package* package, llvm::StringRef otherName, const Package* otherPackage) {
  if (!package != !otherPackage) return !package;
  if (name != otherName) return name < otherName;
  return package && package->path < otherPackage->path;
}

void forEachPart(const Type* type, llvm::function_ref<void(const Type*)> visit) {
  auto visitAll = [&](TypeList types) {
    for (const Type* part : types) visit(part);
  };
  switch (type->kind) {
    case TypeKind::kArray:
      return visit(cast<Array>(type)->element);
    case TypeKind::kSlice:
      return visit(cast<Slice>(type)->element);
    case TypeKind::kPointer:
      return visit(cast<Pointer>(type)->element);
    case TypeKind::kChan:
      return visit(cast<Chan>(type)->element);
    case TypeKind::kMap:
      return visitAll({cast<Map>(type)->key, cast<Map>(type)->value});
    case TypeKind::kTuple:
      return visitAll(cast<Tuple>(type)->elements);
    case TypeKind::kStruct:
      for (const Field& field : cast<Struct>(type)->fields) visit(field.type);
      return;
    case TypeKind::kSignature:
      visitAll(cast<Signature>(type)->params);
      return visitAll(cast<Signature>(type)->results);
    case TypeKind::kInterface:
      for (const InterfaceMethod& method : cast<Interface>(type)->methods()) visit(method.signature);
      for (const Term& term : cast<Interface>(type)->typeSet.terms) visit(term.type);
      for (const std::vector<Term>& terms : cast<Interface>(type)->typeSet.undecided) {
        for (const Term& term : terms) visit(term.type);
      }
      return;
    case TypeKind::kNamed:
      visitAll(cast<Named>(type)->typeArgs);
      return visitAll(cast<Named>(type)->outerArgs);
    default:
      return;
  }
}

bool isBoolean(const Type* type) {
  return type->underlying()->kind == TypeKind::kBool || type->kind == TypeKind::kUntypedBool;
}
bool isInteger(const Type* type) {
  return isBetween(type, TypeKind::kInt, TypeKind::kUintptr) ||
         isBetween(type, TypeKind::kUntypedInt, TypeKind::kUntypedRune);
}
bool isUnsigned(const Type* type) { return isBetween(type, TypeKind::kUint, TypeKind::kUintptr); }
bool isFloat(const Type* type) {
  return isBetween(type, TypeKind::kFloat32, TypeKind::kFloat64) || type->kind == TypeKind::kUntypedFloat;
}
bool isComplex(const Type* type) {
  return isBetween(type, TypeKind::kComplex64, TypeKind::kComplex128) || type->kind == TypeKind::kUntypedComplex;
}
bool isNumeric(const Type* type) { return isInteger(type) || isFloat(type) || isComplex(type); }
bool isOrdered(const Type* type) { return isInteger(type) || isFloat(type) || isString(type); }
bool isString(const Type* type) {
  return type->underlying()->kind == TypeKind::kString || type->kind == TypeKind::kUntypedString;
}
bool isInterface(const Type* type) { return llvm::isa<Interface>(type->underlying()); }
bool isUntyped(const Type* type) { return type->kind >= TypeKind::kUntypedBool && type->kind <= TypeKind::kUntypedNil; }
bool isBasic(const Type* type) { return isBetween(type, TypeKind::kBool, TypeKind::kUntypedNil); }
bool isInvalid(const Type* type) { return type->underlying()->kind == TypeKind::kInvalid; }

bool isExported(llvm::StringRef name) { return lex::startsWithUpperCase(name); }

}  // namespace mgo::types
