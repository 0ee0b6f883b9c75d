// Making types. Each is looked up by its parts first, so that identical types are one object.
#include "frontend/types/context.h"

#include "frontend/types/tables.h"
#include "llvm/ADT/STLExtras.h"

namespace mgo::types {

namespace {

using Key = llvm::SmallVector<uintptr_t, 16>;

uintptr_t word(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
uintptr_t word(TypeKind kind) { return static_cast<uintptr_t>(kind); }

void append(Key& key, TypeList types) {
  key.push_back(types.size());
  for (const Type* type : types) key.push_back(word(type));
}

}  // namespace

TypeContext::TypeContext(Resolver& resolver) : resolver_(resolver), tables_(std::make_unique<Tables>()) {
  for (size_t i = 0; i < basics_.size(); ++i) basics_[i].kind = static_cast<TypeKind>(i);
  basics_[word(TypeKind::kInvalid)].flawed = true;
  any_ = interfaceOf({});
}

TypeContext::~TypeContext() = default;

template <typename T, typename Fill>
const T* TypeContext::intern(llvm::ArrayRef<uintptr_t> key, Fill fill) {
  if (const Type* known = tables_->interned.lookup(key)) return llvm::cast<T>(known);
  T* type = tables_->make<T>();
  fill(*type);
  forEachPart(type, [&](const Type* part) {
    type->generic |= part->generic;
    type->flawed |= part->flawed;
    type->depth = std::clamp(part->depth + 1, type->depth, kMaxTypeDepth + 1);
    type->parts = std::min(type->parts + part->parts + 1, kMaxTypeParts + 1);
  });
  tables_->interned[key.copy(tables_->keys)] = type;
  return type;
}

uintptr_t TypeContext::keyOf(llvm::StringRef text) {
  return text.empty() ? 0 : word(tables_->strings.insert(text).first->data());
}

const Array* TypeContext::arrayOf(const Type* element, int64_t length) {
  return intern<Array>({word(TypeKind::kArray), word(element), static_cast<uintptr_t>(length)}, [&](Array& type) {
    type.element = element;
    type.length = length;
  });
}

const Slice* TypeContext::sliceOf(const Type* element) {
  return intern<Slice>({word(TypeKind::kSlice), word(element)}, [&](Slice& type) { type.element = element; });
}

const Pointer* TypeContext::pointerTo(const Type* element) {
  return intern<Pointer>({word(TypeKind::kPointer), word(element)}, [&](Pointer& type) { type.element = element; });
}

const Map* TypeContext::mapOf(const Type* key, const Type* value) {
  return intern<Map>({word(TypeKind::kMap), word(key), word(value)}, [&](Map& type) {
    type.key = key;
    type.value = value;
  });
}

const Chan* TypeContext::chanOf(ast::ChanDir dir, const Type* element) {
  return intern<Chan>({word(TypeKind::kChan), static_cast<uintptr_t>(dir), word(element)}, [&](Chan& type) {
    type.dir = dir;
    type.element = element;
  });
}

const Struct* TypeContext::structOf(llvm::ArrayRef<Field> fields) {
  Key key = {word(TypeKind::kStruct)};
  for (const Field& field : fields) {
    key.append({keyOf(field.name), word(field.package), word(field.type), keyOf(field.tag), field.embedded});
  }
  return intern<Struct>(key, [&](Struct& type) { type.fields = fields; });
}

const Signature* TypeContext::signatureOf(TypeList params, TypeList results, bool variadic) {
  Key key = {word(TypeKind::kSignature), variadic};
  append(key, params);
  append(key, results);
  return intern<Signature>(key, [&](Signature& type) {
    type.params = params;
    type.results = results;
    type.variadic = variadic;
  });
}

const Tuple* TypeContext::tupleOf(TypeList elements) {
  Key key = {word(TypeKind::kTuple)};
  append(key, elements);
  return intern<Tuple>(key, [&](Tuple& type) { type.elements = elements; });
}

const Interface* TypeContext::interfaceOf(std::vector<InterfaceMethod> methods, TypeSet typeSet) {
  llvm::sort(methods, [](const InterfaceMethod& a, const InterfaceMethod& b) {
    return precedes(a.name, a.package, b.name, b.package);
  });
  Key key = {word(TypeKind::kInterface), typeSet.restricted, typeSet.comparable, methods.size()};
  for (const InterfaceMethod& method : methods) {
    key.append({keyOf(method.name), word(method.package), word(method.signature)});
  }
  llvm::SmallVector<std::pair<uintptr_t, bool>> terms;  // Their order does not count.
  for (const Term& term : typeSet.terms) terms.emplace_back(word(term.type), term.tilde);
  llvm::sort(terms);
  for (auto [type, tilde] : terms) key.append({type, tilde});
  for (const std::vector<Term>& list : typeSet.undecided) {
    key.push_back(0);
    for (const Term& term : list) key.append({word(term.type), term.tilde});
  }
  return intern<Interface>(key, [&](Interface& type) {
    type.sortedMethods = std::move(methods);
    type.typeSet = std::move(typeSet);
  });
}

const Named* TypeContext::declareNamed(const TypeName* name, TypeList outerParams) {
  Key key = {word(TypeKind::kNamed), word(name)};
  append(key, {});
  append(key, outerParams);
  return intern<Named>(key, [&](Named& type) {
    type.name = name;
    type.outerArgs = outerParams;
    type.origin = &type;
    type.context = this;
  });
}

const Named* TypeContext::instanceOf(const Named* origin, TypeList typeArgs, TypeList outerArgs) {
  Key key = {word(TypeKind::kNamed), word(origin->name)};
  append(key, typeArgs);
  append(key, outerArgs);
  return intern<Named>(key, [&](Named& type) {
    type.name = origin->name;
    type.typeArgs = typeArgs;
    type.outerArgs = outerArgs;
    type.origin = origin;
    type.context = this;
  });
}

const Named* TypeContext::instantiate(const Named* generic, TypeList args) {
  return instanceOf(generic->origin, args, generic->outerArgs);
}

const TypeParam* TypeContext::declareTypeParam(const TypeName* name) {
  auto* param = tables_->make<TypeParam>();
  param->generic = true;
  param->name = name;
  param->context = this;
  return param;
}

const Type* TypeContext::defaultType(const Type* type) {
  switch (type->kind) {
    case TypeKind::kUntypedBool:
      return basic(TypeKind::kBool);
    case TypeKind::kUntypedInt:
      return basic(TypeKind::kInt);
    case TypeKind::kUntypedRune:
      return basic(TypeKind::kInt32);
    case TypeKind::kUntypedFloat:
      return basic(TypeKind::kFloat64);
    case TypeKind::kUntypedComplex:
      return basic(TypeKind::kComplex128);
    case TypeKind::kUntypedString:
      return basic(TypeKind::kString);
    default:
      return type;
  }
}

}  // namespace mgo::types
