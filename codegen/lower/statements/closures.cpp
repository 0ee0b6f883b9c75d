// Function literals, and the closures that go and defer statements make.
#include "codegen/lower/statements/function.h"

namespace mgo::codegen {

// Function literals are numbered in the order of the source, which is not that of evaluation.
void NestedNames::numberLiterals(const ast::Stmt* root) {
  auto number = [&](const ast::Expr* expr) {
    const auto* literal = dyn_cast<ast::FuncLit>(expr);
    if (literal) literals_.try_emplace(literal, literals_.size() + 1);
    return !literal;
  };
  ast::walk(root, {number, nullptr});
}

FunctionSpec NestedNames::specFor(StringRef kind, const Signature* signature, SourceLoc location,
                                  const ast::FuncLit* literal) {
  std::string suffix = (literal && outer_.closure ? "." : kind.str()) +
                       std::to_string(literal ? literals_.at(literal) : ++counts_[kind]);
  return {.symbol = outer_.symbol + suffix,
          .tracebackName = outer_.tracebackName + suffix,
          .signature = signature,
          .closure = true,
          .noEscape = outer_.noEscape,
          .location = location};
}

Call FunctionLowering::functionLiteral(const ast::FuncLit* literal) {
  VariableSet variables = variables_.usedIn(literal->body);
  FunctionSpec spec = names_.specFor(".func", as<Signature>(syntax_.typeOf(literal)), literal->range.begin, literal);
  return buildClosure(ir_, spec, variables_.capture(variables), [&](Builder& inner, const Values& captures) {
    inner.function->addFnAttr("function-inline-threshold", "600");  // Once it is inlined, it needs no closure.
    NestedNames names(spec);
    FunctionLowering function(inner, instance_, names);
    function.variables_.adopt(variables_, variables, captures);
    function.lowerFunction(syntax_.info.headings.at(literal), literal->body);
  });
}

// Evaluates the operands of a call now, and returns a func() that makes it later.
Call FunctionLowering::thunk(const ast::Expr* expr, StringRef kind) {
  const auto* call = cast<ast::CallExpr>(ast::unparen(expr));
  auto wrap = [&](const Values& captures, ClosureBody body) {
    FunctionSpec spec = names_.specFor(kind, ir_.unit.niladic, call->leftParen);
    spec.wrapper = true;
    return buildClosure(ir_, spec, captures, [&](Builder& inner, const Values& values) {
      body(inner, values);
      inner.finish({});
    });
  };

  if (const Builtin* builtin = syntax_.builtinOf(call)) {
    Values operands = expressions_.builtinOperands(builtin->id, call);
    for (Value& operand : operands) {
      if (operand.type->kind == TypeKind::kUntypedNil)
        operand = ir_.zero(builtin->id == BuiltinId::kDelete ? as<Map>(operands[0].type)->key : ir_.unit.types.any());
    }
    return wrap(operands, [&](Builder& inner, const Values& values) { applyBuiltin(inner, builtin->id, values); });
  }

  Call prepared = expressions_.prepare(call);
  bool known = llvm::isa_and_nonnull<llvm::Function>(prepared.code);
  bool startsValue = !prepared.code && kind == ".gowrap";
  if (startsValue) panicIf(ir_, ir_.CreateIsNull(prepared.closure), runtime::panicGoNil());
  if ((known || startsValue) && prepared.closure && prepared.arguments.empty() && prepared.signature->results.empty())
    return prepared;
  // A profile, and the traceback of a preempted frame, do not show inlined calls. If the goroutine's function were
  // inlined, they would name the wrapper in its place.
  prepared.keepsFrame = kind == ".gowrap";

  // The wrapper captures the arguments, the objects to keep alive, and the callee's closure and code unless constant.
  Values captures = prepared.arguments;
  llvm::append_range(captures, prepared.kept);
  bool passClosure = prepared.closure && !isa<llvm::Constant>(prepared.closure);
  bool passCode = prepared.code && !known;
  if (passClosure) captures.push_back(ir_.pointer(prepared.closure));
  if (passCode) captures.push_back(ir_.integer(ir_.CreatePtrToInt(prepared.code, ir_.getInt64Ty())));
  return wrap(captures, [&](Builder& inner, const Values& values) {
    prepared.arguments = values;
    if (passCode) prepared.code = inner.CreateIntToPtr(prepared.arguments.pop_back_val().scalar(), ir_.getPtrTy());
    if (passClosure) prepared.closure = prepared.arguments.pop_back_val().scalar();
    for (Value& object : prepared.kept) object = prepared.arguments.pop_back_val();
    makeCall(inner, prepared);
  });
}

}  // namespace mgo::codegen
