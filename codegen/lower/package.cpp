#include "codegen/lower/package.h"

#include "codegen/assembly/lowering.h"
#include "codegen/ir/method_symbols.h"
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

PackageLowering::PackageLowering(const Input& input, const Options& options, llvm::Module& module)
    : module(module),
      context(module.getContext()),
      checker(input.checker),
      types(input.checker.types()),
      package(input.package),
      representations(types, context),
      sourceMap(module, checker.sources(), types, names, options),
      pointerType(goPointerType(context)),
      input_(input) {}

void PackageLowering::run() {
  if (package.path == "internal/abi") return sourceMap.finish();
  lowerAssembly(*this, input_);
  // Importers may need anything, even an unexported name, for an instance of a generic function. Nothing
  // imports a command, which is lowered whole only so that its IR can be read.
  bool command = package.path == "main";
  for (const Object* object : package.objects) {
    if (object->name == "_") continue;
    if (const auto* declared = dyn_cast<Func>(object); declared && declared->typeParams.empty() && declared->decl->body)
      function(declared);
    if (const auto* declared = dyn_cast<Var>(object)) variable(declared);
    if (llvm::isa<TypeName>(object) && !command && owner(object->type) == &package) {
      descriptor(object->type);
      descriptor(types.pointerTo(object->type));
    }
  }
  if (package.reflectsOnMethods)
    newGlobal(llvm::ConstantInt::getTrue(context), true, kReflectsOnMethods)
        ->setLinkage(llvm::GlobalValue::WeakODRLinkage);
  lowerInitializer();
  if (command && package.lookup("main")) lowerProgramEntry();
  if (package.path == "runtime") {
    llvm::Constant* main = functionValue(function(cast<Func>(runtimeObject("main"))), types.signatureOf({}, {}, false));
    llvm::GlobalVariable* closure =
        newGlobal(cast<llvm::GlobalVariable>(main)->getInitializer(), true, "mgo_main_closure");
    closure->setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
  for (; !pending_.empty(); pending_.pop_front()) pending_.front()();
  sourceMap.finish();
}

void PackageLowering::lowerInitializer() {
  FunctionSpec spec{.symbol = Names::prefixOf(&package) + "init", .signature = types.signatureOf({}, {}, false)};
  llvm::Function* initializer = declare(spec);
  initializer->addFnAttr(llvm::Attribute::OptimizeForSize);
  initializer->addFnAttr(llvm::Attribute::NoInline);
  Instance instance{package, {}, {}};
  FunctionLowering(*this, instance, spec, initializer).lowerInitializer();
}

// Defines the two functions that runtime.main calls.
void PackageLowering::lowerProgramEntry() {
  const Signature* signature = types.signatureOf({}, {}, false);
  auto define = [&](const char* symbol, llvm::function_ref<void(FunctionLowering&)> body) {
    FunctionSpec spec{.symbol = symbol, .signature = signature, .wrapper = true};
    Instance instance{package, {}, {}};
    FunctionLowering lowering(*this, instance, spec, declare(spec));
    body(lowering);
    lowering.finish({});
  };
  define("runtime.initPackages", [&](FunctionLowering& f) {
    std::vector<const Package*> order = input_.dependencies;
    order.push_back(&package);
    for (const Package* next : order) {
      if (next->path == "internal/abi") continue;
      f.emitCall(declare({.symbol = Names::prefixOf(next) + "init", .signature = signature}), {});
      if (next->path != "runtime") continue;
      auto [table, count] = wordTable(f.builder, kMapsSection);
      f.countUpTo(count, [&](llvm::Value* i) {
        llvm::Type* code = f.builder.getPtrTy();
        f.emit({signature, f.builder.CreateLoad(code, f.builder.CreateGEP(code, table, i)), zeros(0), {}});
      });
    }
  });
  define("runtime.mainMain", [&](FunctionLowering& f) {
    // Not inlined, so that a profile names it.
    f.emitCall(function(cast<Func>(package.lookup("main"))), {})->setIsNoInline();
  });
}

const Package& PackageLowering::dependency(llvm::StringRef path) const {
  if (package.path == path) return package;
  for (const Package* candidate : input_.dependencies) {
    if (candidate->path == path) return *candidate;
  }
  llvm::reportFatalInternalError("package " + path + " is not loaded");
}

static const Object* require(const Package& package, llvm::StringRef name) {
  const Object* object = package.lookup(name);
  if (!object) llvm::reportFatalInternalError("the library lacks " + package.path + "." + name);
  return object;
}

const Object* PackageLowering::runtimeObject(llvm::StringRef name) const {
  return require(dependency("runtime"), name);
}

const Object* PackageLowering::abiObject(llvm::StringRef name) const {
  return require(dependency("internal/abi"), name);
}

uint64_t PackageLowering::fieldOffset(const Type* type, llvm::StringRef name) {
  const auto* record = as<Struct>(type);
  for (auto [i, field] : llvm::enumerate(record->fields)) {
    if (field.name == name) return types.offsetOf(record, i);
  }
  llvm::reportFatalInternalError(llvm::Twine(names.symbol(type)) + " lacks the field " + name);
}

}  // namespace mgo::codegen
