// The two passes over a package, and the gathering of its names.
#include "frontend/check/analyzer.h"

namespace mgo::check {

void Analyzer::checkDeclarations(Package& package) {
  if (&package == &unsafe_ || packages_.contains(&package)) return;
  PackageState& state = *(packages_[&package] = std::make_unique<PackageState>());
  state.package = &package;
  llvm::SaveAndRestore place(here_, Place());
  here_.package = &state;
  for (const ast::File* file : package.files) {
    here_.file = &state.files.emplace_back();
    here_.file->goMinor = package.goMinorAt(file->source->base);
    if (isBlank(file->packageName)) error(file->packageName, diag::kBlankPackageName);
    collectImports(*file);
    for (const ast::Decl* decl : file->decls) collect(decl);
  }
  package.input ? adoptImports() : checkFileScopes();
  for (const ast::File* file : package.files) collectLinknames(*file);
  for (Declaration* declaration : state.declarations) {
    auto* function = dyn_cast<Func>(declaration->object);
    if (function && function->decl->receiver) attachMethod(function);
  }
  for (Declaration* declaration : state.declarations) {
    resolve(declaration->object);
    if (const auto* name = dyn_cast<TypeName>(declaration->object)) {
      for (const TypeParam* param : name->typeParams) param->bound();
    }
  }
}

void Analyzer::checkBodies(Package& package) {
  checkDeclarations(package);
  PackageState& state = *packages_[&package];
  if (std::exchange(state.bodiesChecked, true)) return;
  llvm::SaveAndRestore place(here_, Place());
  here_.package = &state;
  for (Declaration* declaration : state.declarations) {
    if (isa<Var>(declaration->object)) checkInitializer(*declaration);
    if (const auto* function = dyn_cast<Func>(declaration->object)) checkBody(function);
  }
  runDelayed(0);
  orderInitializers();
  if (!diagnostics_.hasErrors()) checkInstantiationEnds();
  if (!diagnostics_.hasErrors()) countInstances();
  package.input ? checkChangedMethods() : checkImportsUsed();
  for (const ast::File* file : package.files) {
    if (!package.standard) checkDirectives(*file);
  }
  checkReplacements();
  checkEmbedded();
  if (package.name == "main" && package.path == "main" && !package.lookup("main") && !package.input &&
      !diagnostics_.hasErrors()) {
    error(package.files.front()->packageName, diag::kMissingMain);
  }
}

void Analyzer::later(std::function<void()> check) { here_.package->delayed.emplace_back(here_, std::move(check)); }

void Analyzer::runDelayed(size_t first) {
  auto& delayed = here_.package->delayed;
  for (size_t i = first; i < delayed.size(); ++i) {  // A check may add more.
    auto [where, check] = std::move(delayed[i]);
    llvm::SaveAndRestore place(here_, where);
    check();
  }
  delayed.resize(first);
}

void Analyzer::collectImports(const ast::File& file) {
  for (const ast::Import* import : file.imports) {
    const Package* imported = package()->resolvedImports.lookup(import);
    auto* name = newObject<PackageName>(import->name);
    name->imported = imported;
    name->type = &kInvalidType;
    if (!import->name) {
      name->name =
          imported ? StringRef(imported->name) : import->path->bytes.substr(import->path->bytes.rfind('/') + 1);
      name->range = import->range;
    }
    if (name->name == "_") continue;
    if (name->name == "init") {
      error(name, diag::kImportAsInit);
      continue;
    }
    here_.file->imports.emplace_back(import, name);
    auto add = [&](const Object* object) {
      auto [entry, added] = here_.file->names.try_emplace(object->name, object);
      if (added) return true;
      error(name, diag::kRedeclared, object->name);
      note(entry->second, diag::kOtherDeclaration, object->name);
      used_.insert(name);
      return false;
    };
    if (name->name != ".") {
      add(name);
    } else if (imported) {
      llvm::all_of(imported->scope, [&](const auto& entry) { return !isExported(entry.first) || add(entry.second); });
    }
  }
}

Declaration& Analyzer::addDeclaration(Object* object, const ast::Decl* syntax) {
  Declaration& declaration = declarationStorage_.emplace_back();
  declaration.object = object;
  declaration.syntax = syntax;
  declaration.place = here_;
  declarations_[object] = &declaration;
  if (!here_.declaration) {
    declaration.place.declaration = &declaration;
    declaration.order = here_.package->declarations.size();
    here_.package->declarations.push_back(&declaration);
  }
  return declaration;
}

void Analyzer::declareInPackage(Object* object) {
  Package& package = *here_.package->package;
  object->packageLevel = true;
  package.objects.push_back(object);
  const auto* function = dyn_cast<Func>(object);
  if (object->name == "_" || (function && (function->decl->receiver || function->name == "init"))) return;
  if (!function && (object->name == "init" || (object->name == "main" && package.name == "main"))) {
    error(object, diag::kMustBeFunc, object->name);
  } else if (auto [entry, added] = package.scope.try_emplace(object->name, object); !added) {
    if (entry->second->input == package.input)
      redeclared(object, entry->second);
    else
      entry->second = object;
  }
}

void Analyzer::collect(const ast::Decl* decl) {
  switch (decl->kind) {
    case ast::DeclKind::kConst:
      for (auto [index, name] : llvm::enumerate(cast<ast::ConstDecl>(decl)->names)) {
        auto* constant = newObject<Const>(name);
        declareInPackage(constant);
        addDeclaration(constant, decl).index = index;
      }
      return;
    case ast::DeclKind::kVar:
      return collectVars(cast<ast::VarDecl>(decl));
    case ast::DeclKind::kType: {
      auto* name = newObject<TypeName>(cast<ast::TypeDecl>(decl)->name);
      declareInPackage(name);
      return declareType(name, cast<ast::TypeDecl>(decl));
    }
    case ast::DeclKind::kFunc:
      return collectFunc(cast<ast::FuncDecl>(decl));
  }
}

void Analyzer::collectVars(const ast::VarDecl* decl) {
  bool paired = decl->names.size() == decl->values.size();
  Declaration* declaration = nullptr;
  for (auto [index, name] : llvm::enumerate(decl->names)) {
    auto* variable = newObject<Var>(name);
    declareInPackage(variable);
    if (paired || decl->values.empty() || !declaration) {
      declaration = &addDeclaration(variable, decl);
      declaration->values = paired ? decl->values.slice(index, 1) : decl->values;
    }
    declaration->variables.push_back(variable);
    declarations_[variable] = declaration;
  }
}

void Analyzer::collectFunc(const ast::FuncDecl* decl) {
  auto* function = newObject<Func>(decl->name);
  function->decl = decl;
  declareInPackage(function);
  addDeclaration(function, decl);
}

// Finds the receiver's base type by its spelling alone, so that a type has its methods before anything is resolved.
void Analyzer::attachMethod(Func* method) {
  const ast::Expr* spelling = method->decl->receiver->type;
  llvm::SmallDenseSet<const Object*, 4> seen;
  TypeName* base = nullptr;
  do {
    method->pointerReceiver |= isa<ast::StarExpr>(ast::unparen(spelling));
    const ast::Ident* name = nameIn(spelling);
    const Object* object = name ? package()->lookup(name->name) : nullptr;
    if (!object || object->package != package() || !isa<TypeName>(object) || !seen.insert(object).second) return;
    const Declaration* declaration = declarations_.lookup(object);
    base = cast<TypeName>(declaration->object);
    if (base->alias && !base->typeParams.empty() && seen.size() > 1) {
      error(method->decl->receiver->type, diag::kMethodOnGenericAlias, spelling);
      return;
    }
    spelling = cast<ast::TypeDecl>(declaration->syntax)->type;
  } while (base->alias);
  if (method->name == "_") return;
  if (auto [entry, added] = here_.package->methods.try_emplace({base, method->name}, method); !added) {
    error(method, diag::kMethodRedeclared, base->name, method->name);
    note(entry->second, diag::kOtherDeclaration, method->name);
    return;
  }
  package()->input ? addMethod(base, method) : base->methods.push_back(method);
}

void Analyzer::checkFileScopes() {
  for (const FileState& file : here_.package->files) {
    for (auto [name, imported] : file.names) {
      const Object* own = package()->lookup(name);
      if (!own) continue;
      const auto* prefix = dyn_cast<PackageName>(imported);
      const Package* source = prefix ? prefix->imported : imported->package;
      if (source) error(own, diag::kDeclaredByImport, name, source->path);
      note(imported, diag::kOtherDeclaration, name);
    }
  }
}

void Analyzer::checkImportsUsed() {
  for (const FileState& file : here_.package->files) {
    for (auto [import, name] : file.imports) {
      if (!name->imported || used_.contains(name)) continue;
      StringRef path = import->path->bytes;
      if (name->name == "." || name->name == path.substr(path.rfind('/') + 1)) {
        error(import, diag::kUnusedImport, path);
      } else {
        error(import, diag::kUnusedImportAs, path, name->name);
      }
    }
  }
}

}  // namespace mgo::check
