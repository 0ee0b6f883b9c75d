// Replacing type parameters. An instance of a named type is made from its arguments alone, and gets
// its underlying type when somebody asks for it: that is what lets List[T] hold a *List[T].
#include "frontend/types/tables.h"
#include "frontend/types/type_set.h"

namespace mgo::types {

using llvm::cast;

class Substituter {
 public:
  Substituter(TypeContext& context, const Substitution& substitution)
      : context_(context), substitution_(substitution) {}

  const Type* apply(const Type* type) {
    if (!type->generic) return type;
    if (llvm::isa<TypeParam>(type)) {
      const auto* found = llvm::find(substitution_.params, type);
      return found == substitution_.params.end() ? type : substitution_.args[found - substitution_.params.begin()];
    }
    if (!identity_) {
      llvm::SmallVector<const Type*, 8> both(substitution_.params.begin(), substitution_.params.end());
      llvm::append_range(both, substitution_.args);
      identity_ = context_.tupleOf(both);
    }
    if (const Type* known = context_.tables_->substituted.lookup({type, identity_})) return known;
    const Type* result = rebuild(type);
    context_.tables_->substituted[{type, identity_}] = result;
    return result;
  }

 private:
  llvm::SmallVector<const Type*, 4> applyAll(TypeList types) {
    llvm::SmallVector<const Type*, 4> result;
    for (const Type* type : types) result.push_back(apply(type));
    return result;
  }

  const Type* rebuild(const Type* type) {
    switch (type->kind) {
      case TypeKind::kArray:
        return context_.arrayOf(apply(cast<Array>(type)->element), cast<Array>(type)->length);
      case TypeKind::kSlice:
        return context_.sliceOf(apply(cast<Slice>(type)->element));
      case TypeKind::kPointer:
        return context_.pointerTo(apply(cast<Pointer>(type)->element));
      case TypeKind::kMap:
        return context_.mapOf(apply(cast<Map>(type)->key), apply(cast<Map>(type)->value));
      case TypeKind::kChan:
        return context_.chanOf(cast<Chan>(type)->dir, apply(cast<Chan>(type)->element));
      case TypeKind::kTuple:
        return context_.tupleOf(applyAll(cast<Tuple>(type)->elements));
      case TypeKind::kSignature: {
        const auto* signature = cast<Signature>(type);
        return context_.signatureOf(applyAll(signature->params), applyAll(signature->results), signature->variadic);
      }
      case TypeKind::kStruct: {
        std::vector<Field> fields = cast<Struct>(type)->fields;
        for (Field& field : fields) field.type = apply(field.type);
        return context_.structOf(fields);
      }
      case TypeKind::kInterface: {
        Interface copy = *cast<Interface>(type);
        for (InterfaceMethod& method : copy.sortedMethods) method.signature = cast<Signature>(apply(method.signature));
        for (Term& term : copy.typeSet.terms) term.type = apply(term.type);
        for (const std::vector<Term>& terms : std::exchange(copy.typeSet.undecided, {})) {
          TypeSet common;
          for (const Term& term : terms)
            common = intersect(common, {.restricted = true, .terms = {{apply(term.type), term.tilde}}});
          copy.typeSet = unite(std::move(copy.typeSet), common);
        }
        return context_.interfaceOf(std::move(copy.sortedMethods), std::move(copy.typeSet));
      }
      case TypeKind::kNamed: {
        const auto* named = cast<Named>(type);
        return context_.instanceOf(named->origin, applyAll(named->typeArgs), applyAll(named->outerArgs));
      }
      default:
        llvm_unreachable("a basic type mentions no type parameter");
    }
  }

  TypeContext& context_;
  const Substitution& substitution_;
  const Tuple* identity_ = nullptr;  // Stands for the substitution in the context's cache.
};

const Type* TypeContext::substitute(const Type* type, const Substitution& substitution) {
  return substitution.params.empty() ? type : Substituter(*this, substitution).apply(type);
}

const Type* TypeContext::expand(const Named* named) {
  const Named* origin = named->origin;
  if (named == origin) return resolver_.resolveUnderlying(named);
  if (!resolver_.admitInstance(named)) return named->resolvedUnderlying = basic(TypeKind::kInvalid);
  llvm::SmallVector<const TypeParam*, 4> params;
  for (const Type* outer : origin->outerArgs) params.push_back(cast<TypeParam>(outer));
  llvm::SmallVector<const Type*, 4> args(named->outerArgs.begin(), named->outerArgs.end());
  if (!named->typeArgs.empty()) {
    llvm::append_range(params, origin->name->typeParams);
    llvm::append_range(args, named->typeArgs);
  }
  named->resolvedUnderlying = substitute(origin->underlying(), {params, args});
  return named->resolvedUnderlying;
}

}  // namespace mgo::types
