#include "codegen/lower/unit/functions.h"

namespace mgo::codegen {

using llvm::Attribute;

static void applyDirectives(const Func* declared, llvm::Function& function) {
  if (hasDirective(declared, "go:noinline")) function.addFnAttr(Attribute::NoInline);
  if (hasDirective(declared, "go:norace")) function.addFnAttr(kNoRaceAttribute);
  if (hasDirective(declared, "mgo:inline")) function.addFnAttr(Attribute::AlwaysInline);
  if (hasDirective(declared, "mgo:noreturn")) {
    for (auto kind : {Attribute::NoReturn, Attribute::Cold, Attribute::NoInline}) function.addFnAttr(kind);
    // Otherwise a few bounds checks would keep a function of one line from being inlined.
    function.addFnAttr("call-inline-cost", "0");
  }
  if (hasDirective(declared, "mgo:wide")) function.addFnAttr("target-features", target::kMachine.wideFeatures);
}

bool hasDirective(const Func* function, StringRef directive) {
  if (directive.starts_with("mgo:") && !function->package->standard) return false;
  return llvm::is_contained(function->decl->directives, directive);
}

// Nothing imports a command, so the optimiser may do as it likes with all of its functions.
llvm::GlobalValue::LinkageTypes Functions::sharedLinkage() const {
  return input_.package.path == "main" ? llvm::GlobalValue::InternalLinkage : llvm::GlobalValue::LinkOnceODRLinkage;
}

FunctionSpec Functions::specOf(const Func* function, TypeList typeArgs) {
  Substitution substitution{function->typeParams, typeArgs};
  const Var* receiver = function->heading.receiver;
  FunctionSpec spec{.symbol = names_.symbol(function, typeArgs),
                    .tracebackName = Names::traceback(function),
                    .signature = cast<Signature>(input_.types.substitute(function->type, substitution)),
                    .receiver = receiver ? input_.types.substitute(receiver->type, substitution) : nullptr,
                    .wrapper = hasDirective(function, "mgo:wrapper") || !function->decl->body,
                    .noEscape = hasDirective(function, "mgo:noescape"),
                    .location = function->range.begin};
  if (StringRef other = function->package->linknames.lookup(function); !other.empty() && function->decl->body)
    spec.symbol = spec.tracebackName = other;
  if (function->name == "init" && !receiver) {
    auto earlier = llvm::make_range(input_.package.objects.begin(), llvm::find(input_.package.objects, function));
    auto number = llvm::count_if(earlier, [](const Object* object) { return object->name == "init"; });
    spec.symbol = spec.tracebackName += "." + std::to_string(number);
    if (input_.package.isStatements) spec.tracebackName = "main.input";
  }
  return spec;
}

llvm::Function* Functions::declare(const FunctionSpec& spec) {
  if (llvm::Function* known = module_.getFunction(Names::linkable(spec.symbol))) return known;
  auto* function = llvm::Function::Create(representations_.functionType(spec.signature, spec.receiver, spec.closure),
                                          llvm::Function::ExternalLinkage, Names::linkable(spec.symbol), module_);
  function->setCallingConv(llvm::CallingConv::Swift);  // The C convention with more result registers.
  tracebackNames_[function] = spec.tracebackName;
  function->setDSOLocal(true);
  function->setDoesNotThrow();
  bool largeResults = representations_.hasLargeResults(spec.signature);
  if (largeResults) function->addParamAttr(0, Attribute::get(module_.getContext(), kResultAttribute));
  if (spec.closure) function->addParamAttr(largeResults, Attribute::Nest);
  return function;
}

llvm::Function* Functions::synthesize(const FunctionSpec& spec, Body body) {
  if (llvm::Function* known = module_.getFunction(Names::linkable(spec.symbol))) return known;
  llvm::Function* function = declare(spec);
  function->setLinkage(sharedLinkage());
  promises_.emplace_back(PromisedFunction{spec, function, std::move(body)});
  return function;
}

llvm::Function* Functions::get(const Func* declared, TypeList typeArgs) {
  if (llvm::Function* known = declared_.lookup(declared)) return known;
  FunctionSpec spec = specOf(declared, typeArgs);
  if (!declared->decl->body) return bodiless(declared, spec, typeArgs);

  // The runtime imports package abi, which therefore cannot be compiled by itself.
  bool shared = !declared->typeParams.empty() || declared->package->path == "internal/abi";
  llvm::Function* function =
      shared ? synthesize(spec, SourceBody{declared, typeArgs}) : declared_[declared] = declare(spec);
  applyDirectives(declared, *function);
  if (shared) return function;
  if (declared->package == &input_.package && declared->input == input_.package.input)
    promises_.emplace_back(PromisedFunction{spec, function, SourceBody{declared, {}}});
  else
    function->addFnAttr(kPackageAttribute, declared->package->path);
  return function;
}

// A library function without a body is an entry point of the C++ runtime, an intrinsic, or another
// package's function under a local name.
llvm::Function* Functions::bodiless(const Func* declared, const FunctionSpec& spec, TypeList typeArgs) {
  if (declared->package->standard && declared->name.starts_with("mgo_")) {
    llvm::Function* entry = entryPoint(module_, declared->name);
    if (!entry || entry->getFunctionType() != representations_.functionType(spec.signature, nullptr, false))
      llvm::reportFatalUsageError(llvm::Twine(spec.symbol) + " matches no entry point in runtime/abi");
    return entry;
  }
  if (declared->package->path == "internal/abi") {
    llvm::Function* intrinsic = synthesize(spec, IntrinsicBody{{declared, typeArgs}});
    intrinsic->addFnAttr(Attribute::AlwaysInline);
    return intrinsic;
  }
  StringRef other = declared->package->linknames.lookup(declared);
  if (!other.empty() && other != spec.symbol) return borrow(other, spec);
  llvm::Function* function = declare(spec);
  if (declared->package != &input_.package && !declared->package->assembly.empty())
    function->addFnAttr(kPackageAttribute, declared->package->path);
  return function;
}

// The function that //go:linkname names. Its own declaration is used if that is at hand, so that calls can be inlined.
llvm::Function* Functions::borrow(StringRef symbol, FunctionSpec spec) {
  auto [path, name] = symbol.rsplit('.');
  const auto* target = dyn_cast_or_null<Func>(input_.lookup(path, name));
  if (target && target->typeParams.empty()) {
    llvm::Function* found = get(target);
    if (found->getFunctionType() == representations_.functionType(spec.signature, nullptr, false)) return found;
  }
  // The two may have different types that are passed alike. With this prefix, LLVM takes them for different functions
  // that have one symbol.
  spec.symbol = "\1" + Names::linkable(symbol);
  return declare(spec);
}

FunctionSpec Functions::wrapperSpec(const Type* receiver, const Member& member, const std::string& suffix) {
  std::string type = names_.receiverSymbol(receiver);
  std::string symbol = type + "." + (member.package ? member.package->path + "." : "") + member.name.str() + suffix;
  // Tracebacks give no type arguments.
  if (size_t open = type.find('['); open != std::string::npos)
    type.replace(open + 1, type.rfind(']') - open - 1, "...");
  return {.symbol = symbol,
          .tracebackName = type + "." + member.name.str() + suffix,
          .signature = cast<Signature>(member.type),
          .receiver = suffix.empty() ? receiver : nullptr,
          .closure = !suffix.empty(),
          .wrapper = true};
}

llvm::Function* Functions::method(const Type* receiver, const Member& member) {
  bool declaredHere = member.kind == Member::Kind::kMethod && member.path.empty();
  if (declaredHere && member.pointerReceiver == isa<Pointer>(receiver))
    return get(member.method, member.owner->typeArgs);
  return synthesize(wrapperSpec(receiver, member, ""), MethodWrapper{receiver, member});
}

llvm::Function* Functions::boundMethod(const Type* receiver, const Member& member) {
  return synthesize(wrapperSpec(receiver, member, "-fm"), MethodWrapper{receiver, member});
}

llvm::GlobalVariable* Functions::asValue(llvm::Function* function, const Signature* signature) {
  FunctionSpec spec{.symbol = function->getName().str() + "-value",
                    .tracebackName = tracebackNames_.lookup(function),
                    .signature = signature,
                    .closure = true,
                    .wrapper = true};
  return staticClosure(synthesize(spec, ValueAdapter{function}));
}

llvm::GlobalVariable* Functions::staticClosure(llvm::Function* code) {
  llvm::GlobalVariable* closure = sharedConstant(module_, "closure:" + code->getName(), code);
  closure->setLinkage(sharedLinkage());
  return closure;
}

}  // namespace mgo::codegen
