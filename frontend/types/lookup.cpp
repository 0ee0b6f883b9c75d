// Fields and methods, with those that embedding promotes.
#include "frontend/types/tables.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mgo::types {

using llvm::dyn_cast;

namespace {

// How the search came to an embedded type.
struct Route {
  std::vector<unsigned> path;
  bool indirect = false;
  bool repeated = false;  // Another route of the same length leads there too.
};
using Level = llvm::SmallMapVector<const Type*, Route, 2>;

const Type* pointee(const Type* type) {
  const auto* pointer = dyn_cast<Pointer>(type);
  return pointer ? pointer->element : type;
}

const Interface* interfaceIn(const Type* type) {
  const auto* param = dyn_cast<TypeParam>(type);
  return param ? param->constraint() : dyn_cast<Interface>(type->underlying());
}

// Visits a type and those embedded in it, shallowest first, until `finished` is true after a depth.
void forEachEmbedded(const Type* root, llvm::function_ref<void(const Type*, const Route&)> visit,
                     llvm::function_ref<bool()> finished) {
  const Type* start = pointee(root->underlying());
  bool indirect = start != root->underlying();
  if (indirect && interfaceIn(start)) return;  // A pointer to an interface has no methods.
  Level level;
  level[indirect ? start : root].indirect = indirect;
  llvm::SmallDenseSet<const Type*, 8> seen;
  while (!level.empty() && !finished()) {
    Level next;
    for (const auto& [type, route] : level) {
      // The instances of one type have the same names, and T[P] may embed *T[[]P] for ever.
      const auto* named = dyn_cast<Named>(type);
      if (seen.contains(named ? named->origin : type)) continue;
      visit(type, route);
      const auto* record = dyn_cast<Struct>(type->underlying());
      for (unsigned i = 0; record && i < record->fields.size(); ++i) {
        const Field& field = record->fields[i];
        if (!field.embedded) continue;
        Route onward = route;
        onward.path.push_back(i);
        onward.indirect |= llvm::isa<Pointer>(field.type);
        auto [entry, added] = next.try_emplace(pointee(field.type), std::move(onward));
        entry->second.repeated |= !added;
      }
    }
    for (const auto& [type, route] : level)
      seen.insert(llvm::isa<Named>(type) ? llvm::cast<Named>(type)->origin : type);
    level = std::move(next);
  }
}

const Package* qualifier(const Func* method) { return isExported(method->name) ? nullptr : method->package; }

// Visits what a type has itself, without embedding: its declared methods, then its fields or interface methods.
void forEachOwn(const Type* type,
                llvm::function_ref<void(llvm::StringRef, const Package*, Member::Kind, unsigned)> visit) {
  if (const auto* named = dyn_cast<Named>(type)) {
    for (auto [i, method] : llvm::enumerate(named->name->methods)) {
      visit(method->name, qualifier(method), Member::Kind::kMethod, i);
    }
  }
  if (const auto* record = dyn_cast<Struct>(type->underlying())) {
    for (auto [i, field] : llvm::enumerate(record->fields)) visit(field.name, field.package, Member::Kind::kField, i);
  } else if (const Interface* interface = interfaceIn(type)) {
    for (auto [i, method] : llvm::enumerate(interface->methods())) {
      visit(method.name, method.package, Member::Kind::kInterfaceMethod, i);
    }
  }
}

bool isInMethodSet(const Selection& selection) {
  return selection.result == Selection::Result::kFound && selection.member.kind != Member::Kind::kField &&
         (selection.indirect || !selection.member.pointerReceiver);
}

}  // namespace

std::optional<Member> TypeContext::ownMember(const Type* type, llvm::StringRef name, const Package* package) {
  if (tables_->indexed.insert(type).second) {
    forEachOwn(type, [&](llvm::StringRef own, const Package* owner, Member::Kind kind, unsigned index) {
      tables_->ownMembers.try_emplace({type, own, owner}, kind, index);
    });
  }
  auto found = tables_->ownMembers.find({type, name, package});
  if (found == tables_->ownMembers.end()) return std::nullopt;
  Member member;
  member.name = std::get<llvm::StringRef>(found->first);
  member.package = package;
  std::tie(member.kind, member.index) = found->second;
  if (member.kind == Member::Kind::kField) {
    member.type = llvm::cast<Struct>(type->underlying())->fields[member.index].type;
  } else if (member.kind == Member::Kind::kInterfaceMethod) {
    member.type = interfaceIn(type)->methods()[member.index].signature;
  } else {
    member.owner = llvm::cast<Named>(type);
    const Func* method = member.method = member.owner->name->methods[member.index];
    member.pointerReceiver = method->pointerReceiver;
    if (!method->type) resolver_.resolveSignature(method);
    TypeList args = member.owner->typeArgs;
    bool usable = method->type && method->typeParams.size() == args.size();
    member.type = usable ? substitute(method->type, {method->typeParams, args}) : basic(TypeKind::kInvalid);
  }
  return member;
}

Selection TypeContext::search(const Type* root, llvm::StringRef name, const Package* package) {
  Selection selection;
  auto visit = [&](const Type* type, const Route& route) {
    selection.unreliable |= isInvalid(type);
    std::optional<Member> member = ownMember(type, name, package);
    if (!member) return;
    bool alone = selection.result == Selection::Result::kMissing && !route.repeated;
    selection.result = alone ? Selection::Result::kFound : Selection::Result::kAmbiguous;
    selection.member = std::move(*member);
    selection.member.path = route.path;
    selection.indirect = route.indirect;
  };
  forEachEmbedded(root, visit, [&] { return selection.result != Selection::Result::kMissing; });
  // A named pointer type has the fields of what it points to, but none of the methods.
  bool namedPointer = llvm::isa<Named>(root) && llvm::isa<Pointer>(root->underlying());
  if (namedPointer && selection.member.kind != Member::Kind::kField) return {};
  return selection;
}

const Selection& TypeContext::select(const Type* type, llvm::StringRef name, const Package* from) {
  const Package* package = isExported(name) ? nullptr : from;
  if (const Selection* known = tables_->selections.lookup({type, name, package})) return *known;
  auto* selection = tables_->make<Selection>();
  if (name != "_") *selection = search(type, name, package);
  tables_->selections[{type, name.copy(tables_->keys), package}] = selection;
  return *selection;
}

std::optional<Member> TypeContext::lookup(const Type* type, llvm::StringRef name, const Package* from) {
  const Selection& selection = select(type, name, from);
  return selection.result == Selection::Result::kFound ? std::optional(selection.member) : std::nullopt;
}

std::vector<Member> TypeContext::members(const Type* root) {
  llvm::SetVector<std::pair<llvm::StringRef, const Package*>> names;
  auto visit = [&](const Type* type, const Route&) {
    forEachOwn(type, [&](llvm::StringRef name, const Package* package, auto...) { names.insert({name, package}); });
  };
  forEachEmbedded(root, visit, [] { return false; });
  std::vector<Member> found;
  for (auto [name, package] : names) {
    if (std::optional<Member> member = lookup(root, name, package)) found.push_back(std::move(*member));
  }
  return found;
}

const std::vector<Member>& TypeContext::methodSet(const Type* type) {
  if (const std::vector<Member>* known = tables_->methodSets.lookup(type)) return *known;
  auto& methods = *tables_->make<std::vector<Member>>();
  methods = members(type);
  llvm::erase_if(methods, [&](const Member& m) { return !isInMethodSet(select(type, m.name, m.package)); });
  llvm::sort(methods, [](const Member& a, const Member& b) { return precedes(a.name, a.package, b.name, b.package); });
  tables_->methodSets[type] = &methods;
  return methods;
}

void TypeContext::forgetMembers() {
  tables_->selections.clear();
  tables_->ownMembers.clear();
  tables_->indexed.clear();
  tables_->methodSets.clear();
}

const InterfaceMethod* TypeContext::missingMethod(const Type* type, const Interface* interface) {
  for (const InterfaceMethod& wanted : interface->methods()) {
    const Selection& selection = select(type, wanted.name, wanted.package);
    if (selection.unreliable || wanted.signature->flawed) continue;
    if (!isInMethodSet(selection)) return &wanted;
    if (selection.member.type != wanted.signature && !selection.member.type->flawed) return &wanted;
  }
  return nullptr;
}

}  // namespace mgo::types
