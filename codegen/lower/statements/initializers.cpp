// A package's initialiser. Whatever can be laid out as data is, so that it costs nothing at start-up
// and the linker can drop it if it is unused.
#include "codegen/lower/statements/function.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace mgo::codegen {

void defineInitializer(Unit& unit, const FunctionSpec& spec) {
  Builder ir(unit, spec);
  for (auto kind : {llvm::Attribute::OptimizeForSize, llvm::Attribute::NoInline}) ir.function->addFnAttr(kind);
  Instance instance{{unit.input, unit.package}, {}};
  NestedNames names(spec);
  for (const Initializer& step : unit.package.initializers) {
    ast::ExprStmt whole;
    whole.expr = step.value;
    findUses(instance.syntax, &whole, instance.uses);
    names.numberLiterals(&whole);
  }
  FunctionLowering(ir, instance, names).lowerInitializer();
}

void FunctionLowering::lowerInitializer() {
  StaticValues& statics = expressions_.statics;
  statics.runsOnce = true;
  for (const Initializer& step : syntax_.package.initializers) {
    At at(ir_, step.value->range.begin);
    const Var* first = step.targets[0];
    if (step.targets.size() == 1 && statics.isStatic(step.value, first->type)) {
      if (first->name != "_")
        ir_.unit.data.variable(first)->replaceInitializer(statics.valueOf(step.value, first->type));
      statics.unchanged.insert(first);
      continue;
    }
    if (step.targets.size() == 1 && first->name != "_" && initializeIfLinked(first, step.value)) continue;
    statics.unchanged.clear();
    for (auto [target, value] : llvm::zip(step.targets, expressions_.evaluateAll(step.value, step.targets.size()))) {
      if (target->name != "_") ir_.store(variables_.placeOf(target), convert(ir_, value, target->type));
    }
  }
  for (const Object* object : syntax_.package.objects) {
    const auto* function = dyn_cast<Func>(object);
    if (!function || function->name != "init" || function->heading.receiver) continue;
    ir_.hideFrame();
    llvm::Function* code = ir_.unit.functions.get(function);
    code->addFnAttr(llvm::Attribute::NoInline);
    ir_.emitCall(code, {});
  }
  ir_.finish({});
}

// A map cannot be laid out as data. But if its entries can, then building it has no other effect,
// so it is done before all else, and only if the linker keeps the variable.
bool FunctionLowering::initializeIfLinked(const Var* variable, const ast::Expr* value) {
  const auto* literal = dyn_cast<ast::CompositeLit>(value);
  const auto* map = as<Map>(variable->type);
  auto isStatic = [&](auto* entry) { return expressions_.statics.isStaticEntry(cast<ast::KeyValueExpr>(entry), map); };
  // Not in a command, whose variables the optimiser may split, which would break the tie that the linker goes by. Nor
  // in the runtime, whose own initialiser runs before these maps are built.
  if (syntax_.package.path == "main" || syntax_.package.path == "runtime" || !literal || !map ||
      !llvm::all_of(literal->elements, isStatic))
    return false;

  FunctionSpec spec = names_.specFor(".map", ir_.spec.signature, value->range.begin);
  Call builds = buildClosure(ir_, spec, {}, [&](Builder& inner, const Values&) {
    inner.function->addFnAttr(llvm::Attribute::OptimizeForSize);
    FunctionLowering part(inner, instance_, names_);
    part.expressions_.statics.runsOnce = true;
    part.expressions_.statics.unchanged = expressions_.statics.unchanged;
    inner.store(part.variables_.placeOf(variable), part.expressions_.evaluate(value, variable->type));
    inner.finish({});
  });
  llvm::appendToCompilerUsed(
      ir_.unit.module, addToTable(*ir_.unit.data.variable(variable), kMapsSection, cast<llvm::Constant>(builds.code)));
  return true;
}

}  // namespace mgo::codegen
