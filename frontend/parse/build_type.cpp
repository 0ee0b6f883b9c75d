#include <algorithm>

#include "frontend/parse/builder.h"

namespace mgo::parse {

using namespace ast;
using llvm::dyn_cast;

namespace {

// Whether the expression could only be a type or a union of types, whatever its names mean.
bool isPlainlyType(const Expr* expr) {
  expr = unparen(expr);
  if (const auto* star = dyn_cast<StarExpr>(expr)) return isPlainlyType(star->operand);
  if (const auto* unary = dyn_cast<UnaryExpr>(expr)) return unary->op == Op::kTilde;
  if (const auto* binary = dyn_cast<BinaryExpr>(expr)) {
    return isPlainlyType(binary->right) || isPlainlyType(binary->left);
  }
  return llvm::isa<ArrayType, SliceType, StructType, FuncType, InterfaceType, MapType, ChanType>(expr);
}

}  // namespace

const Expr* Builder::arrayType(SourceRange range, const Bracketed& length, const Expr* element) {
  const Expr* first = list(length.items).front();
  if (length.items.size > 1 || length.trailingComma) {
    reporter_.error({first->range.end, first->range.end}, diag::kUnexpectedToken, "comma", "]");
  }
  return node<ArrayType>(range, first, element);
}

const Field* Builder::field(SourceRange range, const Ident* name, const Expr* type) {
  return node<Field>(range, name ? chain(name) : Chain<Ident>(), type);
}

const Field* Builder::structField(SourceRange range, const Ident* first, Chain<Ident> rest, const Expr* type,
                                  const BasicLit* tag) {
  Chain<Ident> names = chain(first);
  for (const Ident* name : list(rest)) names = append(names, name);
  return node<Field>(range, names, type, tag);
}

// Turns the entries `a`, `b int` into the group `a, b int`.
List<Field> Builder::groupNames(List<Field> entries, diag::Message<> missingType) {
  Chain<Field> groups;
  Chain<Ident> names;
  SourceLoc begin = 0;
  for (const Field* entry : entries) {
    if (names.size == 0) begin = entry->range.begin;
    if (!entry->names.empty()) {
      groups = append(groups, node<Field>({begin, entry->range.end}, append(names, entry->names[0]), entry->type));
      names = {};
    } else if (const auto* name = dyn_cast<Ident>(entry->type)) {
      names = append(names, name);
    } else {
      reporter_.error(entry->range, diag::kMissingParameterName);
      return entries;
    }
  }
  if (names.size > 0) reporter_.error(names.last->item->range, missingType);
  return list(groups);
}

List<Field> Builder::parameters(Chain<Field> entries) {
  List<Field> fields = list(entries);
  auto named = static_cast<size_t>(std::ranges::count_if(fields, [](const Field* f) { return !f->names.empty(); }));
  return named == 0 || named == fields.size() ? fields : groupNames(fields, diag::kMissingParameterType);
}

List<Field> Builder::typeParameters(SourceRange range, List<Field> entries) {
  if (entries.empty()) reporter_.error(range, diag::kEmptyTypeParameters);
  return groupNames(entries, diag::kMissingConstraint);
}

const Decl* Builder::typeDefinition(SourceRange range, const Ident* name, const Expr* type) {
  return node<TypeDecl>(range, name, List<Field>(), false, type);
}

// Reads `P * C`, `P(C)` or a union that starts with one as the parameter P and its constraint. Unless
// `forced`, the constraint must be plainly a type. Returns null if the expression is to stay as it is.
const Field* Builder::splitTypeParameter(const Expr* expr, bool forced) {
  if (const auto* call = dyn_cast<CallExpr>(expr)) {
    const auto* name = dyn_cast<Ident>(call->callee);
    if (!name || call->args.size() != 1 || call->spread || !(forced || isPlainlyType(call->args[0]))) return nullptr;
    return field(expr->range, name, node<ParenExpr>({call->leftParen, expr->range.end}, call->args[0]));
  }
  const auto* binary = dyn_cast<BinaryExpr>(expr);
  if (!binary) return nullptr;
  forced = forced || isPlainlyType(binary->right);
  if (binary->op == Op::kOr) {
    const Field* left = splitTypeParameter(binary->left, forced);
    if (!left) return nullptr;
    return field(expr->range, left->names[0], this->binary(Op::kOr, {binary->opLoc}, left->type, binary->right));
  }
  const auto* name = dyn_cast<Ident>(binary->left);
  if (binary->op != Op::kMul || !name || !forced) return nullptr;
  return field(expr->range, name, node<StarExpr>({binary->opLoc, expr->range.end}, binary->right));
}

const Decl* Builder::genericOrArrayType(SourceRange range, const Ident* name, SourceLoc bracket, const Field* first,
                                        Chain<Field> rest, bool trailingComma, bool alias, const Expr* type) {
  bool hasComma = rest.size > 0 || trailingComma;
  if (first->names.empty()) {
    if (const Field* split = splitTypeParameter(first->type, hasComma)) {
      first = split;
    } else if (!hasComma && !alias) {
      return typeDefinition(range, name, node<ArrayType>({bracket, range.end}, first->type, type));
    }
  }
  Chain<Field> entries = chain(first);
  for (const Field* entry : list(rest)) entries = append(entries, entry);
  return node<TypeDecl>(range, name, typeParameters(range, list(entries)), alias, type);
}

}  // namespace mgo::parse
