// Declaring names in blocks, and finding what a name stands for.
#include "frontend/check/analyzer.h"

namespace mgo::check {

const ast::Ident* nameIn(const ast::Expr* expr) {
  expr = ast::unparen(expr);
  if (const auto* star = dyn_cast<ast::StarExpr>(expr)) return nameIn(star->operand);
  if (const auto* index = dyn_cast<ast::IndexExpr>(expr)) return nameIn(index->base);
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(expr)) return selector->name;
  return dyn_cast<ast::Ident>(expr);
}

llvm::SaveAndRestore<Scope*> Analyzer::openScope() {
  Scope* scope = &scopes_.emplace_back();
  scope->parent = here_.scope;
  return {here_.scope, scope};
}

void Analyzer::declare(const Object* object) {
  if (object->name.empty() || object->name == "_") return;
  if (auto [entry, added] = here_.scope->names.try_emplace(object->name, object); !added) {
    redeclared(object, entry->second);
    used_.insert(object);
  }
}

void Analyzer::declareVariable(const Var* variable) {
  declare(variable);
  if (variable->name != "_") here_.function->locals.push_back(variable);
}

const Object* Analyzer::find(StringRef name) const {
  for (const Scope* scope = here_.scope; scope; scope = scope->parent) {
    if (const Object* object = scope->names.lookup(name)) return object;
  }
  if (const Object* object = here_.file->names.lookup(name)) return object;
  if (const Object* object = package()->lookup(name)) return object;
  return universe_.names.lookup(name);
}

// Finds a name, and counts this as a use of it.
const Object* Analyzer::use(const ast::Ident* name) {
  const Object* object = find(name->name);
  if (!object) return nullptr;
  info_.uses[name] = object;
  if (!object->packageLevel && isa<Var>(object)) used_.insert(object);
  if (object->package && object->package != package()) {
    for (auto [import, dot] : here_.file->imports) {
      if (dot->name == "." && dot->imported == object->package) used_.insert(dot);
    }
  }
  return object;
}

void Analyzer::noteReference(const Object* object) {
  bool initializedHere = object->package == package() && object->input == package()->input && !package()->isStatements;
  if (object->packageLevel && initializedHere && !isa<TypeName>(object)) {
    here_.declaration->references.push_back(declarations_.lookup(object));
  }
}

Operand Analyzer::identifier(const ast::Ident* name) {
  if (isBlank(name)) return error(name, diag::kBlankAsValue);
  const Object* object = use(name);
  if (!object) return undefined(name);
  if (object == iota_) {
    if (!here_.iota) return error(name, diag::kIotaOutsideConst);
    return {Mode::kConstant, object->type, here_.iota};
  }
  if (!object->package && isa<TypeName>(object)) {
    // byte and uint8 are one type, which messages call by the name that the program used last.
    if (object->type->kind == TypeKind::kUint8) style_.byte = object->name == "byte";
    if (object->type->kind == TypeKind::kInt32) style_.rune = object->name == "rune";
    bool generics = object->type == types_.any() || object->type == comparable_;
    if (generics && !requireVersion(name, 18, "predeclared " + object->name.str())) return {};
  }
  return operandFor(name, object);
}

Operand Analyzer::qualified(const ast::SelectorExpr* expr, const PackageName* prefix) {
  used_.insert(prefix);
  if (!prefix->imported) return {};
  const Object* object = prefix->imported->lookup(expr->name->name);
  if (!object || !isExported(object->name)) return missingExport(expr, prefix->imported);
  info_.uses[expr->name] = object;
  return operandFor(expr->name, object);
}

Operand Analyzer::operandFor(const ast::Ident* name, const Object* object) {
  noteReference(object);
  if (!object->type && !resolve(object)) return {};
  Operand x(Mode::kValue, object->type);
  switch (object->kind) {
    case ObjectKind::kConst:
      x.value = cast<Const>(object)->value;
      x.mode = x.value ? Mode::kConstant : Mode::kInvalid;
      break;
    case ObjectKind::kVar:
      x.mode = Mode::kVariable;
      break;
    case ObjectKind::kTypeName:
      x.mode = Mode::kType;
      if (!cast<TypeName>(object)->typeParams.empty()) x.object = object;
      break;
    case ObjectKind::kFunc:
      if (!cast<Func>(object)->typeParams.empty()) x.object = object;
      break;
    case ObjectKind::kBuiltin:
      x.mode = Mode::kBuiltin;
      x.object = object;
      break;
    case ObjectKind::kPackageName:
      return error(name, diag::kPackageWithoutSelector, name->name);
    case ObjectKind::kNil:
      break;
  }
  return x;
}

}  // namespace mgo::check
