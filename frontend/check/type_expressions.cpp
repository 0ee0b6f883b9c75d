// Expressions that denote types.
#include "frontend/check/analyzer.h"

namespace mgo::check {

const Type* Analyzer::typeOf(const ast::Expr* expr) {
  const Type* type = nullptr;
  if (const auto* paren = dyn_cast<ast::ParenExpr>(expr)) {
    type = typeOf(paren->inner);
  } else if (const auto* star = dyn_cast<ast::StarExpr>(expr)) {
    type = valueType(star->operand);
    if (type->kind != TypeKind::kInvalid) type = types_.pointerTo(type);
    if (!checkComplexity(expr, type)) type = &kInvalidType;
  } else {
    // Looking first keeps `func f(x f)` from being reported as a cycle.
    const auto* name = dyn_cast<ast::Ident>(expr);
    const Object* object = name ? find(name->name) : nullptr;
    Operand x = object && isa<Var, Func, Const>(object) ? Operand(Mode::kValue, nullptr) : evaluate(expr);
    if (x && x.mode != Mode::kType) {
      error(expr, diag::kNotAType, expr);
      if (object) note(use(name), diag::kDeclaredHere, name->name);
      return &kInvalidType;
    }
    return complete(x).type;
  }
  info_.types[expr] = {Mode::kType, type, {}};
  return type;
}

// A type that values may have, which a constraint is not.
const Type* Analyzer::valueType(const ast::Expr* expr) {
  const Type* type = typeOf(expr);
  if (!isa<Named, Interface>(type)) return type;
  const auto* named = dyn_cast<Named>(type);
  const Type* known = named ? named->origin->resolvedUnderlying : type;
  if (!known || (isa<Interface>(known) && cast<Interface>(known)->isConstraintOnly())) {
    later([this, expr, type] { checkNotConstraint(expr, type); });
  }
  return type;
}

void Analyzer::checkNotConstraint(const ast::Expr* syntax, const Type* type) {
  const auto* interface = dyn_cast<Interface>(type->underlying());
  if (!interface || !interface->isConstraintOnly()) return;
  error(syntax, diag::kConstraintAsType, type,
        interface->typeSet.restricted ? "contains type constraints" : "is (or embeds) comparable");
}

// Reports only the innermost type that is too large.
void Analyzer::checkSize(const ast::Expr* syntax, const Type* type) {
  later([this, syntax, type] {
    bool blameless = types_.sizeOf(type) < TypeContext::kMaxSize;
    forEachPart(type, [&](const Type* part) { blameless |= types_.sizeOf(part) >= TypeContext::kMaxSize; });
    if (!blameless) error(syntax, diag::kTypeTooLarge, type);
  });
}

const Type* Analyzer::typeLiteral(const ast::Expr* expr) {
  switch (expr->kind) {
    case ast::ExprKind::kArrayType:
      return arrayType(cast<ast::ArrayType>(expr));
    case ast::ExprKind::kSliceType:
      return types_.sliceOf(valueType(cast<ast::SliceType>(expr)->element));
    case ast::ExprKind::kStructType:
      return structType(cast<ast::StructType>(expr));
    case ast::ExprKind::kInterfaceType:
      return interfaceType(cast<ast::InterfaceType>(expr));
    case ast::ExprKind::kMapType:
      return mapType(cast<ast::MapType>(expr));
    case ast::ExprKind::kChanType:
      return chanType(cast<ast::ChanType>(expr));
    default: {
      auto scope = openScope();
      Heading unused;
      return signature(cast<ast::FuncType>(expr), &unused);
    }
  }
}

const Type* Analyzer::arrayType(const ast::ArrayType* syntax) {
  const Type* element = valueType(syntax->element);
  if (isa<ast::Ellipsis>(syntax->length)) return error(syntax->length, diag::kOpenArrayOutsideLiteral);
  Operand length = value(syntax->length);
  if (!length) return &kInvalidType;
  if (!length.isConstant()) return error(length, diag::kArrayLengthNotConstant, length);
  if (!length.value.isInteger() || !(isUntyped(length.type) || isInteger(length.type))) {
    return error(length, diag::kArrayLengthNotInteger, length);
  }
  std::optional<int64_t> count = length.value.toInt64();
  if (!count || *count < 0) return error(length, diag::kInvalidArrayLength, length);
  const Type* type = types_.arrayOf(element, *count);
  checkSize(syntax, type);
  return type;
}

const Type* Analyzer::mapType(const ast::MapType* syntax) {
  const Type* key = valueType(syntax->key);
  later([this, syntax, key] {
    if (types_.isComparable(key)) return;
    error(syntax->key, diag::kInvalidMapKey, key, isa<TypeParam>(key) ? " (missing comparable constraint)" : "");
  });
  return types_.mapOf(key, valueType(syntax->value));
}

const Type* Analyzer::chanType(const ast::ChanType* syntax) {
  const Type* element = valueType(syntax->element);
  later([this, syntax, element] {
    if (types_.sizeOf(element) >= kChannelElementLimit) error(syntax, diag::kChannelElementTooLarge);
  });
  return types_.chanOf(syntax->dir, element);
}

const Type* Analyzer::structType(const ast::StructType* syntax) {
  llvm::SmallVector<Field, 8> fields;
  llvm::SmallDenseMap<StringRef, const ast::Ident*, 16> seen;
  for (const ast::Field* field : syntax->fields) {
    const Type* type = valueType(field->type);
    auto add = [&](const ast::Ident* name) {
      auto [entry, added] = seen.try_emplace(name->name, name);
      if (!added && !isBlank(name)) {
        error(name, diag::kFieldRedeclared, name->name);
        note(entry->second, diag::kOtherDeclaration, name->name);
      }
      StringRef label = added ? name->name : "_";  // Keeps the later fields in their places.
      fields.push_back({label, ownerOf(label), type, field->tag ? field->tag->bytes : "", field->names.empty()});
    };
    llvm::for_each(field->names, add);
    if (const ast::Ident* name = field->names.empty() ? nameIn(field->type) : nullptr) {
      add(name);
      later([this, field, type] { checkEmbedded(field->type, type); });
    }
  }
  const Type* type = types_.structOf(fields);
  checkSize(syntax, type);
  return type;
}

void Analyzer::checkEmbedded(const ast::Expr* syntax, const Type* type) {
  const auto* pointer = dyn_cast<Pointer>(type);
  const Type* base = (pointer ? pointer->element : type)->underlying();
  if (isa<Pointer>(base)) {
    error(syntax, diag::kInvalidEmbedding, "a pointer");
  } else if (base->kind == TypeKind::kUnsafePointer) {
    error(syntax, diag::kInvalidEmbedding, "unsafe.Pointer");
  } else if (isa<TypeParam>(base)) {
    error(syntax, diag::kInvalidEmbedding, "a (pointer to a) type parameter");
  } else if (pointer && isa<Interface>(base)) {
    error(syntax, diag::kInvalidEmbedding, "a pointer to an interface");
  }
}

}  // namespace mgo::check
