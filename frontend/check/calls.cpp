// Calls of functions.
#include "frontend/check/analyzer.h"

namespace mgo::check {

const Type* parameterType(const ast::CallExpr* call, const Signature* signature, size_t index) {
  bool gathered = signature->variadic && !call->spread && index + 1 >= signature->params.size();
  return gathered ? cast<Slice>(signature->params.back())->element : signature->params[index];
}

Operand Analyzer::call(const ast::CallExpr* call) {
  Operand callee = evaluate(call->callee);
  if (callee.mode == Mode::kBuiltin) return builtin(call, cast<Builtin>(callee.object));
  callee = callee.mode == Mode::kType ? complete(callee) : single(callee);
  if (callee.mode == Mode::kType) return conversion(call, callee.type);
  ++here_.effects;
  const auto* signature = commonAs<Signature>(callee.type);
  if (!signature) {
    evaluateAll(call->args);
    return callee ? error(callee, diag::kCannotCall, callee, callee.type) : Failure();
  }

  Operands args = arguments(call->args);
  bool generic = callee.object || llvm::any_of(args, [](const Operand& arg) { return arg.object; });
  // An invalid argument may have stood for any number of values.
  bool usable = !(args.size() == 1 && !args.front()) && checkArgumentCount(call, signature, args);
  const Signature* instance = usable && generic ? inferCall(call, callee, args) : signature;
  if (usable && instance) {
    signature = instance;
    for (auto [i, arg] : llvm::enumerate(args)) {
      if (!arg || assign(arg, parameterType(call, signature, i), {"argument to ", call->callee})) continue;
      const Func* function = calledFunction(call->callee);
      if (!function || function->heading.params.empty()) continue;
      const Var* param = function->heading.params[std::min(i, function->heading.params.size() - 1)];
      note(param, diag::kDeclaredHere, param->name.empty() ? "parameter" : "parameter " + param->name.str());
    }
  } else if (callee.object) {
    return {};
  }
  if (signature->results.size() == 1) return {Mode::kValue, signature->results.front()};
  return {signature->results.empty() ? Mode::kNoValue : Mode::kValue, types_.tupleOf(signature->results)};
}

// Generic functions among them are left for inference.
Operands Analyzer::arguments(Exprs exprs) {
  if (exprs.size() == 1) return spread(evaluate(exprs.front()));
  Operands args;
  for (const ast::Expr* expr : exprs) args.push_back(single(evaluate(expr)));
  return args;
}

bool Analyzer::checkArgumentCount(const ast::CallExpr* call, const Signature* signature, const Operands& args) {
  if (call->spread && !signature->variadic) return error(call, diag::kSpreadNotVariadic, call->callee);
  if (call->spread && args.size() != call->args.size())
    return error(args.front(), diag::kMultipleValues, call->args.front());
  size_t wanted = signature->params.size();
  if (signature->variadic && !call->spread ? args.size() + 1 >= wanted : args.size() == wanted) return true;
  if (!llvm::all_of(args, [](const Operand& arg) { return static_cast<bool>(arg); })) return false;
  bool excess = args.size() > wanted;
  style_.from = package();
  error(args.empty() ? Where(call) : Where(excess ? args[wanted] : args.back()), diag::kArgumentCount,
        excess ? "too many" : "not enough", call->callee, args,
        methodToString("", types_.signatureOf(signature->params, {}, signature->variadic), style_));
  if (const Func* function = calledFunction(call->callee)) note(function, diag::kDeclaredHere, function->name);
  return false;
}

// The declaration of the function or method that the callee names, if it does.
const Func* Analyzer::calledFunction(const ast::Expr* callee) {
  const ast::Ident* name = nameIn(callee);
  if (const Object* object = info_.uses.lookup(name)) return dyn_cast<Func>(object);
  const auto* selector = dyn_cast<ast::SelectorExpr>(ast::unparen(callee));
  if (!selector) return nullptr;
  Typed base = info_.types.lookup(selector->base);
  return base.mode == Mode::kType ? nullptr : types_.select(base.type, name->name, package()).member.method;
}

}  // namespace mgo::check
