#include "frontend/types/type_set.h"

namespace mgo::types {

bool covers(const Term& outer, const Term& inner) {
  return outer.tilde ? outer.type == inner.type->underlying() : !inner.tilde && outer.type == inner.type;
}

bool overlap(const Term& a, const Term& b) { return covers(a, b) || covers(b, a); }

bool contains(const TypeSet& set, const Term& term) {
  return !set.restricted || llvm::any_of(set.terms, [&](const Term& member) { return covers(member, term); });
}

bool rulesOut(TypeContext& context, const TypeSet& set, const Term& term) {
  return set.comparable && !context.isStrictlyComparable(term.type);
}

TypeSet unite(TypeSet a, const TypeSet& b) {
  if (!a.restricted || !b.restricted) return {};
  for (const Term& term : b.terms) {
    if (contains(a, term)) continue;
    llvm::erase_if(a.terms, [&](const Term& member) { return covers(term, member); });
    a.terms.push_back(term);
  }
  llvm::append_range(a.undecided, b.undecided);
  return a;
}

// The set as a union of intersections.
static std::vector<std::vector<Term>> alternativesOf(const TypeSet& set) {
  std::vector<std::vector<Term>> lists = set.undecided;
  for (const Term& term : set.terms) lists.push_back({term});
  return lists;
}

// Keeps the intersection of two lists of terms for later, unless it can add nothing to the set.
static void postpone(TypeSet& set, std::vector<Term> terms, llvm::ArrayRef<Term> more) {
  auto within = [](llvm::ArrayRef<Term> list) {
    return [list](const Term& term) { return llvm::any_of(list, [&](const Term& own) { return covers(term, own); }); };
  };
  for (const Term& term : more) {
    if (!within(terms)(term)) terms.push_back(term);
  }
  auto holdsAll = [&](llvm::ArrayRef<Term> other) { return llvm::all_of(other, within(terms)); };
  if (llvm::any_of(terms, [](const Term& term) { return term.type->generic; }) &&
      terms.front().type->underlying()->kind == more.front().type->underlying()->kind &&
      llvm::none_of(alternativesOf(set), holdsAll))
    set.undecided.push_back(std::move(terms));
}

TypeSet intersect(const TypeSet& a, const TypeSet& b) {
  TypeSet result{.restricted = a.restricted || b.restricted, .comparable = a.comparable || b.comparable, .terms = {}};
  for (const Term& term : a.terms) {
    if (contains(b, term)) result.terms.push_back(term);
  }
  for (const Term& term : b.terms) {
    if (contains(a, term) && !contains(result, term)) result.terms.push_back(term);
  }
  if (!a.restricted || !b.restricted) result.undecided = a.restricted ? a.undecided : b.undecided;
  for (const std::vector<Term>& left : alternativesOf(a)) {
    for (const std::vector<Term>& right : alternativesOf(b)) postpone(result, left, right);
  }
  return result;
}

llvm::SmallVector<const Type*, 4> possibleTypes(const Type* type) {
  const auto* param = llvm::dyn_cast<TypeParam>(type);
  if (!param) return {type};
  llvm::SmallVector<const Type*, 4> types;
  const TypeSet& set = param->constraint()->typeSet;
  for (const Term& term : set.terms) {
    if (!rulesOut(*param->context, set, term)) types.push_back(term.type);
  }
  return types;
}

bool allPossible(const Type* type, llvm::function_ref<bool(const Type*)> test) {
  if (!llvm::isa<TypeParam>(type)) return test(type);
  llvm::SmallVector<const Type*, 4> types = possibleTypes(type);
  return !types.empty() && llvm::all_of(types, test);
}

const Type* commonUnderlying(const Type* type) {
  const Type* common = nullptr;
  bool shared = allPossible(type, [&](const Type* possible) {
    const Type* under = possible->underlying();
    const auto* channel = llvm::dyn_cast<Chan>(under);
    const auto* earlier = llvm::dyn_cast_if_present<Chan>(common);
    if (channel && earlier && channel->element == earlier->element) {
      if (earlier->dir == ast::ChanDir::kBoth) common = channel;
      if (channel->dir == ast::ChanDir::kBoth) return true;
    }
    if (!common) common = under;
    return common == under;
  });
  return shared ? common : nullptr;
}

}  // namespace mgo::types
