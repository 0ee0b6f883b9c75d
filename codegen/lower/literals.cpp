// Composite literals.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;
using llvm::dyn_cast;

// With more constant elements than this, a literal is copied from static data instead of built by code.
constexpr size_t kLongLiteral = 16;

// The memory that a literal's elements go in. `type` is a pointer where `&T` was elided.
const Type* FunctionLowering::storageOf(const Type* type, const ast::CompositeLit* literal) {
  if (!as<Slice>(type)) return type;
  uint64_t length = 0;
  forEachElement(type, literal, [&](uint64_t index, const ast::Expr*) { length = std::max(length, index + 1); });
  return types_.arrayOf(elementOf(type), static_cast<int64_t>(length));
}

Value FunctionLowering::literal(const ast::CompositeLit* literal) {
  const Type* type = typeOf(literal);
  Place place = as<Pointer>(type) ? allocate(elementOf(type)) : spill(zero(type));
  fill(place, literal);
  if (as<Pointer>(type)) return {type, {place.address}};
  Value value = load(place);
  value.borrowed = false;
  return value;
}

// Builds a literal where it will stay, if nothing else can see that memory yet.
void FunctionLowering::initialize(const Place& zeroed, const ast::Expr* value) {
  const auto* literal = dyn_cast<ast::CompositeLit>(ast::unparen(value));
  if (literal && typeOf(literal)->underlying() == zeroed.type->underlying() && !as<Pointer>(zeroed.type))
    fill(zeroed, literal);
  else
    store(zeroed, evaluate(value, zeroed.type));
}

void FunctionLowering::fill(const Place& zeroed, const ast::CompositeLit* literal) {
  const Type* type = zeroed.type;
  if (as<Map>(type)) return store(zeroed, order_.holds(literal) ? evaluate(literal) : mapLiteral(type, literal));
  if (as<Slice>(type)) {
    Place array = allocate(storageOf(type, literal), "elements");
    fill(array, literal);
    llvm::Value* length = builder.getInt64(as<Array>(array.type)->length);
    return store(zeroed, {type, {array.address, length, length}});
  }

  // The constant elements of a long array come from one image, and code then sets the others.
  llvm::DenseSet<const ast::Expr*> painted;
  if (as<Array>(type) && literal->elements.size() > kLongLiteral &&
      of(type).size <= kMaxStackObject * literal->elements.size()) {
    Image image = package_.image(type);
    const Type* item = elementOf(type);
    forEachElement(type, literal, [&](uint64_t index, const ast::Expr* value) {
      if (!isStatic(value, item, runsOnce_)) return;
      paint(image, index * of(item).size, value, item);
      painted.insert(value);
    });
    if (!painted.empty())
      move(zeroed.address, package_.newGlobal(image.finish(), true, "literal"), type, builder.getInt64(of(type).size));
  }
  forEachElement(type, literal, [&](uint64_t index, const ast::Expr* value) {
    if (painted.contains(value)) return;
    if (as<Array>(type))
      initialize(element(zeroed.address, elementOf(type), builder.getInt64(index)), value);
    else if (as<Struct>(type)->fields[index].name == "_")
      evaluate(value);
    else
      initialize(field(zeroed, index), value);
  });
}

Value FunctionLowering::mapLiteral(const Type* type, const ast::CompositeLit* literal) {
  const auto* mapType = as<Map>(type);
  Value map{type, {}};
  map.leaves = callMap("mapMake", map, {integer(literal->elements.size())})[0].leaves;

  // Each entry is a key and a value. Constant ones go in a table, for a loop to insert.
  std::vector<const ast::KeyValueExpr*> constant;
  std::vector<const ast::KeyValueExpr*> computed;
  for (const ast::Expr* element : literal->elements) {
    const auto* pair = cast<ast::KeyValueExpr>(element);
    bool tabled =
        literal->elements.size() > 4 && typed(pair->key).value && isStatic(pair->value, mapType->value, runsOnce_);
    (tabled ? constant : computed).push_back(pair);
  }
  if (!constant.empty()) {
    const Struct* entry = package_.representations.record({mapType->key, mapType->value});
    Image image = package_.image(types_.arrayOf(entry, static_cast<int64_t>(constant.size())));
    for (auto [i, pair] : llvm::enumerate(constant)) {
      paint(image, i * of(entry).size, pair->key, mapType->key);
      paint(image, i * of(entry).size + types_.offsetOf(entry, 1), pair->value, mapType->value);
    }
    llvm::Constant* table = package_.newGlobal(image.finish(), true, "entries");
    countUpTo(builder.getInt64(constant.size()), [&](llvm::Value* index) {
      Place row = element(table, entry, index);
      store(insert(map, load(field(row, 0U))), load(field(row, 1)));
    });
  }
  for (const ast::KeyValueExpr* pair : computed) {
    order_.startKey(pair->key, mapType);
    order_.start(pair->value);
    Value key = evaluate(pair->key, mapType->key);
    Value value = evaluate(pair->value, mapType->value);
    store(insert(map, key), value);
  }
  return map;
}

}  // namespace mgo::codegen
