// Functions and methods: their type parameters, receivers, signatures and bodies.
#include "frontend/check/analyzer.h"
#include "frontend/check/control_flow.h"

namespace mgo::check {

void Analyzer::resolveFunc(Func* function) {
  const ast::FuncDecl* decl = function->decl;
  auto scope = openScope();
  here_.declaration->place.scope = here_.scope;  // The body shares it.
  if (const ast::Field* field = decl->receiver) {
    auto* receiver = newObject<Var>(field->names.empty() ? nullptr : field->names.front());
    receiver->type = receiverType(function);
    function->heading.receiver = receiver;
  } else {
    function->typeParams = declareTypeParams(decl->typeParams);
    for (const TypeParam* param : function->typeParams) param->bound();
  }
  function->type = signature(decl->type, &function->heading);
  here_.declaration->references.clear();  // For the order of initialisation, only the body counts.

  bool special =
      !decl->receiver && (function->name == "init" || (function->name == "main" && package()->name == "main"));
  if (special && !decl->typeParams.empty()) {
    error(decl->typeParams.front(), diag::kSpecialWithTypeParams, function->name);
  } else if (special && function->type != types_.signatureOf({}, {}, false)) {
    error(function, diag::kSpecialWithSignature, function->name);
  }
}

const TypeParam* Analyzer::newTypeParam(const ast::Ident* name) {
  auto* object = newObject<TypeName>(name);
  object->type = types_.declareTypeParam(object);
  declare(object);
  return cast<TypeParam>(object->type);
}

std::vector<const TypeParam*> Analyzer::declareTypeParams(ast::List<ast::Field> fields) {
  std::vector<const TypeParam*> params;
  if (!fields.empty()) requireVersion(fields.front(), 18, "type parameter");
  for (const ast::Field* field : fields) {
    for (const ast::Ident* name : field->names) {
      const TypeParam* param = params.emplace_back(newTypeParam(name));
      pendingBounds_[param] = [this, param, field, where = here_] {
        llvm::SaveAndRestore place(here_, where);
        param->resolvedBound = boundOf(field->type);
      };
    }
  }
  return params;
}

void Analyzer::resolveBound(const TypeParam* param) {
  if (std::function<void()> pending = std::exchange(pendingBounds_[param], nullptr)) pending();
}

const Type* Analyzer::boundOf(const ast::Expr* constraint) {
  if (isa<ast::BinaryExpr, ast::UnaryExpr>(constraint)) return unionType(constraint);
  const Type* type = typeOf(constraint);
  if (isa<TypeParam>(type)) return error(constraint, diag::kTypeParamAsConstraint);
  if (isInterface(type) || isInvalid(type)) return type;
  return types_.interfaceOf({}, {.restricted = true, .terms = {{type, false}}});
}

const Type* Analyzer::receiverType(Func* method) {
  const ast::Expr* syntax = method->decl->receiver->type;
  const auto* star = dyn_cast<ast::StarExpr>(ast::unparen(syntax));
  const auto* generic = dyn_cast<ast::IndexExpr>(ast::unparen(star ? star->operand : syntax));
  const Type* type = generic ? genericReceiver(method, generic) : typeOf(syntax);
  if (type->flawed) return type;
  if (generic && star) type = types_.pointerTo(type);
  info_.types[syntax] = {Mode::kType, type, {}};
  later([this, method, type] { checkReceiver(method, isa<Pointer>(type) ? cast<Pointer>(type)->element : type); });
  return type;
}

// `func (s Set[K]) ...` declares a K of its own, with the constraint that Set gives its parameter.
const Type* Analyzer::genericReceiver(Func* method, const ast::IndexExpr* base) {
  Operand x = evaluate(base->base);
  for (const ast::Expr* index : base->indices) {
    if (!isa<ast::Ident>(index)) return error(index, diag::kReceiverParamNotName, index);
    method->typeParams.push_back(newTypeParam(cast<ast::Ident>(index)));
    method->typeParams.back()->resolvedBound = &kInvalidType;
  }

  if (!x) return &kInvalidType;
  const auto* name = dyn_cast_if_present<TypeName>(x.object);
  if (!name) return error(x, diag::kNotGenericType, x.expr);
  if (name->alias) return error(x, diag::kMethodOnGenericAlias, x.expr);
  if (name->typeParams.size() != method->typeParams.size()) {
    return error(x, diag::kReceiverParamCount, method->typeParams.size(), name->name, name->typeParams.size());
  }
  Types args(method->typeParams.begin(), method->typeParams.end());
  for (auto [own, declared] : llvm::zip(method->typeParams, name->typeParams)) {
    own->resolvedBound = nullptr;
    pendingBounds_[own] = [this, own, declared, name, args] {
      own->resolvedBound = types_.substitute(declared->bound(), {name->typeParams, args});
    };
    // For the search for endless instantiation, the two are one.
    addFlow(base->range, own, declared);
    addFlow(base->range, declared, own);
  }
  return types_.instantiate(cast<Named>(name->type), args);
}

void Analyzer::checkReceiver(const Func* method, const Type* base) {
  const ast::Expr* syntax = method->decl->receiver->type;
  const auto* named = dyn_cast<Named>(base);
  if (named ? named->name->package != package() : isBasic(base)) {
    error(syntax, diag::kMethodOnForeignType, base);
  } else if (!named) {
    error(syntax, diag::kInvalidReceiver, base);
  } else if (isa<Pointer, Interface>(base->underlying()) || base->underlying()->kind == TypeKind::kUnsafePointer) {
    error(syntax, diag::kPointerOrInterfaceReceiver, base);
  } else if (method->typeParams.size() != named->typeArgs.size()) {
    error(syntax, diag::kMethodOnInstance, base);
  } else if (const auto* record = dyn_cast<Struct>(base->underlying())) {
    std::optional<Member> field = types_.lookup(record, method->name, package());
    if (field && field->path.empty()) {
      error(method, diag::kFieldAndMethod, method->name);
      note(named->name, diag::kDeclaredHere, named->name->name);
    }
  }
}

// Declares the names in the current scope, after all the types: in `func(int int, b int)`, both are the type.
const Signature* Analyzer::signature(const ast::FuncType* syntax, Heading* heading) {
  bool variadic = false;
  Types params = parameters(syntax->params, &heading->params, &variadic);
  Types results = parameters(syntax->results, &heading->results, nullptr);
  if (heading->receiver) declare(heading->receiver);
  for (const Var* variable : llvm::concat<const Var* const>(heading->params, heading->results)) declare(variable);
  const Signature* type = types_.signatureOf(params, results, variadic);
  info_.types[syntax] = {Mode::kType, type, {}};
  return type;
}

Types Analyzer::parameters(ast::List<ast::Field> fields, std::vector<const Var*>* variables, bool* variadic) {
  Types types;
  for (const ast::Field* field : fields) {
    const auto* dots = dyn_cast<ast::Ellipsis>(field->type);
    const Type* type = valueType(dots ? dots->element : field->type);
    if (dots && variadic && field == fields.back() && field->names.size() <= 1) {
      *variadic = true;
      type = types_.sliceOf(type);
    } else if (dots) {
      type = error(dots, diag::kMisplacedVariadic);
    }
    for (size_t i = 0; i < std::max<size_t>(field->names.size(), 1); ++i) {
      auto* variable = newObject<Var>(field->names.empty() ? nullptr : field->names[i]);
      if (field->names.empty()) variable->range = field->range;
      variable->type = type;
      variables->push_back(variable);
      types.push_back(type);
    }
  }
  return types;
}

void Analyzer::checkBody(const Func* function) {
  Declaration& declaration = *declarations_.lookup(function);
  if (std::exchange(declaration.bodyChecked, true)) return;
  llvm::SaveAndRestore place(here_, declaration.place);
  size_t firstDelayed = here_.package->delayed.size();
  if (function->decl->body) {
    functionBody(function->heading, function->decl->body);
  } else if (function->name == "init" && !function->decl->receiver) {
    error(function, diag::kInitWithoutBody);
  } else if (function->name != "_" && !package()->standard && !package()->linknames.contains(function) &&
             (package()->assembly.empty() || !function->typeParams.empty())) {
    error(function, diag::kMissingBody);
  }
  runDelayed(firstDelayed);
}

void Analyzer::functionBody(const Heading& heading, const ast::BlockStmt* body) {
  FunctionState function{&heading, {}};
  llvm::SaveAndRestore place(here_);
  here_.function = &function;
  bool outermost = package()->isStatements && body == cast<ast::FuncDecl>(package()->files[0]->decls[0])->body;
  outermost ? outermostStatements(body->body) : statements(body->body);
  checkJumps(body, diagnostics_);
  if (!heading.results.empty() && !isTerminating(body, info_)) error(closingBracket(body), diag::kMissingReturn);
  for (const Var* variable : function.locals) {
    if (!used_.contains(variable) && !package()->input) error(variable, diag::kUnusedVariable, variable->name);
  }
}

Operand Analyzer::functionLiteral(const ast::FuncLit* literal) {
  auto scope = openScope();
  Heading heading;
  const Signature* type = signature(literal->type, &heading);
  info_.headings[literal] = heading;
  if (here_.function) {
    functionBody(heading, literal->body);
  } else {
    // The body may mention the very variable that it initialises.
    later([this, heading, literal] { functionBody(heading, literal->body); });
  }
  return {Mode::kValue, type};
}

}  // namespace mgo::check
