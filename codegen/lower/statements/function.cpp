#include "codegen/lower/statements/function.h"

#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

// A function that asks for a frame, and then only calls another of its package, is there to be found on the stack by
// its pc, as in jtolds/gls. With the other inlined, it would have one pc for each call in that.
static void keepMarker(const Func& function, llvm::Function& code) {
  ast::List<ast::Stmt> body = function.decl->body->body;
  if (body.size() != 1 || !isa<ast::ExprStmt>(body[0]) || function.package->standard) return;
  for (llvm::Instruction& instruction : llvm::instructions(code)) {
    auto* call = dyn_cast<llvm::CallInst>(&instruction);
    if (call && call->getCalledOperand()->getName().starts_with(Names::prefixOf(function.package)))
      call->setIsNoInline();
  }
}

void define(Builder& ir, const SourceBody& body) {
  const Func* function = body.function;
  Instance instance{{ir.unit.input, *function->package, {function->typeParams, body.typeArgs}}, {}};
  findUses(instance.syntax, function->decl->body, instance.uses);
  NestedNames names(ir.spec);
  FunctionLowering(ir, instance, names).lowerFunction(function->heading, function->decl->body);
  if (hasDirective(function, "go:noinline")) keepMarker(*function, *ir.function);
}

void FunctionLowering::lowerFunction(const Heading& heading, const ast::BlockStmt* body) {
  names_.numberLiterals(body);
  variables_.declareParameters(heading);

  bool defers = false;
  bool recovers = false;
  bool returnsFromClosure = false;
  walkOwn(body, [&](const ast::Stmt* stmt) {
    if (const auto* defer = dyn_cast<ast::DeferStmt>(stmt)) {
      defers = true;
      recovers |= mayRecover(syntax_, defer);
    }
    returnsFromClosure |= syntax_.rangesOverFunction(stmt);
    return true;
  });
  results_ = heading.results;
  bool resultVariables = defers || returnsFromClosure || (!results_.empty() && !results_[0]->name.empty());
  // Any return statement assigns to the results, so a closure that uses one must share it.
  for (const Var* result : resultVariables ? results_ : std::vector<const Var*>())
    variables_.declareZeroed(result, recovers || returnsFromClosure || instance_.uses.captured.contains(result));

  if (recovers)
    lowerRecoverableBody(body);
  else if (defers)
    defers_.around(body, [&] { lowerBody(body); });
  else
    lowerBody(body);
  At at(ir_, body->range.end - 1);
  if (resultVariables || results_.empty())
    ir_.finish(
        llvm::map_to_vector<2>(results_, [&](const Var* result) { return ir_.load(variables_.placeOf(result)); }));
}

// Leaves the builder where control falls off the end, which a bare return also does.
void FunctionLowering::lowerBody(const ast::BlockStmt* body) {
  jumps_.exit = ir_.newBlock("exit");
  findLabels(body);
  lowerBlock(body->body);
  At at(ir_, body->range.end - 1);
  ir_.enter(jumps_.exit);
}

// For a piece of a function's body that becomes a function of its own, and yet returns and defers for `outer`.
void FunctionLowering::becomePartOf(const FunctionLowering& outer, const VariableSet& variables, const Values& values) {
  variables_.adopt(outer.variables_, variables, values);
  results_ = outer.results_;
  defers_.join(outer.defers_);
}

// The body becomes a function of its own, which keeps the results in this frame. To resume after a
// recovery the runtime only has to make that call return, which LLVM already expects.
void FunctionLowering::lowerRecoverableBody(const ast::BlockStmt* body) {
  Place record = defers_.pushFrameRecord();
  ir_.callEntry(kMarkResume, {ir_.field(record, "resume").address});

  VariableSet variables = variables_.usedIn(body);
  variables.set_subtract(results_);
  variables.insert_range(results_);
  variables.insert(defers_.frameRecord());
  Values values = variables_.capture(variables);

  FunctionSpec spec = ir_.spec;
  spec.symbol += "-body";
  spec.signature = ir_.unit.types.signatureOf(typesOf(values), {}, false);
  spec.receiver = nullptr;
  spec.closure = false;
  llvm::Function* outlined = ir_.unit.functions.declare(spec);
  // LLVM infers nothing from the body of a function that the linker could replace: not even that
  // it never returns, which would be wrong here.
  outlined->setLinkage(llvm::GlobalValue::LinkOnceAnyLinkage);
  outlined->addFnAttr(llvm::Attribute::NoInline);
  // With nothing of ours in a register, a recovery has none to restore. After a fault it could not find them.
  outlined->setCallingConv(llvm::CallingConv::PreserveNone);
  {
    Builder inner(ir_.unit, spec, outlined);
    FunctionLowering part(inner, instance_, names_);
    part.becomePartOf(*this, variables, inner.arguments);
    outlined->getSubprogram()->replaceType(ir_.function->getSubprogram()->getType());
    part.defers_.around(body, [&] { part.lowerBody(body); });
    inner.finish({});
  }
  ir_.hideFrame();  // A traceback shows the body's.
  makeCall(ir_, {spec.signature, outlined, nullptr, values});
  ir_.callEntry(kPopDefer, {record.address});
}

// In a traceback the piece stands for this function.
void FunctionLowering::lowerPiece(ArrayRef<const ast::Expr*> within, const Value& target, Expressions::Piece piece) {
  VariableSet variables;
  for (const ast::Expr* expr : within) {
    ast::ExprStmt whole;
    whole.expr = expr;
    variables.insert_range(variables_.usedIn(&whole));
  }
  At at(ir_, within.front()->range.begin);
  Values values = variables_.capture(variables);
  values.push_back(target);

  FunctionSpec spec =
      names_.specFor("-rows", ir_.unit.types.signatureOf(typesOf(values), {}, false), within.front()->range.begin);
  spec.tracebackName = ir_.spec.tracebackName;
  spec.closure = false;
  llvm::Function* outlined = ir_.unit.functions.declare(spec);
  outlined->setLinkage(ir_.unit.functions.sharedLinkage());
  for (auto kind : {llvm::Attribute::NoInline, llvm::Attribute::OptimizeForSize}) outlined->addFnAttr(kind);
  {
    Builder inner(ir_.unit, spec, outlined);
    FunctionLowering part(inner, instance_, names_);
    part.variables_.adopt(variables_, variables, inner.arguments);
    part.expressions_.statics.runsOnce = expressions_.statics.runsOnce;
    outlined->getSubprogram()->replaceType(ir_.function->getSubprogram()->getType());
    piece(part.expressions_, inner.arguments.back());
    inner.finish({});
  }
  ir_.hideFrame();
  makeCall(ir_, {spec.signature, outlined, nullptr, values});
}

}  // namespace mgo::codegen
