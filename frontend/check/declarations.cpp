// Constants, variables and types, at package level and in functions.
#include "frontend/check/analyzer.h"

namespace mgo::check {

// False if the object is needed for its own declaration.
bool Analyzer::resolve(const Object* object) {
  Declaration& declaration = *declarations_.lookup(object);
  if (declaration.state == Declaration::State::kResolving) {
    reportCycle(llvm::ArrayRef(resolving_).drop_until([&](auto* open) { return open == &declaration; }), false);
    return false;
  }
  if (declaration.state == Declaration::State::kUnresolved) {
    constexpr size_t kLongestChain = 50'000;  // Each link takes a few kilobytes of stack.
    if (resolving_.size() == kLongestChain) return error(object, diag::kChainTooDeep, object->name, kLongestChain);
    declaration.state = Declaration::State::kResolving;
    resolving_.push_back(&declaration);
    resolveDeclaration(declaration);
    resolving_.pop_back();
    declaration.state = Declaration::State::kResolved;
  }
  return true;
}

void Analyzer::resolveDeclaration(Declaration& declaration) {
  llvm::SaveAndRestore place(here_, declaration.place);
  Object* object = declaration.object;
  switch (declaration.syntax->kind) {
    case ast::DeclKind::kConst:
      return resolveConst(cast<Const>(object), cast<ast::ConstDecl>(declaration.syntax), declaration.index);
    case ast::DeclKind::kVar:
      return resolveVars(declaration);
    case ast::DeclKind::kType:
      return resolveType(cast<TypeName>(object), cast<ast::TypeDecl>(declaration.syntax));
    case ast::DeclKind::kFunc:
      return resolveFunc(cast<Func>(object));
  }
}

// Each declaration in the cycle refers to the next. The error goes to the earliest that is not an alias.
void Analyzer::reportCycle(llvm::ArrayRef<Declaration*> cycle, bool atRunTime) {
  bool overlapsEarlier = llvm::any_of(cycle, [](const Declaration* member) { return member->inCycle; });
  std::vector<const Object*> objects;
  for (Declaration* member : cycle) {
    member->inCycle = true;
    objects.push_back(member->object);
  }
  if (!atRunTime) {
    auto rank = [](const Object* object) {
      return std::pair(isa<TypeName>(object) && cast<TypeName>(object)->alias, object->range.begin);
    };
    std::ranges::rotate(objects, std::ranges::min_element(objects, {}, rank));
  }
  // A type in a cycle is invalid, and hides what else it is part of. Among constants each cycle needs its own cure.
  if (overlapsEarlier && !llvm::all_of(objects, llvm::IsaPred<Const>)) return;
  if (std::exchange(declarations_.lookup(objects.front())->blamed, true)) return;
  const Object* first = objects.front();
  llvm::SaveAndRestore blame(here_.blame, {});
  if (objects.size() == 1) {
    error(first, isa<TypeName>(first) ? diag::kTypeRefersToItself : diag::kValueRefersToItself, first->name);
    return;
  }
  if (isa<TypeName>(first)) {
    error(first, diag::kRecursiveType, first->name);
  } else if (atRunTime || llvm::all_of(objects, llvm::IsaPred<Const, Var>)) {
    error(first, diag::kInitializationCycle, first->name);
  } else {
    error(first, diag::kDeclarationCycle, first->name);
  }
  for (size_t i = 0; i < objects.size(); ++i) {
    note(objects[i], diag::kRefersTo, objects[i]->name, objects[(i + 1) % objects.size()]->name);
  }
}

void Analyzer::resolveConst(Const* constant, const ast::ConstDecl* decl, size_t index) {
  llvm::SaveAndRestore iota(here_.iota, Constant::ofInt(decl->iota));
  llvm::SaveAndRestore blame(here_.blame, decl->repeated ? constant->range : SourceRange());
  if (index == 0 && decl->values.size() > decl->names.size()) {
    error(decl->values[decl->names.size()], diag::kExtraConstValue);
  }
  if (index == decl->values.size()) error(constant, diag::kMissingConstValue);
  const Type* type = decl->type ? typeOf(decl->type) : nullptr;
  if (type && (!isBasic(type) || hasNil(type))) type = error(decl->type, diag::kInvalidConstType, type);
  Operand x = index < decl->values.size() ? value(decl->values[index]) : Operand();
  if (x && !x.isConstant() && !(type && isInvalid(type))) x = error(x, diag::kNotConstant, x);
  if (type && !assign(x, type, "constant declaration")) x = {};
  constant->type = x.type;
  constant->value = x.value;
}

// An importer needs only the type, so the initialiser waits for checkBodies if that is plain without it.
void Analyzer::resolveVars(Declaration& declaration) {
  const auto* decl = cast<ast::VarDecl>(declaration.syntax);
  const Type* type = decl->type ? valueType(decl->type) : nullptr;
  if (!type && declaration.variables.size() == 1 && declaration.values.size() == 1) {
    type = evidentType(declaration.values.front());
  }
  for (Var* variable : declaration.variables) variable->type = type;
  if (!type) checkInitializer(declaration);
}

const Type* Analyzer::evidentType(const ast::Expr* value) {
  const auto* address = dyn_cast<ast::UnaryExpr>(value);
  if (address && address->op == ast::Op::kAddress) {
    const Type* type = evidentType(address->operand);
    return type && !type->flawed ? types_.pointerTo(type) : type;
  }
  const auto* literal = dyn_cast<ast::CompositeLit>(value);
  if (!literal || !literal->type) return nullptr;
  const auto* array = dyn_cast<ast::ArrayType>(literal->type);
  if (!array || !isa<ast::Ellipsis>(array->length)) return typeOf(literal->type);
  if (llvm::any_of(literal->elements, llvm::IsaPred<ast::KeyValueExpr>)) return nullptr;
  return types_.arrayOf(valueType(array->element), static_cast<int64_t>(literal->elements.size()));
}

void Analyzer::checkInitializer(Declaration& declaration) {
  if (std::exchange(declaration.bodyChecked, true)) return;
  llvm::SaveAndRestore place(here_, declaration.place);
  if (!declaration.values.empty()) {
    initialize(declaration.variables, declaration.values, "variable declaration");
  }
  for (const Var* variable : declaration.variables) {
    constexpr int64_t kLargestVariable = 2'000'000'000;  // Code reaches data by 32-bit offsets.
    later([this, variable] {
      int64_t size = types_.sizeOf(variable->type);
      if (size > kLargestVariable && size < TypeContext::kMaxSize && variable->name != "_") {
        error(variable, diag::kVariableTooLarge, variable->name, size);
      }
    });
  }
}

// Makes all that a mention of the type needs. Its definition is resolved on demand.
void Analyzer::declareType(TypeName* name, const ast::TypeDecl* decl) {
  name->alias = decl->alias;
  if (!decl->alias) {
    Types outerParams;
    if (const Func* outer = here_.declaration ? dyn_cast<Func>(here_.declaration->object) : nullptr) {
      llvm::append_range(outerParams, outer->typeParams);
    }
    name->type = types_.declareNamed(name, outerParams);
  }
  Declaration& declaration = addDeclaration(name, decl);
  if (decl->typeParams.empty()) return;
  llvm::SaveAndRestore place(here_, declaration.place);
  auto scope = openScope();
  declaration.place.scope = here_.scope;
  name->typeParams = declareTypeParams(decl->typeParams);
  if (decl->alias && here_.file->goMinor >= 18) requireVersion(decl->name, 23, "generic type alias");
}

void Analyzer::resolveType(TypeName* name, const ast::TypeDecl* decl) {
  const Type* type = typeOf(decl->type);
  if (decl->alias) {
    requireVersion(decl->name, 9, "type alias");
    if (llvm::is_contained(name->typeParams, type)) type = error(decl->type, diag::kTypeParamAsDefinition);
    name->type = type;
    return;
  }
  if (isa<TypeParam>(type)) type = error(decl->type, diag::kTypeParamAsDefinition);
  const Type* underlying = type->underlying();
  // Measuring needs every type that this one holds by value, so it finds a type that holds itself.
  types_.sizeOf(underlying);
  cast<Named>(name->type)->resolvedUnderlying = declarations_.lookup(name)->inCycle ? &kInvalidType : underlying;
}

const Type* Analyzer::resolveUnderlying(const Named* declared) {
  return resolve(declared->name) ? declared->resolvedUnderlying : &kInvalidType;
}

void Analyzer::localDeclaration(const ast::Decl* decl) {
  if (const auto* line = dyn_cast<ast::ConstDecl>(decl)) {
    llvm::SmallVector<Const*, 2> constants;
    for (const ast::Ident* name : line->names) {
      constants.push_back(newObject<Const>(name));
      resolveConst(constants.back(), line, constants.size() - 1);
    }
    for (const Const* constant : constants) declare(constant);
  } else if (const auto* line = dyn_cast<ast::VarDecl>(decl)) {
    const Type* type = line->type ? valueType(line->type) : nullptr;
    llvm::SmallVector<Var*, 2> variables;
    for (const ast::Ident* name : line->names) variables.emplace_back(newObject<Var>(name))->type = type;
    if (!line->values.empty()) initialize(variables, line->values, "variable declaration");
    for (const Var* variable : variables) declareVariable(variable);
  } else {
    const auto* syntax = cast<ast::TypeDecl>(decl);
    auto* name = newObject<TypeName>(syntax->name);
    name->localIndex = localIndexOf(syntax);
    declare(name);
    declareType(name, syntax);
    resolve(name);
    for (const TypeParam* param : name->typeParams) param->bound();
  }
}

// An importer sees only the generic bodies, and must agree on the numbers in them. So those count apart,
// except in a command. Its numbers are Go's, which reflect shows in the names of some types.
uint32_t Analyzer::localIndexOf(const ast::TypeDecl* decl) {
  auto& indices = here_.package->localIndices;
  if (!indices.empty() || decl->alias) return indices.lookup(decl);
  uint32_t inPlainCode = 0;
  uint32_t inGenericCode = uint32_t{1} << 24;
  for (const Declaration* declaration : here_.package->declarations) {
    const auto* function = dyn_cast<Func>(declaration->object);
    bool shared = function && !function->typeParams.empty() && package()->path != "main";
    uint32_t& count = shared ? inGenericCode : inPlainCode;
    auto number = [&](const ast::Stmt* stmt) {
      const auto* group = dyn_cast<ast::DeclStmt>(stmt);
      for (const ast::Decl* line : group ? group->decls : ast::List<ast::Decl>()) {
        if (const auto* type = dyn_cast<ast::TypeDecl>(line); type && !type->alias) indices[type] = ++count;
      }
      return true;
    };
    if (function && function->decl->body) ast::walk(function->decl->body, {nullptr, number});
    for (const ast::Expr* value : declaration->values) ast::walk(value, {nullptr, number});
  }
  return indices.lookup(decl);
}

}  // namespace mgo::check
