// Interfaces and constraints: building them, and saying why a type does not meet one.
#include "frontend/check/analyzer.h"

namespace mgo::check {

namespace {

void flattenUnion(const ast::Expr* expr, llvm::SmallVectorImpl<const ast::Expr*>& terms) {
  const auto* both = dyn_cast<ast::BinaryExpr>(expr);
  if (!both || both->op != ast::Op::kOr) return terms.push_back(expr);
  flattenUnion(both->left, terms);
  flattenUnion(both->right, terms);
}

}  // namespace

const Type* Analyzer::interfaceType(const ast::InterfaceType* syntax) {
  struct Origin {
    const ast::Field* element;
    const Signature* signature;
  };
  std::vector<InterfaceMethod> methods;
  llvm::SmallDenseMap<std::pair<StringRef, const Package*>, Origin, 8> seen;
  auto add = [&](const InterfaceMethod& method, const ast::Field* element) {
    auto [entry, added] = seen.try_emplace({method.name, method.package}, Origin{element, method.signature});
    if (added) return methods.push_back(method);
    Origin first = entry->second;
    // Embedded interfaces may overlap, if they agree.
    bool bothWritten = !element->names.empty() && !first.element->names.empty();
    if (bothWritten || first.signature != method.signature || here_.file->goMinor < 14) {
      error(element, diag::kDuplicateMethod, method.name);
      note(first.element, diag::kOtherDeclaration, method.name);
    }
  };
  for (const ast::Field* element : syntax->elements) {
    if (element->names.empty()) continue;
    const ast::Ident* name = element->names.front();
    const auto* type = cast<Signature>(typeLiteral(element->type));
    if (isBlank(name)) {
      error(name, diag::kBlankMethod);
    } else {
      add({name->name, ownerOf(name->name), type}, element);
    }
  }
  TypeSet set;
  bool valid = true;
  for (const ast::Field* element : syntax->elements) {
    if (!element->names.empty()) continue;
    const auto* embedded = dyn_cast<Interface>(unionType(element->type));
    valid &= embedded != nullptr;
    if (!embedded) continue;
    for (const InterfaceMethod& method : embedded->methods()) add(method, element);
    set = intersect(set, embedded->typeSet);
  }
  return valid ? static_cast<const Type*>(types_.interfaceOf(std::move(methods), std::move(set))) : &kInvalidType;
}

// The interface that `A | ~B`, or a single type, stands for.
const Type* Analyzer::unionType(const ast::Expr* expr) {
  constexpr size_t kMaxTerms = 100;
  llvm::SmallVector<const ast::Expr*, 8> parts;
  flattenUnion(expr, parts);
  if (parts.size() > kMaxTerms) return error(parts[kMaxTerms], diag::kTooManyTerms, kMaxTerms);
  TypeSet set{.restricted = true, .terms = {}};
  llvm::SmallVector<std::pair<Term, const ast::Expr*>, 8> written;
  bool valid = true;
  for (const ast::Expr* part : parts) {
    std::optional<Term> term = unionTerm(part, parts.size() == 1);
    valid &= term.has_value();
    if (!term) continue;
    if (const auto* interface = dyn_cast<Interface>(term->type->underlying())) {
      if (parts.size() == 1) return interface;
      TypeSet other = interface->typeSet;
      llvm::erase_if(other.terms, [&](const Term& t) { return rulesOut(types_, other, t); });
      set = unite(std::move(set), other);
      continue;
    }
    auto* clash = llvm::find_if(written, [&](const auto& earlier) { return overlap(earlier.first, *term); });
    if (clash != written.end()) error(part, diag::kOverlappingTerms, part, clash->second);
    written.emplace_back(*term, part);
    set = unite(std::move(set), {.restricted = true, .terms = {*term}});
  }
  if (!valid || !requireVersion(expr, 18, "embedding a type that is not an interface")) return &kInvalidType;
  return types_.interfaceOf({}, std::move(set));
}

std::optional<Term> Analyzer::unionTerm(const ast::Expr* expr, bool alone) {
  const auto* unary = dyn_cast<ast::UnaryExpr>(expr);
  bool tilde = unary && unary->op == ast::Op::kTilde;
  const Type* type = typeOf(tilde ? unary->operand : expr);
  const auto* interface = dyn_cast<Interface>(type->underlying());
  if (isInvalid(type)) return std::nullopt;
  if (isa<TypeParam>(type)) {
    error(expr, diag::kTypeParamAsTerm);
  } else if (tilde && interface) {
    error(expr, diag::kTildeOfInterface, type);
  } else if (tilde && type != type->underlying()) {
    error(expr, diag::kTildeOfNamed, type, type->underlying());
  } else if (!alone && interface && !interface->methods().empty()) {
    error(expr, diag::kInvalidUnionTerm, type, "contains methods");
  } else if (!alone && interface && interface->typeSet.comparable && !interface->typeSet.restricted) {
    error(expr, diag::kInvalidUnionTerm, type, "is or embeds comparable");
  } else {
    return Term{type, tilde};
  }
  return std::nullopt;
}

std::string Analyzer::whyNotImplemented(const Type* type, const Interface* interface) {
  const InterfaceMethod& wanted = *types_.missingMethod(type, interface);
  const auto* pointer = dyn_cast<Pointer>(type->underlying());
  if (pointer && isInterface(pointer->element)) return text(diag::kPointerToAbstract, type, "interface");
  if (pointer && isa<TypeParam>(pointer->element)) return text(diag::kPointerToAbstract, type, "type parameter");
  const Selection& found = types_.select(type, wanted.name, wanted.package);
  if (found.result == Selection::Result::kAmbiguous) return text(diag::kAmbiguousMethod, type, wanted.name);
  if (found.result == Selection::Result::kMissing) {
    for (const Member& near : types_.members(type)) {
      if (near.kind == Member::Kind::kField || !near.name.equals_insensitive(wanted.name)) continue;
      if (near.name == wanted.name) return text(diag::kUnexportedMethod, wanted.name);
      return text(diag::kMissingMethodButHas, wanted.name, near.name);
    }
    return text(diag::kMissingMethod, wanted.name);
  }
  if (found.member.kind == Member::Kind::kField) return text(diag::kFieldNotMethod, type, wanted.name);
  if (found.member.type == wanted.signature || found.member.type->flawed)
    return text(diag::kPointerReceiver, wanted.name);
  style_.from = package();
  return text(diag::kWrongMethodType, wanted.name, methodToString(wanted.name, found.member.type, style_),
              methodToString(wanted.name, wanted.signature, style_));
}

// Points at the method that came close.
void Analyzer::noteMethod(const Type* type, const Interface* interface) {
  const InterfaceMethod* wanted = interface ? types_.missingMethod(type, interface) : nullptr;
  std::optional<Member> found = wanted ? types_.lookup(type, wanted->name, wanted->package) : std::nullopt;
  if (found && found->method) note(found->method, diag::kDeclaredHere, "method " + found->name.str());
}

// Nothing if the type satisfies the constraint. Otherwise what to add to the message, which may be empty.
std::optional<std::string> Analyzer::whyNotSatisfied(const Type* type, const Type* bound) {
  const auto* interface = dyn_cast<Interface>(bound->underlying());
  if (!interface || isFlawed(type)) return std::nullopt;
  const auto* param = dyn_cast<TypeParam>(type);
  if (param && isInvalid(param->bound())) return std::nullopt;
  const TypeSet* own = param ? &param->constraint()->typeSet : nullptr;
  if (own && own->restricted && own->terms.empty()) return std::nullopt;  // It has no type that could fail.
  auto because = [](const std::string& reason) { return " (" + reason + ")"; };

  if (!types_.implements(type, interface)) return because(whyNotImplemented(type, interface));
  const TypeSet& set = interface->typeSet;
  if (set.comparable && !(set.restricted ? types_.isStrictlyComparable(type) : types_.isComparable(type))) return "";
  if (set.comparable && here_.file->goMinor < 20 && !types_.isStrictlyComparable(type)) {
    return because(text(diag::kNeedsVersion, "comparing interfaces in generic code", 20, here_.file->goMinor));
  }
  if (!set.restricted) return std::nullopt;
  if (set.terms.empty()) return because(text(diag::kEmptyTypeSet));
  if (own) {
    auto allowed = [&](const Term& term) { return contains(set, term) || rulesOut(types_, *own, term); };
    return own->restricted && llvm::all_of(own->terms, allowed) ? std::nullopt : std::optional("");
  }
  if (contains(set, {type, false})) return std::nullopt;
  if (contains(set, {type->underlying(), false})) return because(text(diag::kMissingTilde, type->underlying(), bound));
  style_.from = package();
  return because(text(diag::kMissingInTypeSet, type, toString(set, style_)));
}

// Whether an assertion from the interface to `type` could ever succeed.
bool Analyzer::canHold(const Type* interface, const Type* type) {
  return isInterface(type) || isa<TypeParam>(type) || isFlawed(type) ||
         types_.implements(type, cast<Interface>(interface->underlying()));
}

}  // namespace mgo::check
