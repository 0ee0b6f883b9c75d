#include "frontend/types/unifier.h"

#include "frontend/types/type_set.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mgo::types {

using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;

namespace {

// Bindings such as P = []P would unfold for ever.
constexpr unsigned kMaxDepth = 200;

llvm::SmallVector<const Type*, 4> partsOf(const Type* type) {
  llvm::SmallVector<const Type*, 4> parts;
  forEachPart(type, [&](const Type* part) { parts.push_back(part); });
  return parts;
}

// Whether two types of one kind agree in everything but the types that they are made of.
bool haveSameShape(const Type* a, const Type* b, bool exact, bool tags = true) {
  switch (a->kind) {
    case TypeKind::kArray:
      return cast<Array>(a)->length == cast<Array>(b)->length;
    case TypeKind::kChan:
      return !exact || cast<Chan>(a)->dir == cast<Chan>(b)->dir;
    case TypeKind::kSignature:
      return cast<Signature>(a)->variadic == cast<Signature>(b)->variadic &&
             cast<Signature>(a)->params.size() == cast<Signature>(b)->params.size();
    case TypeKind::kStruct:
      return llvm::equal(cast<Struct>(a)->fields, cast<Struct>(b)->fields, [&](const Field& x, const Field& y) {
        return x.name == y.name && x.package == y.package && (!tags || x.tag == y.tag) && x.embedded == y.embedded;
      });
    case TypeKind::kInterface:
      return llvm::equal(cast<Interface>(a)->methods(), cast<Interface>(b)->methods(),
                         [](const auto& x, const auto& y) { return x.name == y.name && x.package == y.package; });
    case TypeKind::kNamed:
      return cast<Named>(a)->origin == cast<Named>(b)->origin;
    case TypeKind::kTypeParam:
      return a == b;
    default:
      return true;
  }
}

bool isDirectedChannel(const Type* type) { return isa<Chan>(type) && cast<Chan>(type)->dir != ast::ChanDir::kBoth; }

}  // namespace

bool identicalIgnoringTags(const Type* a, const Type* b) {
  if (a == b) return true;
  return a->kind == b->kind && !isa<Named>(a) && haveSameShape(a, b, /*exact=*/true, /*tags=*/false) &&
         llvm::equal(partsOf(a), partsOf(b), identicalIgnoringTags);
}

Unifier::Unifier(TypeContext& context, llvm::ArrayRef<const TypeParam*> unknowns)
    : context_(context), unknowns_(unknowns), bindings_(unknowns.size()) {
  for (size_t i = 0; i < unknowns.size(); ++i) slots_.push_back(i);
}

std::optional<size_t> Unifier::slotOf(const Type* type) const {
  const auto* found = llvm::find(unknowns_, type);
  return found == unknowns_.end() ? std::nullopt : std::optional(slots_[found - unknowns_.begin()]);
}

size_t Unifier::countBound() const {
  return llvm::count_if(slots_, [&](size_t slot) { return bindings_[slot] != nullptr; });
}

bool Unifier::mentionsUnknown(const Type* type) const {
  if (!type->generic) return false;
  return isUnknown(type) || llvm::any_of(partsOf(type), [&](const Type* part) { return mentionsUnknown(part); });
}

bool Unifier::unify(const Type* a, const Type* b, Match match) {
  if (a == b || a->flawed || b->flawed) return true;
  llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  if (depth_ > kMaxDepth) return false;
  std::optional<size_t> slotA = slotOf(a);
  std::optional<size_t> slotB = slotOf(b);
  if (slotA && slotB) return unifyUnknowns(*slotA, *slotB, match);
  if (slotA) return unifyUnknown(*slotA, b, match);
  if (slotB) return unifyUnknown(*slotB, a, match);
  return unifyTop(a, b, match);
}

bool Unifier::unifyUnknowns(size_t a, size_t b, Match match) {
  if (a == b) return true;
  if (bindings_[a] && bindings_[b]) return unify(bindings_[a], bindings_[b], match);
  if (!bindings_[a]) std::swap(a, b);
  llvm::replace(slots_, b, a);
  return true;
}

bool Unifier::unifyUnknown(size_t slot, const Type* type, Match match) {
  const Type* known = bindings_[slot];
  if (!known) {
    bindings_[slot] = type;
    return true;
  }
  if (!unify(known, type, match)) return false;
  // Neither of two different interfaces is the better choice, and an interface is no match for a concrete type.
  if (isInterface(known) != isInterface(type)) return false;
  if (isInterface(known)) {
    if (isa<Named>(known) && isa<Named>(type)) return unify(known, type, Match::kExact);
    if (cast<Interface>(known->underlying())->methods().size() !=
        cast<Interface>(type->underlying())->methods().size()) {
      return false;
    }
  }
  // Whatever the order of the arguments, the type with a name or a direction wins.
  if (match != Match::kExact && !isa<Named>(known) && (isa<Named>(type) || isDirectedChannel(type))) {
    bindings_[slot] = type;
  }
  return true;
}

bool Unifier::unifyTop(const Type* a, const Type* b, Match match) {
  if (match == Match::kExact) return unifyParts(a, b, match);
  if (isInterface(a) || isInterface(b)) {
    // Instances of one interface may differ in arguments that no method mentions.
    bool related = isa<Named>(a) && isa<Named>(b) && cast<Named>(a)->origin == cast<Named>(b)->origin;
    Unifier attempt = *this;
    if (related && attempt.unifyParts(a, b, match)) return unifyParts(a, b, match);
    return unifyMethods(a, b);
  }
  if (isa<TypeParam>(b)) std::swap(a, b);
  if (isa<TypeParam>(a)) {
    const Type* common = commonUnderlying(a);
    return common && !isa<TypeParam>(b) && unify(common, b, Match::kAssignable);
  }
  bool literal = (!isa<Named>(a) && !isBasic(a)) || (!isa<Named>(b) && !isBasic(b));
  return literal ? unifyParts(a->underlying(), b->underlying(), match) : unifyParts(a, b, match);
}

// The methods of the interface, or of the smaller of two, must all be found in the other type.
bool Unifier::unifyMethods(const Type* a, const Type* b) {
  const auto* wanted = dyn_cast<Interface>(a->underlying());
  const auto* other = dyn_cast<Interface>(b->underlying());
  if (!wanted || (other && other->methods().size() < wanted->methods().size())) return unifyMethods(b, a);
  return llvm::all_of(wanted->methods(), [&](const InterfaceMethod& method) {
    std::optional<Member> found = context_.lookup(b, method.name, method.package);
    return found && found->kind != Member::Kind::kField && unify(method.signature, found->type, Match::kExact);
  });
}

bool Unifier::unifyParts(const Type* a, const Type* b, Match match) {
  if (a->kind != b->kind || !haveSameShape(a, b, match == Match::kExact)) return false;
  Match inner = match == Match::kLoose && !isa<Interface>(a) ? Match::kLoose : Match::kExact;
  return llvm::equal(partsOf(a), partsOf(b), [&](const Type* x, const Type* y) { return unify(x, y, inner); });
}

std::vector<const Type*> Unifier::solution() const {
  std::vector<const Type*> solved(unknowns_.size());
  llvm::SmallVector<const TypeParam*, 4> params;
  llvm::SmallVector<const Type*, 4> args;
  for (bool progress = true; progress;) {
    progress = false;
    for (size_t i = 0; i < unknowns_.size(); ++i) {
      if (solved[i] || !bindings_[slots_[i]]) continue;
      const Type* type = context_.substitute(bindings_[slots_[i]], {params, args});
      if (mentionsUnknown(type)) continue;
      solved[i] = type;
      params.push_back(unknowns_[i]);
      args.push_back(type);
      progress = true;
    }
  }
  return solved;
}

}  // namespace mgo::types
