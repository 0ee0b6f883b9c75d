// A package's initialiser. Whatever can be laid out as data is, so that it costs nothing at start-up
// and the linker can drop it if it is unused.
#include "codegen/lower/function.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

namespace {

// The literal that is the value, or that it points to.
const ast::CompositeLit* literalIn(const ast::Expr* expr) {
  expr = ast::unparen(expr);
  if (const auto* unary = dyn_cast<ast::UnaryExpr>(expr); unary && unary->op == ast::Op::kAddress)
    expr = unary->operand;
  return dyn_cast<ast::CompositeLit>(ast::unparen(expr));
}

}  // namespace

void FunctionLowering::lowerInitializer() {
  runsOnce_ = true;
  for (const Initializer& step : instance_.package.initializers) {
    instance_.findUses(package_.checker, step.value);
    ast::ExprStmt whole;
    whole.expr = step.value;
    numberLiterals(&whole);
    At at(*this, step.value->range.begin);
    const Var* first = step.targets[0];
    if (step.targets.size() == 1 && isStatic(step.value, first->type, /*once=*/true)) {
      if (first->name != "_") package_.variable(first)->replaceInitializer(staticValue(step.value, first->type));
      staticVariables_.insert(first);
      continue;
    }
    if (step.targets.size() == 1 && first->name != "_" && initializeIfLinked(first, step.value)) continue;
    staticVariables_.clear();
    for (auto [target, value] : llvm::zip(step.targets, evaluateAll(step.value, step.targets.size()))) {
      if (target->name != "_") store(placeOf(target), convert(value, target->type));
    }
  }
  for (const Object* object : instance_.package.objects) {
    const auto* function = dyn_cast<Func>(object);
    if (!function || function->name != "init" || function->heading.receiver) continue;
    hideFrame();
    emitCall(package_.function(function), {})->addFnAttr(llvm::Attribute::NoInline);
  }
  finish({});
}

// A map cannot be laid out as data. But if its entries can, then building it has no other effect,
// so it is done before all else, and only if the linker keeps the variable.
bool FunctionLowering::initializeIfLinked(const Var* variable, const ast::Expr* value) {
  const auto* literal = dyn_cast<ast::CompositeLit>(value);
  const auto* map = as<Map>(variable->type);
  auto isStaticEntry = [&](const ast::Expr* element) {
    const auto* pair = cast<ast::KeyValueExpr>(element);
    return typed(pair->key).value && isStatic(pair->value, map->value, /*once=*/true);
  };
  // The optimiser may split the variables of a command, and the runtime is initialised before the maps are.
  if (package_.package.path == "main" || package_.package.path == "runtime" || !literal || !map ||
      !llvm::all_of(literal->elements, isStaticEntry))
    return false;

  FunctionSpec spec = nestedSpec(".map", spec_.signature, value->range.begin);
  Call builds = closure(spec, {}, [&](FunctionLowering& inner, const Values&) {
    inner.function_->addFnAttr(llvm::Attribute::OptimizeForSize);
    inner.runsOnce_ = true;
    inner.staticVariables_ = staticVariables_;
    inner.store(inner.placeOf(variable), inner.evaluate(value, variable->type));
    inner.finish({});
  });
  llvm::appendToCompilerUsed(package_.module,
                             addToTable(*package_.variable(variable), kMapsSection, cast<llvm::Constant>(builds.code)));
  return true;
}

// Whether `expr`, converted to `type`, can be laid out as data. Only a value that is made once may
// point to data of its own, such as a slice's elements.
bool FunctionLowering::isStatic(const ast::Expr* expr, const Type* type, bool once) {
  const Type* own = typeOf(expr);
  if (own->kind == TypeKind::kUntypedNil || typed(expr).value) return true;
  if (isInterface(type) && isInterface(own)) return false;
  if (const ast::Expr* operand = convertedFrom(expr)) {
    bool sameBits =
        typeOf(operand)->underlying() == own->underlying() || typeOf(operand)->kind == TypeKind::kUntypedNil;
    return (sameBits || isInterface(own)) && isStatic(operand, own, once);
  }
  if (functionOf(expr)) return true;
  if (staticVariables_.contains(objectOf(expr))) return !of(own).large;
  if (llvm::isa<ast::FuncLit>(ast::unparen(expr))) return once;

  const ast::CompositeLit* literal = literalIn(expr);
  if (!literal) {
    const auto* unary = dyn_cast<ast::UnaryExpr>(ast::unparen(expr));
    const Object* object = unary && unary->op == ast::Op::kAddress ? objectOf(unary->operand) : nullptr;
    return object && object->packageLevel;
  }
  const Type* value = as<Pointer>(own) ? elementOf(own) : own;
  if (as<Map>(value) || (!once && (as<Pointer>(own) || as<Slice>(own)))) return false;
  // A huge array with a few elements set is better left to code than written out.
  const Type* storage = storageOf(value, literal);
  bool result = of(storage).size <= kMaxStackObject * (literal->elements.size() + 1);
  forEachElement(storage, literal, [&](uint64_t index, const ast::Expr* element) {
    const auto* record = as<Struct>(storage);
    result = result && isStatic(element, record ? record->fields[index].type : elementOf(storage), once);
  });
  return result;
}

llvm::Constant* FunctionLowering::staticValue(const ast::Expr* expr, const Type* type) {
  Image image = package_.image(type);
  paint(image, 0, expr, type);
  return image.finish();
}

void FunctionLowering::paint(Image& image, uint64_t offset, const ast::Expr* expr, const Type* type) {
  auto setLeaves = [&](const Value& value) {
    for (auto [leaf, scalar] : llvm::zip(of(value.type).leaves, value.leaves))
      image.set(offset + leaf.offset, cast<llvm::Constant>(scalar));
  };
  const Type* own = typeOf(expr);
  if (own->kind == TypeKind::kUntypedNil) return;
  if (isInterface(type) && !isInterface(own)) {
    llvm::Constant* data = staticValue(expr, own);
    while (of(own).direct() && data->getType()->isStructTy()) data = data->getAggregateElement(0U);
    return setLeaves(
        {type, {package_.typeWord(type, own), of(own).direct() ? data : package_.newGlobal(data, true, "boxed")}});
  }
  if (const ast::Expr* operand = typed(expr).value ? nullptr : convertedFrom(expr))
    return paint(image, offset, operand, own);

  if (const auto* source = llvm::dyn_cast_or_null<Var>(objectOf(expr))) {
    for (const Leaf& leaf : of(own).leaves) {
      llvm::Type* stored = leaf.type->isIntegerTy(1) ? builder.getInt8Ty() : leaf.type;
      image.set(offset + leaf.offset,
                llvm::ConstantFoldLoadFromConst(package_.variable(source)->getInitializer(), stored,
                                                llvm::APInt(64, leaf.offset), package_.module.getDataLayout()));
    }
    return;
  }

  const ast::CompositeLit* literal = literalIn(expr);
  if (!literal) return setLeaves(evaluate(expr));
  if (!as<Pointer>(own)) return paintElements(image, offset, literal, own);
  Image target = package_.image(elementOf(own));
  paintElements(target, 0, literal, elementOf(own));
  image.set(offset, package_.newGlobal(target.finish(), false, "object"));
}

void FunctionLowering::paintElements(Image& image, uint64_t offset, const ast::CompositeLit* literal,
                                     const Type* type) {
  if (as<Slice>(type)) {
    const Type* storage = storageOf(type, literal);
    Image elements = package_.image(storage);
    paintElements(elements, 0, literal, storage);
    llvm::Constant* data = package_.newGlobal(elements.finish(), false, "elements");
    for (const Leaf& leaf : of(type).leaves)
      image.set(offset + leaf.offset, leaf.offset ? builder.getInt64(as<Array>(storage)->length) : data);
    return;
  }
  forEachElement(type, literal, [&](uint64_t index, const ast::Expr* element) {
    const auto* record = as<Struct>(type);
    if (!record)
      paint(image, offset + index * of(elementOf(type)).size, element, elementOf(type));
    else if (record->fields[index].name != "_")
      paint(image, offset + types_.offsetOf(record, index), element, record->fields[index].type);
  });
}

}  // namespace mgo::codegen
