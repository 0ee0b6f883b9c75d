// Type unification, the engine of type inference: it makes two types equal by binding type parameters.
#pragma once

#include "frontend/types/context.h"

namespace mgo::types {

bool identicalIgnoringTags(const Type* a, const Type* b);

class Unifier {
 public:
  // The specification's matching modes. kAssignable is loose at the top, and exact for element types.
  enum class Match : uint8_t { kExact, kLoose, kAssignable };

  Unifier(TypeContext& context, llvm::ArrayRef<const TypeParam*> unknowns);

  bool unify(const Type* a, const Type* b, Match match);

  // A binding may mention other unknowns. It is null while there is none.
  const Type* binding(const TypeParam* unknown) const { return bindings_[*slotOf(unknown)]; }
  void bind(const TypeParam* unknown, const Type* type) { bindings_[*slotOf(unknown)] = type; }
  size_t countBound() const;
  bool isUnknown(const Type* type) const { return slotOf(type).has_value(); }
  bool mentionsUnknown(const Type* type) const;

  // Each unknown's type with the others substituted in it, or null where it has none or is defined by itself.
  std::vector<const Type*> solution() const;

 private:
  std::optional<size_t> slotOf(const Type* type) const;
  bool unifyTop(const Type* a, const Type* b, Match match);
  bool unifyUnknowns(size_t a, size_t b, Match match);
  bool unifyUnknown(size_t slot, const Type* type, Match match);
  bool unifyMethods(const Type* a, const Type* b);
  bool unifyParts(const Type* a, const Type* b, Match match);

  TypeContext& context_;
  llvm::ArrayRef<const TypeParam*> unknowns_;
  llvm::SmallVector<size_t, 4> slots_;  // For each unknown. Those found equal share one.
  llvm::SmallVector<const Type*, 4> bindings_;
  unsigned depth_ = 0;
};

}  // namespace mgo::types
