// A package that is typed at a prompt.
//
// Each input is checked as if it were a whole package, except that the scope starts with all that earlier inputs
// declared, and a name in it may be declared again. Earlier syntax has been resolved to the old object, and keeps it.
// All inputs are one Package, so they share their unexported names, and one may give methods to a type of another.
#include "frontend/check/analyzer.h"

namespace mgo::check {

void Analyzer::checkInput(Package& package) {
  noteGenericUses(package);
  inputs_.scope = package.scope;
  if (auto last = packages_.find(&package); last != packages_.end()) {
    inputs_.states.push_back(std::move(last->second));
    packages_.erase(last);
  }
  ++package.input;
  package.objects.clear();
  package.initializers.clear();
  checkBodies(package);
}

void Analyzer::undoInput(Package& package) {
  package.scope = inputs_.scope;
  package.objects.clear();
  undoMethodsAfter(package.input - 1);
}

void Analyzer::undoMethodsAfter(uint32_t input) {
  while (inputs_.methods.upper_bound(input) != inputs_.methods.end()) {
    auto latest = inputs_.methods.extract(std::prev(inputs_.methods.end()));
    for (const auto& [type, methods] : latest.mapped()) type->methods = methods;
    types_.forgetMembers();
  }
}

// An import lasts, like any other declaration.
void Analyzer::adoptImports() {
  for (FileState& file : here_.package->files) {
    for (auto [name, object] : file.names) {
      const Object*& entry = here_.package->package->scope[name];
      if (!entry || entry->input != package()->input) entry = object;
    }
    file.names.clear();
  }
}

void Analyzer::addMethod(TypeName* base, const Func* method) {
  inputs_.methods[package()->input].try_emplace(base, base->methods);
  std::erase_if(base->methods, [&](const Func* old) { return old->name == method->name; });
  base->methods.push_back(method);
  types_.forgetMembers();
}

// Each statement has a scope of its own, whose variables then become the package's. And an expression need not be used.
void Analyzer::outermostStatements(ast::List<ast::Stmt> list) {
  Package& package = *here_.package->package;
  for (const ast::Stmt* stmt : list) {
    auto scope = openScope();
    if (const auto* alone = dyn_cast<ast::ExprStmt>(stmt)) {
      Operand x = complete(evaluate(alone->expr));
      if (x && !isa<ast::CallExpr>(ast::unparen(alone->expr))) x = single(x);
      if (x.isConstant()) assign(x, types_.any(), "printed expression");
    } else {
      statement(stmt);
    }
    for (auto [name, object] : here_.scope->names) {
      if (!isa<Var>(object)) continue;
      const_cast<Object*>(object)->packageLevel = true;
      // A later statement may declare the name again, and the two need different symbols.
      if (const Object* old = package.lookup(name); old && old->input == package.input)
        const_cast<Object*>(old)->name =
            inputs_.names.emplace_back(name.str() + "·" + std::to_string(package.objects.size()));
      package.objects.push_back(object);
      package.scope[name] = object;
    }
  }
}

// Generic code is checked once, but each input that needs an instance compiles it again, and looks up its selectors
// again. So they must go on meaning what was checked.
void Analyzer::noteGenericUses(const Package& package) {
  llvm::DenseSet<const Type*> seen;
  std::function<void(const Type*)> note = [&](const Type* type) {
    if (!type || !seen.insert(type).second) return;
    forEachPart(type, note);
    const auto* named = dyn_cast<Named>(type);
    if (named && named->name->package == &package && inputs_.usedGenerically.insert(named->name).second)
      note(named->underlying());
  };
  for (const Object* object : package.objects) {
    const auto* function = dyn_cast<Func>(object);
    auto visit = [&](const ast::Expr* expr) {
      const Type* type = info_.types.lookup(expr).type;
      if (function && !function->typeParams.empty()) note(type);
      if (const auto* named = dyn_cast_if_present<Named>(type)) llvm::for_each(named->typeArgs, note);
      llvm::for_each(info_.instances.lookup(dyn_cast<ast::Ident>(expr)), note);
      return true;
    };
    const Declaration* declaration = declarations_.lookup(object);
    if (!declaration) continue;
    if (function && function->decl->body) ast::walk(function->decl->body, {visit, nullptr});
    if (const auto* type = dyn_cast<ast::TypeDecl>(declaration->syntax)) ast::walk(type->type, {visit, nullptr});
    if (const auto* line = dyn_cast<ast::VarDecl>(declaration->syntax); line && line->type)
      ast::walk(line->type, {visit, nullptr});
    for (const ast::Expr* value : declaration->values) ast::walk(value, {visit, nullptr});
  }
}

void Analyzer::checkChangedMethods() {
  if (!inputs_.methods.contains(package()->input)) return;
  for (auto& [type, before] : inputs_.methods[package()->input]) {
    if (!inputs_.usedGenerically.contains(type)) continue;
    std::vector<const Func*> after = type->methods;
    auto lookUp = [&](const std::vector<const Func*>& methods, StringRef name) {
      type->methods = methods;
      types_.forgetMembers();
      const auto* declared = cast<Named>(type->type);
      Types params(type->typeParams.begin(), type->typeParams.end());
      return types_.lookup(params.empty() ? declared : types_.instantiate(declared, params), name, package());
    };
    for (const Func* method : after) {
      if (method->input != package()->input) continue;
      std::optional<Member> old = lookUp(before, method->name);
      std::optional<Member> now = lookUp(after, method->name);
      if (!old || !now) continue;
      if (old->kind == Member::Kind::kField || old->type != now->type ||
          (now->pointerReceiver && !old->pointerReceiver))
        error(method, diag::kMethodInUse, type->name, method->name);
    }
  }
}

}  // namespace mgo::check
