#include "codegen/lower/statements/defers.h"

namespace mgo::codegen {

static bool mentionsRecover(const ast::BlockStmt* body) {
  bool found = false;
  auto visit = [&](const ast::Expr* expr) {
    const auto* name = dyn_cast<ast::Ident>(expr);
    found |= name && name->name == "recover";
    return !isa<ast::FuncLit>(expr);
  };
  ast::walk(body, {visit, nullptr});
  return found;
}

// Only the deferred function itself can stop a panic, so it is enough to look at its body.
bool mayRecover(const TypedSyntax& syntax, const ast::DeferStmt* stmt) {
  const auto* call = cast<ast::CallExpr>(ast::unparen(stmt->call));
  const ast::Expr* callee = ast::unparen(call->callee);
  if (syntax.builtinOf(call)) return false;
  if (const auto* literal = dyn_cast<ast::FuncLit>(callee)) return mentionsRecover(literal->body);
  const auto* function = dyn_cast_or_null<Func>(syntax.objectOf(callee));
  if (const auto* selector = dyn_cast<ast::SelectorExpr>(callee); selector && !syntax.objectOf(callee))
    function = syntax.member(selector).value().method;
  return !function || !function->decl->body || function->decl->mentionsRecover;
}

void Defers::around(const ast::BlockStmt* body, Emitter lowerBody) {
  size_t count = 0;
  bool dynamic = false;  // A goto or a loop may run a defer statement again.
  SourceLoc loopsEnd = 0;
  walkOwn(body, [&](const ast::Stmt* stmt) {
    const auto* branch = dyn_cast<ast::BranchStmt>(stmt);
    bool defers = isa<ast::DeferStmt>(stmt);
    if (isa<ast::ForStmt, ast::RangeStmt>(stmt)) loopsEnd = std::max(loopsEnd, stmt->range.end);
    dynamic |= (branch && branch->branch == ast::BranchKind::kGoto) || (defers && stmt->range.begin < loopsEnd);
    count += defers;
    return true;
  });

  const Type* record = ir_.unit.runtimeObject("deferRecord")->type;
  while (!dynamic && static_.size() < count)
    static_.push_back({ir_.temporary(record, "defer"), ir_.spill(ir_.boolean(false))});
  bool ownRecord = dynamic && !frameRecord_;
  if (ownRecord) pushFrameRecord();
  lowerBody();

  At at(ir_, body->range.end - 1);
  if (dynamic) callRuntime(ir_, runtime::runDeferred(loadFrameRecord()));
  for (const StaticDefer& defer : llvm::reverse(static_)) {
    ir_.ifThen(ir_.load(defer.pending).scalar(), "deferred", [&] {
      ir_.callEntry(kPopDefer, {defer.record.address});
      makeCall(ir_, {ir_.unit.niladic, defer.code, ir_.load(defer.closure).scalar(), {}});
    });
  }
  if (ownRecord) ir_.callEntry(kPopDefer, {loadFrameRecord().scalar()});
}

Place Defers::pushFrameRecord() {
  Place record = ir_.spill(ir_.zero(ir_.unit.runtimeObject("frameRecord")->type));
  ir_.callEntry(kPushDefer, {record.address});
  frameRecord_ = variables_.invent("defers", ir_.basic(TypeKind::kUnsafePointer));
  ir_.store(variables_.declare(frameRecord_), ir_.pointer(record.address));
  return record;
}

void Defers::add(const Call& call) {
  if (static_.empty()) {
    callRuntime(ir_, runtime::deferDynamic(loadFrameRecord(), ir_.pointer(call.closure)));
    return;
  }
  StaticDefer& defer = *llvm::find_if(static_, [](const StaticDefer& unused) { return !unused.code; });
  defer.code = cast<llvm::Function>(call.code);
  ir_.store(ir_.field(defer.record, "fn"), ir_.pointer(call.closure));
  ir_.callEntry(kPushDefer, {defer.record.address});
  defer.closure = ir_.temporary(ir_.basic(TypeKind::kUnsafePointer), "deferred");
  ir_.store(defer.closure, ir_.pointer(call.closure));
  ir_.store(defer.pending, ir_.boolean(true));
}

}  // namespace mgo::codegen
