// Giving generic types and functions their type arguments.
#include "frontend/check/analyzer.h"

namespace mgo::check {

// Empty after an error.
Types Analyzer::typeArguments(const ast::IndexExpr* expr, const Object* generic) {
  Types args;
  for (const ast::Expr* index : expr->indices) args.push_back(valueType(index));
  if (llvm::any_of(args, [](const Type* arg) { return arg->flawed; })) return {};
  const auto* type = dyn_cast<TypeName>(generic);
  size_t wanted = type ? type->typeParams.size() : cast<Func>(generic)->typeParams.size();
  if (args.size() > wanted || (type && args.size() < wanted)) {
    bool excess = args.size() > wanted;
    error(excess && !type ? expr->indices[wanted] : expr, diag::kTypeArgumentCount, excess ? "too many" : "not enough",
          type ? "type" : "function", generic->name, args.size(), wanted);
    note(generic, diag::kDeclaredHere, generic->name);
    return {};
  }
  if (generic->package != package()) requireVersion(expr, 18, type ? "type instantiation" : "function instantiation");
  return args;
}

Operand Analyzer::instantiateType(const ast::IndexExpr* expr, const TypeName* generic) {
  Types args = typeArguments(expr, generic);
  if (args.empty()) return {};
  checkTypeArguments(expr, generic->typeParams, args);
  return {Mode::kType, generic->alias ? types_.substitute(generic->type, {generic->typeParams, args})
                                      : types_.instantiate(cast<Named>(generic->type), args)};
}

// With only some of its arguments the function stays generic, and inference finds the rest.
Operand Analyzer::instantiateFunc(const ast::IndexExpr* expr, Operand function) {
  if (isa<ast::IndexExpr>(expr->base)) function = complete(function);
  if (!function) return {};
  if (!function.object) return error(function, diag::kCannotIndex, function);
  Types args = typeArguments(expr, function.object);
  if (args.empty()) return {};
  function.expr = expr;
  if (args.size() == cast<Func>(function.object)->typeParams.size()) finishInstance(function, args);
  return function;
}

void Analyzer::finishInstance(Operand& function, TypeList args) {
  const auto* generic = cast<Func>(std::exchange(function.object, nullptr));
  function.type = types_.substitute(generic->type, {generic->typeParams, args});
  info_.instances[nameIn(function.expr)] = args;
  noteMention(function.expr, {generic, types_.tupleOf(args)});
  checkTypeArguments(function.expr, generic->typeParams, args);
  record(function);
  if (const auto* index = dyn_cast<ast::IndexExpr>(function.expr)) info_.types[index->base] = function;
}

void Analyzer::checkTypeArguments(const ast::Expr* site, TypeParams params, TypeList args) {
  later([this, site, params, args = Types(args)] {
    const auto* written = dyn_cast<ast::IndexExpr>(site);
    for (size_t i = 0; i < args.size(); ++i) {
      const ast::Expr* where = written && i < written->indices.size() ? written->indices[i] : site;
      const Type* bound = types_.substitute(params[i]->bound(), {params, args});
      if (std::optional<std::string> reason = whyNotSatisfied(args[i], bound)) {
        error(where, diag::kNotSatisfied, args[i], bound, *reason);
        note(params[i]->name, diag::kDeclaredHere, "type parameter " + params[i]->name->name.str());
        return;
      }
      addFlow(where->range, params[i], args[i]);
    }
  });
}

}  // namespace mgo::check
