// The defer statement, and the place where a function resumes after a recovery.
//
// A deferred call is a record on the goroutine's list, where a panic can find it. If each defer
// statement of a function runs at most once, the records are variables, and the function's exit
// makes the calls directly. Otherwise they go on the heap, under one record for the whole frame.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

namespace {

bool mentionsRecover(const ast::BlockStmt* body) {
  bool found = false;
  auto visit = [&](const ast::Expr* expr) {
    const auto* name = dyn_cast<ast::Ident>(expr);
    found |= name && name->name == "recover";
    return !llvm::isa<ast::FuncLit>(expr);
  };
  ast::walk(body, {visit, nullptr});
  return found;
}

}  // namespace

// Only the deferred function itself can stop a panic, so it is enough to look at its body.
bool FunctionLowering::mayRecover(const ast::DeferStmt* stmt) {
  const auto* call = cast<ast::CallExpr>(ast::unparen(stmt->call));
  const ast::Expr* callee = ast::unparen(call->callee);
  if (builtinOf(call)) return false;
  if (const auto* literal = dyn_cast<ast::FuncLit>(callee)) return mentionsRecover(literal->body);
  const auto* function = llvm::dyn_cast_or_null<Func>(objectOf(callee));
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(callee); selector && !objectOf(callee))
    function = instance_.member(package_.checker, selector).value().method;
  return !function || !function->decl->body || function->decl->mentionsRecover;
}

void FunctionLowering::lowerDeferringBody(const ast::BlockStmt* body) {
  bool jumps = false;
  size_t count = 0;
  walkOwn(body, [&](const ast::Stmt* stmt) {
    const auto* branch = dyn_cast<ast::BranchStmt>(stmt);
    jumps |= branch && branch->branch == ast::BranchKind::kGoto;
    count += llvm::isa<ast::DeferStmt>(stmt);
    return true;
  });
  size_t outsideLoops = 0;
  walkOwn(body, [&](const ast::Stmt* stmt) {
    outsideLoops += llvm::isa<ast::DeferStmt>(stmt);
    return !llvm::isa<ast::ForStmt, ast::RangeStmt>(stmt);
  });
  dynamicDefers_ = jumps || outsideLoops < count;

  if (!dynamicDefers_) {
    const Type* record = package_.runtimeObject("deferRecord")->type;
    for (size_t i = 0; i < count; ++i)
      staticDefers_.push_back({temporary(record, "defer"), spill(boolean(builder.getFalse())), nullptr});
  }
  bool ownRecord = dynamicDefers_ && !frameRecord_;
  if (ownRecord) pushFrameRecord();
  lowerBody(body);
  At at(*this, body->range.end - 1);
  runDefers();
  if (ownRecord) callEntry(kPopDefer, {load(placeOf(frameRecord_)).scalar()});
}

Place FunctionLowering::pushFrameRecord() {
  Place record = spill(zero(package_.runtimeObject("frameRecord")->type));
  callEntry(kPushDefer, {record.address});
  frameRecord_ = hiddenVariable("defers", package_.basic(TypeKind::kUnsafePointer));
  store(declare(frameRecord_), pointer(record.address));
  return record;
}

// The body becomes a function of its own, which keeps the results in this frame. To resume after a
// recovery the runtime only has to make that call return, which LLVM already expects.
void FunctionLowering::lowerRecoverableBody(const ast::BlockStmt* body) {
  Place record = pushFrameRecord();
  callEntry("mgo_mark_resume", {field(record, "resume").address});

  std::vector<const Var*> variables = freeVariables(body);
  llvm::erase_if(variables, [&](const Var* variable) { return llvm::is_contained(results_, variable); });
  llvm::append_range(variables, results_);
  variables.push_back(frameRecord_);
  Values values = capture(variables);

  FunctionSpec spec = spec_;
  spec.symbol += "-body";
  spec.signature =
      types_.signatureOf(llvm::map_to_vector(values, [](const Value& value) { return value.type; }), {}, false);
  spec.receiver = nullptr;
  spec.closure = false;
  llvm::Function* outlined = package_.declare(spec);
  // LLVM infers nothing from the body of a function that the linker could replace: not even that
  // it never returns, which would be wrong here.
  outlined->setLinkage(llvm::GlobalValue::LinkOnceAnyLinkage);
  outlined->addFnAttr(llvm::Attribute::NoInline);
  // With nothing of ours in a register, a recovery has none to restore. After a fault it could not find them.
  outlined->setCallingConv(llvm::CallingConv::PreserveNone);
  {
    FunctionLowering inner(package_, instance_, spec, outlined);
    inner.adopt(*this, variables, inner.arguments);
    inner.results_ = results_;
    inner.frameRecord_ = frameRecord_;
    inner.namesake_ = namesake_;
    outlined->getSubprogram()->replaceType(function_->getSubprogram()->getType());
    inner.lowerDeferringBody(body);
    inner.finish({});
  }
  hideFrame();  // A traceback shows the body's.
  emit({spec.signature, outlined, nullptr, values});
  callEntry(kPopDefer, {record.address});
}

void FunctionLowering::lowerDefer(const ast::DeferStmt* stmt) {
  Call call = thunk(stmt->call, ".deferwrap");
  if (dynamicDefers_) {
    callRuntime("deferDynamic", {load(placeOf(frameRecord_)), pointer(call.closure)});
    return;
  }
  StaticDefer& defer = *llvm::find_if(staticDefers_, [](const StaticDefer& unused) { return !unused.code; });
  defer.code = cast<llvm::Function>(call.code);
  store(field(defer.record, "fn"), pointer(call.closure));
  callEntry(kPushDefer, {defer.record.address});
  defer.closure = temporary(package_.basic(TypeKind::kUnsafePointer), "deferred");
  store(defer.closure, pointer(call.closure));
  store(defer.pending, boolean(builder.getTrue()));
}

void FunctionLowering::runDefers() {
  if (dynamicDefers_) callRuntime("runDeferred", {load(placeOf(frameRecord_))});
  for (const StaticDefer& defer : llvm::reverse(staticDefers_)) {
    ifThen(load(defer.pending).scalar(), "deferred", [&] {
      callEntry(kPopDefer, {defer.record.address});
      emit({types_.signatureOf({}, {}, false), defer.code, load(defer.closure).scalar(), {}});
    });
  }
}

}  // namespace mgo::codegen
