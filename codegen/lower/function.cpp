// A function's entry and exit, and the control flow that all other lowering builds on.
#include "codegen/lower/function.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace mgo::codegen {

using namespace types;

FunctionLowering::FunctionLowering(PackageLowering& package, Instance& instance, const FunctionSpec& spec,
                                   llvm::Function* function)
    : TypedSyntax(package.checker, instance),
      builder(package.context),
      package_(package),
      order_(*this, package.representations, [this](const ast::Expr* expr) { return evaluateEarly(expr); }),
      spec_(spec),
      function_(function) {
  package.sourceMap.addFunction(*function, spec.tracebackName, spec.location, spec.wrapper);
  scope_ = function->getSubprogram();
  enter(newBlock("entry"));
  allocasEnd_ = builder.CreateAlloca(builder.getInt8Ty());
  builder.SetCurrentDebugLocation(package.sourceMap.location(scope_, spec.location));

  llvm::Argument* next = function->arg_begin();
  if (package.representations.hasLargeResults(spec.signature)) (resultAddress_ = next++)->setName("results");
  if (spec.closure) (closure_ = next++)->setName("closure");
  auto [unpacked, packed] = package.representations.parameters(spec.signature, spec.receiver);
  for (const Type* type : unpacked) {
    Value& argument = arguments.emplace_back(type);
    for (size_t i = 0; i < of(type).passedScalars(); ++i) argument.leaves.push_back(next++);
  }
  for (unsigned i = 0; packed && i < packed->fields.size(); ++i) arguments.push_back(load(field({next, packed}, i)));
}

FunctionLowering::~FunctionLowering() {
  allocasEnd_->eraseFromParent();
  for (Block& block : *function_) {
    if (!block.getTerminator()) llvm::IRBuilder<>(&block).CreateUnreachable();
  }
  llvm::EliminateUnreachableBlocks(*function_);
}

FunctionLowering::At::At(FunctionLowering& function, SourceLoc location)
    : builder_(function.builder), outer_(builder_.getCurrentDebugLocation()) {
  builder_.SetCurrentDebugLocation(function.package_.sourceMap.location(function.scope_, location));
}

void FunctionLowering::hideFrame() {
  builder.SetCurrentDebugLocation(
      llvm::DILocation::get(package_.context, builder.getCurrentDebugLocation().getLine(), kHiddenColumn, scope_));
}

void FunctionLowering::lowerDeclaration(const Func* function) {
  instance_.findUses(package_.checker, function->decl->body);
  lowerFunction(function->heading, function->decl->body);
}

void FunctionLowering::lowerFunction(const Heading& heading, const ast::BlockStmt* body) {
  namesake_ = this;
  numberLiterals(body);
  params_ = heading.params;
  if (heading.receiver) params_.insert(params_.begin(), heading.receiver);
  for (auto [param, argument] : llvm::zip(params_, arguments)) {
    nameAfter(param, argument);
    if (param->name.empty() || param->name == "_") continue;
    bool shared = instance_.uses.addressed.contains(param) || instance_.uses.captured.contains(param);
    if (of(argument.type).large && !shared) {
      variables_[param] = {argument.scalar()};
      describeVariable(param);
    } else {
      store(declare(param), argument);
    }
  }

  bool defers = false;
  bool recovers = false;
  bool returnsFromClosure = false;
  walkOwn(body, [&](const ast::Stmt* stmt) {
    if (const auto* defer = llvm::dyn_cast<ast::DeferStmt>(stmt)) {
      defers = true;
      recovers |= mayRecover(defer);
    }
    returnsFromClosure |= instance_.rangesOverFunction(package_.checker, stmt);
    return true;
  });
  results_ = heading.results;
  bool resultVariables = defers || returnsFromClosure || (!results_.empty() && !results_[0]->name.empty());
  for (const Var* result : resultVariables ? results_ : std::vector<const Var*>()) {
    instance_.uses.reassigned.insert(result);
    declareZeroed(result, recovers || returnsFromClosure);
  }

  if (recovers)
    lowerRecoverableBody(body);
  else if (defers)
    lowerDeferringBody(body);
  else
    lowerBody(body);
  At at(*this, body->range.end - 1);
  if (resultVariables || results_.empty()) finish(readResults());
}

// Leaves the builder where control falls off the end, which a bare return also does.
void FunctionLowering::lowerBody(const ast::BlockStmt* body) {
  exit_ = newBlock("exit");
  findLabels(body);
  lowerBlock(body->body);
  At at(*this, body->range.end - 1);
  enter(exit_);
}

Values FunctionLowering::readResults() {
  return llvm::map_to_vector<2>(results_, [&](const Var* result) { return load(placeOf(result)); });
}

void FunctionLowering::finish(const Values& results) {
  llvm::SmallVector<llvm::Value*> scalars;
  for (auto [i, result] : llvm::enumerate(results)) {
    if (resultAddress_)
      store(field({resultAddress_, package_.representations.record(spec_.signature->results)}, i), result);
    else
      llvm::append_range(scalars, result.leaves);
  }
  if (scalars.empty())
    builder.CreateRetVoid();
  else if (scalars.size() == 1)
    builder.CreateRet(scalars[0]);
  else
    builder.CreateAggregateRet(scalars.data(), scalars.size());
  builder.ClearInsertionPoint();
  enter(newBlock("unreachable"));
}

// Visits the statements that run in this call of the function, so not those of function literals.
void FunctionLowering::walkOwn(const ast::Stmt* root, llvm::function_ref<bool(const ast::Stmt*)> visit) {
  auto skip = [](const ast::Expr*) { return false; };
  ast::walk(root, {skip, visit});
}

llvm::BasicBlock* FunctionLowering::newBlock(const llvm::Twine& name) {
  return Block::Create(package_.context, name, function_);
}

// Control falls into the block unless the current one has ended. Blocks stay in source order.
void FunctionLowering::enter(Block* block) {
  if (Block* current = builder.GetInsertBlock()) {
    if (!current->getTerminator()) builder.CreateBr(block);
  }
  if (block != &function_->back()) block->moveAfter(&function_->back());
  builder.SetInsertPoint(block);
}

void FunctionLowering::jump(Block* target) {
  builder.CreateBr(target);
  enter(newBlock("unreachable"));
}

void FunctionLowering::ifThen(llvm::Value* condition, const llvm::Twine& name, Emitter then) {
  Block* body = newBlock(name);
  Block* done = newBlock(name + ".done");
  builder.CreateCondBr(condition, body, done);
  enter(body);
  then();
  enter(done);
}

void FunctionLowering::countUpTo(llvm::Value* count, llvm::function_ref<void(llvm::Value*)> body) {
  Place counter = spill(integer(uint64_t{0}));
  Block* test = newBlock("count");
  enter(test);
  llvm::Value* index = load(counter).scalar();
  ifThen(builder.CreateICmpSLT(index, count), "count.body", [&] {
    body(index);
    store(counter, integer(builder.CreateNSWAdd(index, builder.getInt64(1))));
    builder.CreateBr(test);
  });
}

Value FunctionLowering::choose(llvm::Value* condition, llvm::function_ref<Value()> then, const Value& otherwise,
                               bool rare) {
  Block* start = builder.GetInsertBlock();
  Block* body = newBlock("then");
  Block* done = newBlock("merge");
  builder.CreateCondBr(condition, body, done, rare ? rarelyTrue(package_.context) : nullptr);
  enter(body);
  Value result = then();
  Block* end = builder.GetInsertBlock();
  enter(done);
  for (auto [leaf, other] : llvm::zip(result.leaves, otherwise.leaves)) {
    llvm::PHINode* phi = builder.CreatePHI(leaf->getType(), 2);
    phi->addIncoming(leaf, end);
    phi->addIncoming(other, start);
    leaf = phi;
  }
  result.borrowed |= otherwise.borrowed;
  return result;
}

void FunctionLowering::panicIf(llvm::Value* condition, llvm::StringRef function, llvm::ArrayRef<Value> operands) {
  if (condition == builder.getFalse()) return;
  Block* failed = newBlock(function);
  Block* passed = newBlock("ok");
  builder.CreateCondBr(condition, failed, passed, rarelyTrue(package_.context));
  enter(failed);
  callRuntime(function, operands);
  builder.CreateUnreachable();
  enter(passed);
}

void FunctionLowering::checkNotNil(llvm::Value* pointer) {
  const llvm::Value* base = pointer->stripInBoundsOffsets();
  if (llvm::isa<llvm::AllocaInst, llvm::GlobalValue>(base) || isCallTo(base, "mgo_alloc")) return;
  panicIf(builder.CreateIsNull(pointer), "panicNil");
}

Value FunctionLowering::string(llvm::StringRef text) {
  return {package_.basic(TypeKind::kString), {package_.stringData(text), builder.getInt64(text.size())}};
}

}  // namespace mgo::codegen
