// Function literals, and the closures that go and defer statements make.
//
// A closure is its code's address followed by what it captured: a copy of each variable that never
// changes, and the address of each that may.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

namespace {

const Struct* closureType(PackageLowering& package, TypeList captures) {
  std::vector<const Type*> fields{package.basic(TypeKind::kUintptr)};
  llvm::append_range(fields, captures);
  return package.representations.record(fields);
}

std::vector<const Type*> typesOf(const Values& values) {
  std::vector<const Type*> list;
  for (const Value& value : values) list.push_back(value.type);
  return list;
}

}  // namespace

// Function literals are numbered in the order of the source, which is not that of evaluation.
void FunctionLowering::numberLiterals(const ast::Stmt* root) {
  auto number = [&](const ast::Expr* expr) {
    const auto* literal = dyn_cast<ast::FuncLit>(expr);
    if (literal) literalNumbers_.try_emplace(literal, literalNumbers_.size() + 1);
    return !literal;
  };
  ast::walk(root, {number, nullptr});
}

// Names nested functions as Go does: f.func1, f.func1.1, f-range1, f.gowrap1. Without a number, it takes the next.
FunctionSpec FunctionLowering::nestedSpec(llvm::StringRef kind, const Signature* signature, SourceLoc location,
                                          unsigned number) {
  const FunctionSpec& outer = namesake_->spec_;
  std::string suffix = (kind == ".func" && outer.closure ? "." : kind.str()) +
                       std::to_string(number ? number : ++namesake_->nestedCounts_[kind]);
  return {.symbol = outer.symbol + suffix,
          .tracebackName = outer.tracebackName + suffix,
          .signature = signature,
          .closure = true,
          .location = location};
}

std::vector<const Var*> FunctionLowering::freeVariables(const ast::Stmt* stmt) {
  llvm::SetVector<const Var*, std::vector<const Var*>> found;
  auto visit = [&](const ast::Expr* expr) {
    if (auto known = info_.types.find(expr); known != info_.types.end()) {
      if (known->second.mode == check::Mode::kConstant || known->second.mode == check::Mode::kType) return false;
    }
    const auto* name = dyn_cast<ast::Ident>(expr);
    const auto* variable = name ? llvm::dyn_cast_or_null<Var>(info_.uses.lookup(name)) : nullptr;
    if (variables_.contains(variable)) found.insert(variable);
    return true;
  };
  ast::walk(stmt, {visit, nullptr});
  return found.takeVector();
}

Values FunctionLowering::capture(llvm::ArrayRef<const Var*> variables) {
  return llvm::map_to_vector<2>(variables, [&](const Var* variable) {
    return variables_.at(variable).boxed ? pointer(variables_.at(variable).address) : load(placeOf(variable));
  });
}

// Binds the variables of an enclosing function to what its capture() returned.
void FunctionLowering::adopt(const FunctionLowering& outer, llvm::ArrayRef<const Var*> variables,
                             const Values& values) {
  for (auto [variable, value] : llvm::zip(variables, values)) {
    bool boxed = outer.variables_.at(variable).boxed;
    llvm::Value* address = boxed ? value.scalar() : spill(value).address;
    address->setName(variable->name);
    variables_[variable] = {address, boxed};
    describeVariable(variable);
  }
}

llvm::Value* FunctionLowering::makeClosure(llvm::Function* code, const Values& captures) {
  if (captures.empty()) return package_.staticClosure(code);
  Place closure = allocate(closureType(package_, typesOf(captures)), "closure");
  auto* allocation = cast<llvm::CallInst>(closure.address);
  allocation->addFnAttr(llvm::Attribute::get(package_.context, kClosureAttribute, code->getName()));
  // LLVM must not drop a store of zero, since a closure that moves to the stack is not cleared.
  allocation->addFnAttr(
      llvm::Attribute::getWithAllocKind(package_.context, llvm::AllocFnKind::Alloc | llvm::AllocFnKind::Uninitialized));
  builder.CreateStore(code, closure.address);
  for (auto [i, value] : llvm::enumerate(captures)) store(field(closure, i + 1), value);
  return closure.address;
}

Values FunctionLowering::captured(TypeList list) {
  Values values;
  for (unsigned i = 0; i < list.size(); ++i)
    values.push_back(load(field({closure_, closureType(package_, list)}, i + 1)));
  return values;
}

// Returns a call of the new closure, as yet without arguments.
Call FunctionLowering::closure(const FunctionSpec& spec, const Values& captures,
                               llvm::function_ref<void(FunctionLowering&, const Values&)> body) {
  llvm::Function* code = package_.declare(spec);
  code->setLinkage(package_.sharedLinkage());
  {
    FunctionLowering inner(package_, instance_, spec, code);
    inner.namesake_ = namesake_;
    body(inner, inner.captured(typesOf(captures)));
  }
  return {spec.signature, code, makeClosure(code, captures), {}};
}

Call FunctionLowering::functionLiteral(const ast::FuncLit* literal) {
  std::vector<const Var*> variables = freeVariables(literal->body);
  FunctionSpec spec =
      nestedSpec(".func", as<Signature>(typeOf(literal)), literal->range.begin, namesake_->literalNumbers_.at(literal));
  return closure(spec, capture(variables), [&](FunctionLowering& inner, const Values& captures) {
    inner.function_->addFnAttr("function-inline-threshold", "600");  // Inlined, it needs no closure.
    inner.adopt(*this, variables, captures);
    inner.lowerFunction(Heading(info_.headings.at(literal)), literal->body);
  });
}

// Evaluates the operands of a call now, and returns a func() that makes it later.
Call FunctionLowering::thunk(const ast::Expr* expr, llvm::StringRef kind) {
  const auto* call = cast<ast::CallExpr>(ast::unparen(expr));
  auto wrap = [&](const Values& captures, llvm::function_ref<void(FunctionLowering&, const Values&)> body) {
    FunctionSpec spec = nestedSpec(kind, types_.signatureOf({}, {}, false), call->leftParen);
    spec.wrapper = true;
    return closure(spec, captures, [&](FunctionLowering& inner, const Values& values) {
      body(inner, values);
      inner.finish({});
    });
  };

  if (const Builtin* builtin = builtinOf(call)) {
    order_.startOperands(call);
    Values operands = builtinOperands(builtin->id, call);
    for (Value& operand : operands) {
      if (operand.type->kind == TypeKind::kUntypedNil)
        operand = zero(builtin->id == BuiltinId::kDelete ? as<Map>(operands[0].type)->key : types_.any());
    }
    return wrap(operands,
                [&](FunctionLowering& inner, const Values& values) { inner.applyBuiltin(builtin->id, call, values); });
  }

  Call prepared = prepare(call);
  bool known = llvm::isa_and_nonnull<llvm::Function>(prepared.code);
  if (known && prepared.closure && prepared.arguments.empty() && prepared.signature->results.empty()) return prepared;
  if (!prepared.code && kind == ".gowrap") panicIf(builder.CreateIsNull(prepared.closure), "panicGoNil");
  // A preempted frame and a profile have no inlined calls, and would name the wrapper in place of the goroutine's
  // function.
  prepared.keepsFrame = kind == ".gowrap";

  // Behind the arguments travel the objects to keep alive, and what identifies the callee unless it is a constant.
  Values captures = prepared.arguments;
  llvm::append_range(captures, prepared.kept);
  bool passClosure = prepared.closure && !llvm::isa<llvm::Constant>(prepared.closure);
  bool passCode = prepared.code && !known;
  if (passClosure) captures.push_back(pointer(prepared.closure));
  if (passCode) captures.push_back(integer(builder.CreatePtrToInt(prepared.code, builder.getInt64Ty())));
  return wrap(captures, [&](FunctionLowering& inner, const Values& values) {
    prepared.arguments = values;
    if (passCode)
      prepared.code = inner.builder.CreateIntToPtr(prepared.arguments.pop_back_val().scalar(), builder.getPtrTy());
    if (passClosure) prepared.closure = prepared.arguments.pop_back_val().scalar();
    for (Value& object : prepared.kept) object = prepared.arguments.pop_back_val();
    inner.emit(prepared);
  });
}

}  // namespace mgo::codegen
