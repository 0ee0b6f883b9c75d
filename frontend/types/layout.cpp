// How values lie in memory, and whether they can be compared: all that depends on what a type holds by value.
#include "frontend/types/tables.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MathExtras.h"

namespace mgo::types {

namespace {

constexpr int64_t kWord = 8;

int64_t scalarSize(TypeKind kind) {
  switch (kind) {
    case TypeKind::kBool:
    case TypeKind::kInt8:
    case TypeKind::kUint8:
      return 1;
    case TypeKind::kInt16:
    case TypeKind::kUint16:
      return 2;
    case TypeKind::kInt32:
    case TypeKind::kUint32:
    case TypeKind::kFloat32:
      return 4;
    case TypeKind::kComplex128:
    case TypeKind::kString:
    case TypeKind::kInterface:
      return 2 * kWord;
    case TypeKind::kSlice:
      return 3 * kWord;
    default:
      return kWord;
  }
}

int64_t capped(uint64_t size) { return static_cast<int64_t>(std::min<uint64_t>(size, TypeContext::kMaxSize)); }

}  // namespace

const TypeContext::Layout& TypeContext::layoutOf(const Type* type) {
  type = defaultType(type->underlying());
  if (const Layout* known = tables_->layouts.lookup(type)) return *known;
  auto& layout = *tables_->make<Layout>();
  auto hold = [&](const Type* partType) {
    const Layout& part = layoutOf(partType);
    layout.align = std::max(layout.align, part.align);
    layout.comparable &= part.comparable;
    layout.holdsInterface |= part.holdsInterface;
    for (const TypeParam* param : part.heldParams) {
      if (!llvm::is_contained(layout.heldParams, param)) layout.heldParams.push_back(param);
    }
    return part.size;
  };
  if (const auto* array = llvm::dyn_cast<Array>(type)) {
    layout.size = capped(llvm::SaturatingMultiply<uint64_t>(hold(array->element), array->length));
  } else if (llvm::isa<Struct, Tuple>(type)) {
    int64_t lastSize = 0;
    forEachPart(type, [&](const Type* field) {
      lastSize = hold(field);
      layout.offsets.push_back(capped(llvm::alignTo(layout.size, alignOf(field))));
      layout.size = capped(layout.offsets.back() + lastSize);
    });
    // A pointer to an empty last field must not point at the next object.
    if (lastSize == 0 && layout.size > 0) ++layout.size;
    layout.size = capped(llvm::alignTo(layout.size, layout.align));
  } else if (const auto* param = llvm::dyn_cast<TypeParam>(type)) {
    layout.heldParams.push_back(param);
  } else {
    layout.size = scalarSize(type->kind);
    layout.align = std::min(isComplex(type) ? layout.size / 2 : layout.size, kWord);
    layout.comparable = !llvm::isa<Slice, Map, Signature>(type) && type->kind != TypeKind::kUntypedNil;
    layout.holdsInterface = llvm::isa<Interface>(type);
  }
  tables_->layouts[type] = &layout;
  return layout;
}

int64_t TypeContext::sizeOf(const Type* type) { return layoutOf(type).size; }
int64_t TypeContext::alignOf(const Type* type) { return layoutOf(type).align; }
int64_t TypeContext::offsetOf(const Struct* type, unsigned field) { return layoutOf(type).offsets[field]; }
llvm::ArrayRef<const TypeParam*> TypeContext::heldParams(const Type* type) { return layoutOf(type).heldParams; }

bool TypeContext::isComparable(const Type* type) {
  const Layout& layout = layoutOf(type);
  bool outermost = tables_->comparing.empty();
  llvm::scope_exit forget([&] {
    if (outermost) tables_->comparing.clear();
  });
  return layout.comparable && llvm::all_of(layout.heldParams, [&](const TypeParam* param) {
           // A constraint may hold its own parameter, as [T struct{ f T }] does. One failure fails them all.
           if (!tables_->comparing.insert(param).second) return true;
           const TypeSet& set = param->constraint()->typeSet;
           return set.comparable || (!set.terms.empty() && llvm::all_of(set.terms, [&](const Term& term) {
                    return isStrictlyComparable(term.type);
                  }));
         });
}

bool TypeContext::isStrictlyComparable(const Type* type) {
  return !layoutOf(type).holdsInterface && isComparable(type);
}

}  // namespace mgo::types
