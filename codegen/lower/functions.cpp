// Declares functions, and sees to it that those which this package must define get bodies.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using llvm::Attribute;
using llvm::cast;

namespace {

void applyDirectives(const Func* declared, llvm::Function& function) {
  if (hasDirective(declared, "go:noinline")) function.addFnAttr(Attribute::NoInline);
  if (hasDirective(declared, "mgo:inline")) function.addFnAttr(Attribute::AlwaysInline);
  if (hasDirective(declared, "mgo:noreturn")) {
    for (auto kind : {Attribute::NoReturn, Attribute::Cold, Attribute::NoInline}) function.addFnAttr(kind);
  }
}

}  // namespace

bool hasDirective(const Func* function, llvm::StringRef directive) {
  if (directive.starts_with("mgo:") && !function->package->standard) return false;
  return llvm::is_contained(function->decl->directives, directive);
}

// Nothing imports a command, so the optimiser may do as it likes with all of its functions.
llvm::GlobalValue::LinkageTypes PackageLowering::sharedLinkage() const {
  return package.path == "main" ? llvm::GlobalValue::InternalLinkage : llvm::GlobalValue::LinkOnceODRLinkage;
}

FunctionSpec PackageLowering::specOf(const Func* function, TypeList typeArgs) {
  Substitution substitution{function->typeParams, typeArgs};
  const Var* receiver = function->heading.receiver;
  FunctionSpec spec{.symbol = names.symbol(function, typeArgs),
                    .tracebackName = Names::traceback(function),
                    .signature = cast<Signature>(types.substitute(function->type, substitution)),
                    .receiver = receiver ? types.substitute(receiver->type, substitution) : nullptr,
                    .wrapper = hasDirective(function, "mgo:wrapper") || !function->decl->body,
                    .location = function->range.begin};
  if (llvm::StringRef other = function->package->linknames.lookup(function); !other.empty() && function->decl->body)
    spec.symbol = spec.tracebackName = other;
  if (function->name == "init" && !receiver) {
    auto earlier = llvm::make_range(package.objects.begin(), llvm::find(package.objects, function));
    auto number = llvm::count_if(earlier, [](const Object* object) { return object->name == "init"; });
    spec.symbol = spec.tracebackName += "." + std::to_string(number);
  }
  return spec;
}

llvm::Function* PackageLowering::declare(const FunctionSpec& spec) {
  if (llvm::Function* known = module.getFunction(Names::linkable(spec.symbol))) return known;
  auto* function = llvm::Function::Create(representations.functionType(spec.signature, spec.receiver, spec.closure),
                                          llvm::Function::ExternalLinkage, Names::linkable(spec.symbol), module);
  function->setCallingConv(llvm::CallingConv::Swift);  // The C convention with more result registers.
  tracebackNames_[function] = spec.tracebackName;
  function->setDSOLocal(true);
  function->setDoesNotThrow();
  bool largeResults = representations.hasLargeResults(spec.signature);
  if (largeResults) function->addParamAttr(0, Attribute::get(context, kResultAttribute));
  if (spec.closure) function->addParamAttr(largeResults, Attribute::Nest);
  return function;
}

llvm::Function* PackageLowering::synthesize(const FunctionSpec& spec, std::function<void(FunctionLowering&)> body) {
  if (llvm::Function* known = module.getFunction(Names::linkable(spec.symbol))) return known;
  llvm::Function* function = declare(spec);
  pending_.emplace_back([this, spec, function, body = std::move(body)] {
    Instance instance{package, {}, {}};
    FunctionLowering lowering(*this, instance, spec, function);
    function->setLinkage(sharedLinkage());
    body(lowering);
  });
  return function;
}

llvm::Function* PackageLowering::function(const Func* declared, TypeList typeArgs) {
  if (llvm::Function* known = functions_.lookup(declared)) return known;
  FunctionSpec spec = specOf(declared, typeArgs);
  if (!declared->decl->body) return bodiless(declared, spec, typeArgs);

  bool fresh = !module.getFunction(Names::linkable(spec.symbol));
  llvm::Function* function = declare(spec);
  // The runtime imports package abi, which therefore cannot be compiled by itself.
  bool generic = !declared->typeParams.empty() || declared->package->path == "internal/abi";
  if (!generic)
    functions_[declared] = function;
  else if (!fresh)
    return function;

  applyDirectives(declared, *function);
  if (!generic && declared->package != &package) {
    function->addFnAttr(kPackageAttribute, declared->package->path);
    return function;
  }
  pending_.emplace_back([this, declared, spec, function, generic, typeArgs = typeArgs.vec()] {
    checker.checkBody(declared);
    Instance instance{*declared->package, {declared->typeParams, typeArgs}, {}};
    instance.noEscape = hasDirective(declared, "mgo:noescape");
    FunctionLowering lowering(*this, instance, spec, function);
    if (generic) function->setLinkage(sharedLinkage());
    lowering.lowerDeclaration(declared);
  });
  return function;
}

// A library function without a body is an entry point of the C++ runtime, an intrinsic, or another
// package's function under a local name.
llvm::Function* PackageLowering::bodiless(const Func* declared, const FunctionSpec& spec, TypeList typeArgs) {
  if (declared->package->standard && declared->name.starts_with("mgo_")) {
    llvm::Function* entry = entryPoint(module, declared->name);
    if (!entry || entry->getFunctionType() != representations.functionType(spec.signature, nullptr, false))
      llvm::reportFatalUsageError(llvm::Twine(spec.symbol) + " matches no entry point in runtime/abi");
    return entry;
  }
  if (declared->package->path == "internal/abi") {
    llvm::Function* intrinsic = synthesize(spec, [declared, typeArgs = typeArgs.vec()](FunctionLowering& lowering) {
      lowering.lowerIntrinsic(declared->name, typeArgs);
    });
    intrinsic->addFnAttr(Attribute::AlwaysInline);
    return intrinsic;
  }
  llvm::StringRef other = declared->package->linknames.lookup(declared);
  for (llvm::StringRef directive : declared->decl->directives) {
    if (directive.consume_front("mgo:link ")) other = directive.trim();
  }
  if (!other.empty() && other != spec.symbol) return borrow(other, spec);
  llvm::Function* function = declare(spec);
  if (declared->package != &package && !declared->package->assembly.empty())
    function->addFnAttr(kPackageAttribute, declared->package->path);
  return function;
}

// The function that //go:linkname names. Its own declaration is used if that is at hand, so that calls can be inlined.
llvm::Function* PackageLowering::borrow(llvm::StringRef symbol, FunctionSpec spec) {
  auto [path, name] = symbol.rsplit('.');
  bool loaded = llvm::any_of(input_.dependencies, [&](const Package* other) { return other->path == path; });
  const auto* target =
      llvm::dyn_cast_or_null<Func>(loaded || path == package.path ? dependency(path).lookup(name) : nullptr);
  if (target && target->typeParams.empty()) {
    llvm::Function* found = function(target);
    if (found->getFunctionType() == representations.functionType(spec.signature, nullptr, false)) return found;
  }
  // The two may have different types that are passed alike. With this prefix, LLVM takes them for different functions
  // that have one symbol.
  spec.symbol = "\1" + Names::linkable(symbol);
  return declare(spec);
}

}  // namespace mgo::codegen
