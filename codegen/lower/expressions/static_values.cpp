#include "codegen/lower/expressions/static_values.h"

#include "llvm/Analysis/ConstantFolding.h"

namespace mgo::codegen {

// The x in &x, or else null.
static const ast::Expr* addressed(const ast::Expr* expr) {
  const auto* unary = dyn_cast<ast::UnaryExpr>(ast::unparen(expr));
  return unary && unary->op == ast::Op::kAddress ? unary->operand : nullptr;
}

// The literal that is the value, or that it points to.
static const ast::CompositeLit* literalIn(const ast::Expr* expr) {
  return dyn_cast<ast::CompositeLit>(ast::unparen(addressed(expr) ? addressed(expr) : expr));
}

llvm::Function* StaticValues::functionOf(const ast::Expr* expr) {
  if (const auto* function = dyn_cast_or_null<Func>(syntax_.objectOf(expr))) {
    std::vector<const Type*> typeArgs = syntax_.info.instances.lookup(syntax_.nameIn(expr));
    for (const Type*& argument : typeArgs) argument = syntax_.concrete(argument);
    return unit_.functions.get(function, typeArgs);
  }
  const auto* selector = dyn_cast<ast::SelectorExpr>(ast::unparen(expr));
  if (!selector || syntax_.objectOf(selector) || syntax_.typed(selector->base).mode != check::Mode::kType)
    return nullptr;
  return unit_.functions.method(syntax_.typeOf(selector->base), syntax_.member(selector).value());
}

bool StaticValues::isStatic(const ast::Expr* expr, const Type* type) {
  const Type* own = syntax_.typeOf(expr);
  if (own->kind == TypeKind::kUntypedNil || syntax_.typed(expr).value) return true;
  if (isInterface(type) && isInterface(own)) return false;
  if (const ast::Expr* operand = syntax_.convertedFrom(expr)) {
    const Type* from = syntax_.typeOf(operand)->underlying();
    return (from == own->underlying() || from->kind == TypeKind::kUntypedNil || isInterface(own)) &&
           isStatic(operand, own);
  }
  if (functionOf(expr)) return true;
  if (unchanged.contains(syntax_.objectOf(expr))) return !unit_.of(own).large;
  if (isa<ast::FuncLit>(ast::unparen(expr))) return runsOnce;

  const ast::CompositeLit* literal = literalIn(expr);
  if (!literal) {
    const Object* object = addressed(expr) ? syntax_.objectOf(addressed(expr)) : nullptr;
    return object && object->packageLevel;
  }
  const Type* value = withoutPointer(own);
  if (as<Map>(value) || (!runsOnce && (as<Pointer>(own) || as<Slice>(own)))) return false;
  // A huge array with a few elements set is better left to code than written out.
  const Type* storage = syntax_.storageOf(value, literal);
  bool result = unit_.of(storage).size <= kMaxStackObject * (literal->elements.size() + 1);
  syntax_.forEachElement(storage, literal, [&](uint64_t index, const ast::Expr* element) {
    result = result && isStatic(element, partOf(storage, index));
  });
  return result;
}

llvm::Constant* StaticValues::valueOf(const ast::Expr* expr, const Type* type) {
  Image image = unit_.data.image(type);
  paint(image, 0, expr, type);
  return image.finish();
}

void StaticValues::paint(Image& image, uint64_t offset, const ast::Expr* expr, const Type* type) {
  const Type* own = syntax_.typeOf(expr);
  if (own->kind == TypeKind::kUntypedNil) return;
  if (isInterface(type) && !isInterface(own)) {
    llvm::Constant* data = valueOf(expr, own);
    while (unit_.of(own).direct() && data->getType()->isStructTy()) data = data->getAggregateElement(0U);
    image.set(offset, typeWord(unit_, type, own));
    return image.set(offset + kWordSize, unit_.of(own).direct() ? data : unit_.data.newGlobal(data, true, "boxed"));
  }
  if (const ast::Expr* operand = syntax_.typed(expr).value ? nullptr : syntax_.convertedFrom(expr))
    return paint(image, offset, operand, own);

  if (const auto* source = dyn_cast_or_null<Var>(syntax_.objectOf(expr))) {
    for (const Leaf& leaf : unit_.of(own).leaves) {
      llvm::Type* stored = leaf.type->isIntegerTy(1) ? llvm::Type::getInt8Ty(unit_.context) : leaf.type;
      image.set(offset + leaf.offset,
                llvm::ConstantFoldLoadFromConst(unit_.data.variable(source)->getInitializer(), stored,
                                                llvm::APInt(64, leaf.offset), unit_.module.getDataLayout()));
    }
    return;
  }

  const ast::CompositeLit* literal = literalIn(expr);
  if (!literal) return image.setValue(offset, unit_.of(own), evaluate_(expr));
  if (!as<Pointer>(own)) return paintElements(image, offset, literal, own);
  if (unit_.of(elementOf(own)).size == 0) return image.set(offset, unit_.data.zeroSized());
  Image target = unit_.data.image(elementOf(own));
  paintElements(target, 0, literal, elementOf(own));
  image.set(offset, unit_.data.newGlobal(target.finish(), false, "object"));
}

void StaticValues::paintElements(Image& image, uint64_t offset, const ast::CompositeLit* literal, const Type* type) {
  if (as<Slice>(type)) {
    const Type* storage = syntax_.storageOf(type, literal);
    Image elements = unit_.data.image(storage);
    paintElements(elements, 0, literal, storage);
    llvm::Constant* data = unit_.data.newGlobal(elements.finish(), false, "elements");
    return image.setSequence(offset, unit_.of(type), data, as<Array>(storage)->length);
  }
  syntax_.forEachElement(type, literal, [&](uint64_t index, const ast::Expr* element) {
    const auto* record = as<Struct>(type);
    if (!record)
      paint(image, offset + index * unit_.of(elementOf(type)).size, element, elementOf(type));
    else if (record->fields[index].name != "_")
      paint(image, offset + unit_.types.offsetOf(record, index), element, record->fields[index].type);
  });
}

}  // namespace mgo::codegen
