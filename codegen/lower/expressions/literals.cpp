// Composite literals.
#include "codegen/lower/expressions/expressions.h"

namespace mgo::codegen {

// With more constant elements than this, a literal is copied from static data instead of built by code.
constexpr size_t kLongLiteral = 16;

Value Expressions::literal(const ast::CompositeLit* literal) {
  const Type* type = syntax_.typeOf(literal);
  Place place = as<Pointer>(type) ? ir_.allocate(elementOf(type)) : ir_.spill(ir_.zero(type));
  fill(place, literal);
  return as<Pointer>(type) ? Value{type, {place.address}} : ir_.take(place);
}

// Builds a literal where it will stay, if nothing else can see that memory yet.
void Expressions::initialize(const Place& zeroed, const ast::Expr* value) {
  const auto* literal = dyn_cast<ast::CompositeLit>(ast::unparen(value));
  if (literal && syntax_.typeOf(literal)->underlying() == zeroed.type->underlying() && !as<Pointer>(zeroed.type))
    fill(zeroed, literal);
  else
    ir_.store(zeroed, evaluate(value, zeroed.type));
}

void Expressions::fill(const Place& zeroed, const ast::CompositeLit* literal) {
  const Type* type = zeroed.type;
  if (as<Map>(type)) return ir_.store(zeroed, order.holds(literal) ? evaluate(literal) : mapLiteral(type, literal));
  if (as<Slice>(type)) {
    Place array = ir_.allocate(syntax_.storageOf(type, literal), "elements");
    fill(array, literal);
    return ir_.store(zeroed, ir_.asSlice(array));
  }

  // The constant elements of a long array come from one image, and code then sets the others.
  llvm::DenseSet<const ast::Expr*> painted;
  if (as<Array>(type) && literal->elements.size() > kLongLiteral &&
      ir_.of(type).size <= kMaxStackObject * literal->elements.size()) {
    Image image = ir_.unit.data.image(type);
    const Type* item = elementOf(type);
    syntax_.forEachElement(type, literal, [&](uint64_t index, const ast::Expr* value) {
      if (!statics.isStatic(value, item)) return;
      statics.paint(image, index * ir_.of(item).size, value, item);
      painted.insert(value);
    });
    if (!painted.empty())
      ir_.move(zeroed.address, ir_.unit.data.newGlobal(image.finish(), true, "literal"), type,
               ir_.getInt64(ir_.of(type).size));
  }
  syntax_.forEachElement(type, literal, [&](uint64_t index, const ast::Expr* value) {
    if (painted.contains(value)) return;
    if (as<Array>(type))
      initialize(ir_.element(zeroed.address, elementOf(type), ir_.getInt64(index)), value);
    else if (as<Struct>(type)->fields[index].name == "_")
      evaluate(value);
    else
      initialize(ir_.field(zeroed, index), value);
  });
}

Value Expressions::mapLiteral(const Type* type, const ast::CompositeLit* literal) {
  const auto* mapType = as<Map>(type);
  Value map{type, callRuntime(ir_, runtime::mapMake(ir_.integer(literal->elements.size())), type)[0].leaves};

  // Each entry is a key and a value. Constant ones go in a table, for a loop to insert.
  std::vector<const ast::KeyValueExpr*> constant;
  std::vector<const ast::KeyValueExpr*> computed;
  for (const ast::Expr* element : literal->elements) {
    const auto* pair = cast<ast::KeyValueExpr>(element);
    (literal->elements.size() > 4 && statics.isStaticEntry(pair, mapType) ? constant : computed).push_back(pair);
  }
  if (!constant.empty()) {
    const Struct* entry = ir_.unit.representations.record({mapType->key, mapType->value});
    Image image = ir_.unit.data.image(ir_.unit.types.arrayOf(entry, static_cast<int64_t>(constant.size())));
    for (auto [i, pair] : llvm::enumerate(constant)) {
      statics.paint(image, i * ir_.of(entry).size, pair->key, mapType->key);
      statics.paint(image, i * ir_.of(entry).size + ir_.unit.types.offsetOf(entry, 1), pair->value, mapType->value);
    }
    llvm::Constant* table = ir_.unit.data.newGlobal(image.finish(), true, "entries");
    ir_.countUpTo(ir_.getInt64(constant.size()), [&](llvm::Value* index) {
      Place row = ir_.element(table, entry, index);
      ir_.store(insertKey(ir_, map, ir_.load(ir_.field(row, 0U))), ir_.load(ir_.field(row, 1)));
    });
  }
  for (const ast::KeyValueExpr* pair : computed) {
    order.startKey(pair->key, mapType);
    order.start(pair->value);
    Value key = evaluate(pair->key, mapType->key);
    Value value = evaluate(pair->value, mapType->value);
    ir_.store(insertKey(ir_, map, key), value);
  }
  return map;
}

}  // namespace mgo::codegen
