// `x.name`: an imported name, a field, a method value or a method expression.
#include "frontend/check/analyzer.h"

namespace mgo::check {

namespace {

// Goes by the name and the result, since such a method of reflect's may be reached through any interface.
bool listsMethods(const Member& member) {
  const auto* signature = dyn_cast<Signature>(member.type);
  if (!signature || signature->results.empty() || !member.name.starts_with("Method")) return false;
  const auto* result = dyn_cast<Named>(signature->results[0]);
  const Package* package = result ? result->name->package : nullptr;
  return isa<TypeParam>(signature->results[0]) || (package && (package->path == "reflect" || package->path == "iter"));
}

}  // namespace

Operand Analyzer::selector(const ast::SelectorExpr* expr) {
  if (const auto* name = dyn_cast<ast::Ident>(expr->base); name && !isBlank(name)) {
    const Object* object = use(name);
    if (!object) return undefined(name, /*beforeDot=*/true);
    if (const auto* prefix = dyn_cast<PackageName>(object)) {
      if (expr->name->name == "StructOf") here_.package->package->reflectsOnMethods = true;  // It promotes methods.
      return qualified(expr, prefix);
    }
  }
  Operand x = complete(evaluate(expr->base));
  if (x.mode != Mode::kType) x = single(x);
  if (!x) return {};

  const Selection& selection = types_.select(x.type, expr->name->name, package());
  if (selection.result == Selection::Result::kAmbiguous) return error(expr->name, diag::kAmbiguousSelector, expr);
  if (selection.result == Selection::Result::kMissing) {
    return selection.unreliable ? Failure() : missingMember(expr, x.type);
  }
  const Member& member = selection.member;
  if (member.method) noteReference(member.method);
  if (listsMethods(member) && package()->path != "reflect") here_.package->package->reflectsOnMethods = true;
  if (x.mode == Mode::kType) return methodExpression(expr, x.type, selection);
  bool addressable = selection.indirect || x.mode == Mode::kVariable;
  if (member.kind == Member::Kind::kField) return {addressable ? Mode::kVariable : Mode::kValue, member.type};
  if (member.pointerReceiver && !addressable)
    return error(expr->name, diag::kPointerMethodOnValue, member.name, x.type);
  return {Mode::kValue, member.type};
}

Operand Analyzer::methodExpression(const ast::SelectorExpr* expr, const Type* receiver, const Selection& selection) {
  const Member& member = selection.member;
  if (member.kind == Member::Kind::kField) return error(expr->name, diag::kFieldOfType, expr, receiver, member.name);
  if (member.pointerReceiver && !selection.indirect) {
    return error(expr->name, diag::kMethodExpressionNeedsPointer, expr, receiver, member.name);
  }
  const auto* method = dyn_cast<Signature>(member.type);
  if (!method) return {};
  checkNotConstraint(expr->base, receiver);
  Types params = {receiver};
  llvm::append_range(params, method->params);
  return {Mode::kValue, types_.signatureOf(params, method->results, method->variadic)};
}

Failure Analyzer::missingMember(const ast::SelectorExpr* expr, const Type* type) {
  const ast::Ident* name = expr->name;
  const auto* pointer = dyn_cast<Pointer>(type->underlying());
  if (pointer && isa<Interface, TypeParam>(pointer->element->underlying())) {
    StringRef kind = isInterface(pointer->element) ? "interface" : "type parameter";
    return error(name, diag::kUndefinedMember, expr, text(diag::kPointerToAbstract, type, kind));
  }
  for (const Member& hidden : types_.members(type)) {
    if (hidden.name != name->name) continue;
    StringRef kind = hidden.kind == Member::Kind::kField ? "field" : "method";
    return error(name, diag::kUndefinedMember, expr, text(diag::kUnexportedMember, kind, name->name));
  }
  error(name, diag::kUndefinedMember, expr, text(diag::kNoSuchMember, type, name->name));
  suggestMember(name, type, /*fieldsOnly=*/false);
  return {};
}

}  // namespace mgo::check
