// Sets of types: what constraints describe, and what generic code may assume of a type parameter.
#pragma once

#include "frontend/types/context.h"

namespace mgo::types {

bool covers(const Term& outer, const Term& inner);
bool overlap(const Term& a, const Term& b);
bool contains(const TypeSet& set, const Term& term);
// Whether the set lists the term in vain, since it also asks for comparable.
bool rulesOut(TypeContext& context, const TypeSet& set, const Term& term);
TypeSet unite(TypeSet a, const TypeSet& b);
TypeSet intersect(const TypeSet& a, const TypeSet& b);

// The types that a value of this type may have: the type itself, or those that its constraint lists.
// There are none for a type parameter whose constraint lists none.
llvm::SmallVector<const Type*, 4> possibleTypes(const Type* type);

// Whether there are possible types, and all pass the test.
bool allPossible(const Type* type, llvm::function_ref<bool(const Type*)> test);

// The underlying type that all the possible types share, or null. Channels of one element type share
// the narrowest direction, if they have one.
const Type* commonUnderlying(const Type* type);

template <typename T>
const T* commonAs(const Type* type) {
  return llvm::dyn_cast_if_present<T>(commonUnderlying(type));
}

}  // namespace mgo::types
