// Composite literals.
#include "codegen/lower/expressions/expressions.h"

namespace mgo::codegen {

// With more constant elements than this, a literal is copied from static data instead of built by code.
constexpr size_t kLongLiteral = 16;
constexpr size_t kRowsInPiece = 16;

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
  if (order.holds(literal)) return ir_.store(zeroed, evaluate(literal));
  if (as<Map>(type)) return ir_.store(zeroed, mapLiteral(type, literal));
  if (as<Slice>(type)) {
    Place array = ir_.allocate(syntax_.storageOf(type, literal), "elements");
    fill(array, literal);
    return ir_.store(zeroed, ir_.asSlice(array));
  }
  if (as<Array>(type)) return fillArray(zeroed, literal);
  syntax_.forEachElement(type, literal, [&](uint64_t index, const ast::Expr* value) {
    if (as<Struct>(type)->fields[index].name == "_")
      evaluate(value);
    else
      initialize(ir_.field(zeroed, index), value);
  });
}

void Expressions::fillArray(const Place& zeroed, const ast::CompositeLit* literal) {
  const Type* type = zeroed.type;
  const Type* item = elementOf(type);
  // The constant elements of a long array come from one image, and code then sets the others.
  llvm::DenseSet<const ast::Expr*> painted;
  if (literal->elements.size() > kLongLiteral && ir_.of(type).size <= kMaxStackObject * literal->elements.size()) {
    Image image = ir_.unit.data.image(type);
    syntax_.forEachElement(type, literal, [&](uint64_t index, const ast::Expr* value) {
      if (!statics.isStatic(value, item)) return;
      statics.paint(image, index * ir_.of(item).size, value, item);
      painted.insert(value);
    });
    if (!painted.empty())
      ir_.move(zeroed.address, ir_.unit.data.newGlobal(image.finish(), true, "literal"), type,
               ir_.getInt64(ir_.of(type).size));
  }

  // In a table, the first pass has left alone the rows without calls, and perhaps the others too.
  bool table = literal->elements.size() >= EvaluationOrder::kShortestTable;
  bool ordered = order.isTableOfCalls(literal);
  auto isLiteral = [](const ast::Expr* part) { return isa<ast::CompositeLit>(part); };
  std::vector<const ast::Expr*> rows, later;  // Those with calls come first.
  llvm::DenseMap<const ast::Expr*, uint64_t> indices;
  syntax_.forEachElement(type, literal, [&](uint64_t index, const ast::Expr* value) {
    if (painted.contains(value)) return;
    if (!ordered && (!table || syntax_.hasCalls(value) || !syntax_.anyPart(value, isLiteral)))
      return initialize(ir_.element(zeroed.address, item, ir_.getInt64(index)), value);
    (syntax_.hasCalls(value) ? rows : later).push_back(value);
    indices[value] = index;
  });
  llvm::append_range(rows, later);
  forEachRow(rows, ir_.pointer(zeroed.address), [&](Expressions& inner, const Value& array, const ast::Expr* row) {
    inner.order.start(row, item);
    inner.initialize(inner.ir_.element(array.scalar(), item, inner.ir_.getInt64(indices.at(row))), row);
  });
}

// Many of LLVM's passes take time as the square of a function's size, so a table is built by a row of small functions.
void Expressions::forEachRow(ArrayRef<const ast::Expr*> rows, const Value& target,
                             function_ref<void(Expressions&, const Value&, const ast::Expr*)> lower) {
  if (rows.size() < EvaluationOrder::kShortestTable) {
    for (const ast::Expr* row : rows) lower(*this, target, row);
    return;
  }
  for (; !rows.empty(); rows = rows.drop_front(std::min(rows.size(), kRowsInPiece))) {
    lowerPiece_(rows.take_front(kRowsInPiece), target, [&](Expressions& inner, const Value& given) {
      for (const ast::Expr* row : rows.take_front(kRowsInPiece)) lower(inner, given, row);
    });
  }
}

Value Expressions::mapLiteral(const Type* type, const ast::CompositeLit* literal) {
  const auto* mapType = as<Map>(type);
  Value map{type, callRuntime(ir_, runtime::mapMake(ir_.integer(literal->elements.size())), type)[0].leaves};

  // Each entry is a key and a value. Constant ones go in a table, for a loop to insert.
  std::vector<const ast::KeyValueExpr*> constant;
  std::vector<const ast::Expr*> computed;
  for (const ast::Expr* element : literal->elements) {
    const auto* pair = cast<ast::KeyValueExpr>(element);
    if (literal->elements.size() > 4 && statics.isStaticEntry(pair, mapType))
      constant.push_back(pair);
    else
      computed.push_back(pair);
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
  forEachRow(computed, map, [&](Expressions& inner, const Value& target, const ast::Expr* row) {
    const auto* pair = cast<ast::KeyValueExpr>(row);
    inner.order.startKey(pair->key, mapType);
    inner.order.start(pair->value);
    Value key = inner.evaluate(pair->key, mapType->key);
    Value value = inner.evaluate(pair->value, mapType->value);
    inner.ir_.store(insertKey(inner.ir_, target, key), value);
  });
  return map;
}

}  // namespace mgo::codegen
