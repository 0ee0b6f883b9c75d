#include "codegen/lower/package.h"

#include "codegen/ir/method_symbols.h"
#include "codegen/lower/assembly.h"
#include "codegen/lower/statements/function.h"

namespace mgo::codegen {

namespace {

// Importers may need anything, even an unexported name, for an instance of a generic function. Nothing
// imports a command, which is lowered whole only so that its IR can be read.
void declareObjects(Unit& unit) {
  for (const Object* object : unit.package.objects) {
    if (object->name == "_") continue;
    if (const auto* declared = dyn_cast<Func>(object); declared && declared->typeParams.empty() && declared->decl->body)
      unit.functions.get(declared);
    if (const auto* declared = dyn_cast<Var>(object)) unit.data.variable(declared);
    if (isa<TypeName>(object) && describerOf(object->type) == &unit.package) {
      descriptor(unit, object->type);
      descriptor(unit, unit.types.pointerTo(object->type));
    }
  }
  if (unit.package.reflectsOnMethods)
    unit.data.newGlobal(llvm::ConstantInt::getTrue(unit.context), true, kReflectsOnMethods)
        ->setLinkage(llvm::GlobalValue::WeakODRLinkage);
}

FunctionSpec initializerOf(Unit& unit, const Package* package) {
  return {.symbol = Names::prefixOf(package) + "init", .signature = unit.niladic};
}

// Defines one of the two functions that runtime.main calls.
void defineForRuntime(Unit& unit, const char* symbol, function_ref<void(Builder&)> body) {
  Builder ir(unit, {.symbol = symbol, .signature = unit.niladic, .wrapper = true});
  body(ir);
  ir.finish({});
}

void initializePackages(Builder& ir) {
  Unit& unit = ir.unit;
  std::vector<const Package*> order = unit.input.dependencies;
  order.push_back(&unit.package);
  for (const Package* next : order) {
    if (next->path == "internal/abi") continue;
    ir.emitCall(unit.functions.declare(initializerOf(unit, next)), {});
    if (next->path != "runtime") continue;
    auto [table, count] = wordTable(ir, kMapsSection);
    ir.countUpTo(count, [&](llvm::Value* i) {
      llvm::Value* code = ir.CreateLoad(ir.getPtrTy(), ir.CreateGEP(ir.getPtrTy(), table, i));
      makeCall(ir, {unit.niladic, code, unit.data.zeros(0), {}});
    });
  }
}

void defineEntryPoints(Unit& unit) {
  if (unit.package.input) return;
  if (const Object* main = unit.package.path == "main" ? unit.package.lookup("main") : nullptr) {
    defineForRuntime(unit, "runtime.initPackages", initializePackages);
    defineForRuntime(unit, "runtime.mainMain", [&](Builder& ir) {
      ir.emitCall(unit.functions.get(cast<Func>(main)), {})->setIsNoInline();  // So that a profile names it.
    });
  } else if (unit.package.path == "runtime") {
    llvm::Function* start = unit.functions.get(cast<Func>(unit.runtimeObject("main")));
    unit.data.newGlobal(unit.functions.asValue(start, unit.niladic)->getInitializer(), true, "mgo_main_closure")
        ->setLinkage(llvm::GlobalValue::ExternalLinkage);
  }
}

void keep(Unit&, const PromisedConstant& promise) { promise.global->replaceInitializer(promise.value()); }

void keep(Unit& unit, const PromisedFunction& promise) {
  Builder ir(unit, promise.spec, promise.function);
  std::visit([&](const auto& body) { define(ir, body); }, promise.body);
}

}  // namespace

void lowerPackage(const Input& input, const Options& options, llvm::Module& module) {
  Unit unit(input, options, module);
  if (input.package.path == "internal/abi") return unit.sourceMap.finish();  // Its importers compile it.
  lowerAssembly(unit);
  declareObjects(unit);
  if (input.package.input) reviseDescriptors(unit);
  defineInitializer(unit, initializerOf(unit, &input.package));
  defineEntryPoints(unit);
  // Keeping one promise may make others.
  for (; !unit.promises.empty(); unit.promises.pop_front())
    std::visit([&](const auto& promise) { keep(unit, promise); }, unit.promises.front());
  unit.sourceMap.finish();
}

}  // namespace mgo::codegen
