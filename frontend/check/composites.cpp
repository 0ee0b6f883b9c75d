// Composite literals.
#include <map>

#include "frontend/check/analyzer.h"

namespace mgo::check {

Operand Analyzer::compositeLiteral(const ast::CompositeLit* literal, const Type* elided) {
  const auto* open = dyn_cast_if_present<ast::ArrayType>(literal->type);
  if (open && isa<ast::Ellipsis>(open->length)) {
    const Type* element = valueType(open->element);
    const Type* type = types_.arrayOf(element, indexedElements(literal, element, std::nullopt));
    info_.types[open] = {Mode::kType, type, {}};
    checkSize(open, type);
    return {Mode::kValue, type};
  }

  const Type* type = literal->type ? typeOf(literal->type) : elided;
  if (!type) type = error(literal, diag::kMissingLiteralType);
  // Where the elements are pointers, a bare `{...}` is short for `&T{...}`.
  const Pointer* pointer = literal->type ? nullptr : commonAs<Pointer>(type);
  const Type* base = pointer ? pointer->element : type;
  const Type* common = commonUnderlying(base);
  if (const auto* record = dyn_cast_if_present<Struct>(common)) {
    if (literal->elements.empty() || isa<ast::KeyValueExpr>(literal->elements.front())) {
      keyedFields(literal, base, record);
    } else {
      orderedFields(literal, base, record);
    }
  } else if (const auto* array = dyn_cast_if_present<Array>(common)) {
    indexedElements(literal, array->element, array->length);
  } else if (const auto* slice = dyn_cast_if_present<Slice>(common)) {
    int64_t length = indexedElements(literal, slice->element, std::nullopt);
    if (length > std::ssize(literal->elements)) checkSize(literal, types_.arrayOf(slice->element, length));
  } else if (const auto* map = dyn_cast_if_present<Map>(common)) {
    mapElements(literal, map);
  } else {
    skipElements(literal->elements);
    return error(literal, diag::kInvalidLiteralType, literal->type ? "type" : "element type", type);
  }
  return {Mode::kValue, type};
}

// A key that is a lone name may be a field's, so it is not required to exist.
void Analyzer::skipElements(Exprs elements) {
  for (const ast::Expr* element : elements) {
    const auto* pair = dyn_cast<ast::KeyValueExpr>(element);
    if (pair && isa<ast::Ident>(pair->key)) {
      use(cast<ast::Ident>(pair->key));
    } else if (pair) {
      evaluateAll(pair->key);
    }
    evaluateAll(pair ? pair->value : element);
  }
}

Operand Analyzer::literalElement(const ast::Expr* expr, const Type* type, StringRef where) {
  Operand x = complete(single(evaluate(expr, type)));
  return assign(x, type, where) ? x : Operand();
}

void Analyzer::keyedFields(const ast::CompositeLit* literal, const Type* type, const Struct* record) {
  llvm::SmallDenseMap<unsigned, const ast::Ident*, 8> seen;
  for (const ast::Expr* element : literal->elements) {
    const auto* pair = dyn_cast<ast::KeyValueExpr>(element);
    const auto* name = pair ? dyn_cast<ast::Ident>(pair->key) : nullptr;
    std::optional<Member> field = name ? types_.lookup(record, name->name, package()) : std::nullopt;
    if (field && field->path.empty()) {
      Operand x = value(pair->value);
      assign(x, field->type, "struct literal");
      if (auto [first, added] = seen.try_emplace(field->index, name); !added) {
        error(name, diag::kDuplicateField, name->name);
        note(first->second, diag::kFirstHere);
      }
      continue;
    }
    skipElements(name ? pair->value : element);
    if (!pair) {
      error(element, diag::kMixedElements);
    } else if (!name) {
      error(pair->key, diag::kInvalidFieldName, pair->key);
    } else if (field && field->kind == Member::Kind::kField) {
      error(name, diag::kUnknownField, name->name, type);
      note(name, diag::kPromotedField, name->name, record->fields[field->path.front()].name);
    } else if (!isBlank(name) && llvm::any_of(record->fields, [&](const Field& f) { return f.name == name->name; })) {
      error(name, diag::kUnexportedField, name->name, type);
    } else {
      error(name, diag::kUnknownField, name->name, type);
      suggestMember(name, record, /*fieldsOnly=*/true);
    }
  }
}

void Analyzer::orderedFields(const ast::CompositeLit* literal, const Type* type, const Struct* record) {
  for (auto [i, element] : llvm::enumerate(literal->elements)) {
    if (isa<ast::KeyValueExpr>(element)) {
      error(element, diag::kMixedElements);
    } else if (i == record->fields.size()) {
      error(element, diag::kFieldCount, "many", type);
    } else if (record->fields[i].package && record->fields[i].package != package()) {
      error(element, diag::kImplicitUnexportedField, record->fields[i].name, type);
    } else {
      Operand x = value(element);
      assign(x, record->fields[i].type, "struct literal");
      continue;
    }
    return skipElements(literal->elements.drop_front(i));
  }
  if (literal->elements.size() < record->fields.size()) error(closingBracket(literal), diag::kFieldCount, "few", type);
}

// Returns the length that the elements need.
int64_t Analyzer::indexedElements(const ast::CompositeLit* literal, const Type* element,
                                  std::optional<int64_t> length) {
  bool keyed = llvm::any_of(literal->elements, llvm::IsaPred<ast::KeyValueExpr>);
  std::map<int64_t, const ast::Expr*> seen;
  int64_t needed = 0;
  std::optional<int64_t> next = 0;  // Unknown after a bad index.
  for (const ast::Expr* entry : literal->elements) {
    const auto* pair = dyn_cast<ast::KeyValueExpr>(entry);
    if (pair) {
      Operand key = index(pair->key, length);
      if (key && !key.isConstant()) error(key, diag::kIndexNotConstant, key.expr);
      next = key.value.toInt64();
    } else if (next && length && *next >= *length) {
      error(entry, diag::kIndexOutOfBounds, *next, *length);
      next.reset();
    }
    literalElement(pair ? pair->value : entry, element, "array or slice literal");
    if (!next) continue;
    if (keyed && !seen.try_emplace(*next, entry).second) {
      error(entry, diag::kDuplicateIndex, *next);
      note(seen[*next], diag::kFirstHere);
    }
    if (*next < std::numeric_limits<int64_t>::max()) ++*next;
    needed = std::max(needed, *next);
  }
  return needed;
}

void Analyzer::mapElements(const ast::CompositeLit* literal, const Map* map) {
  std::map<std::pair<const Type*, std::string>, const ast::Expr*> seen;
  for (const ast::Expr* element : literal->elements) {
    const auto* pair = dyn_cast<ast::KeyValueExpr>(element);
    if (!pair) {
      error(element, diag::kMissingKey);
      skipElements(element);
      continue;
    }
    Operand key = literalElement(pair->key, map->key, "map literal");
    literalElement(pair->value, map->value, "map literal");
    if (!key.value) continue;
    if (auto [first, added] = seen.try_emplace({key.type, key.value.key()}, key.expr); !added) {
      error(key, diag::kDuplicateKey, key.value.toString());
      note(first->second, diag::kFirstHere);
    }
  }
}

}  // namespace mgo::check
