// The functions of package unsafe.
#include "frontend/check/analyzer.h"

namespace mgo::check {

// A size, alignment or offset in `type`. It is no constant if each instance may have its own.
Operand Analyzer::measured(const Type* type, int64_t bytes) {
  if (!types_.heldParams(type).empty()) return {Mode::kValue, basic(TypeKind::kUintptr)};
  return {Mode::kConstant, basic(TypeKind::kUintptr), Constant::ofInt(bytes)};
}

Operand Analyzer::unsafeBuiltin(const ast::CallExpr* call, const Builtin* builtin, Operands& args) {
  Operand& x = args.front();
  Purpose purpose("argument to ", call->callee);
  const Type* bytePointer = types_.pointerTo(basic(TypeKind::kUint8));
  switch (builtin->id) {
    case BuiltinId::kAdd:
      if (!assign(x, basic(TypeKind::kUnsafePointer), purpose) || !adoptOrReport(args[1], basic(TypeKind::kInt)))
        return {};
      if (!allPossible(args[1].type, isInteger)) return error(args[1], diag::kMustBeInteger, "length", args[1]);
      return {Mode::kValue, basic(TypeKind::kUnsafePointer)};
    case BuiltinId::kSlice: {
      const auto* pointer = commonAs<Pointer>(x.type);
      if (!pointer) return error(x, diag::kWrongArgument, x, "a pointer");
      integerArgument(args[1], "length");
      return {Mode::kValue, types_.sliceOf(pointer->element)};
    }
    case BuiltinId::kSliceData: {
      const auto* slice = commonAs<Slice>(x.type);
      if (!slice) return error(x, diag::kWrongArgument, x, "a slice");
      return {Mode::kValue, types_.pointerTo(slice->element)};
    }
    case BuiltinId::kString:
      assign(x, bytePointer, purpose);
      integerArgument(args[1], "length");
      return {Mode::kValue, basic(TypeKind::kString)};
    case BuiltinId::kStringData:
      assign(x, basic(TypeKind::kString), purpose);
      return {Mode::kValue, bytePointer};
    default:
      if (!assign(x, nullptr, purpose)) return {};
      return measured(x.type, builtin->id == BuiltinId::kSizeof ? types_.sizeOf(x.type) : types_.alignOf(x.type));
  }
}

Operand Analyzer::unsafeOffsetof(const ast::Expr* arg) {
  Operand x = value(arg);
  if (!x) return {};
  const auto* selector = dyn_cast<ast::SelectorExpr>(ast::unparen(arg));
  const Type* base = selector ? info_.types.lookup(selector->base).type : nullptr;
  std::optional<Member> field = base ? types_.lookup(base, selector->name->name, package()) : std::nullopt;
  if (!field || field->kind != Member::Kind::kField)
    return error(x, diag::kWrongArgument, x.expr, "a selector expression for a field");
  if (const auto* pointer = dyn_cast<Pointer>(base->underlying())) base = pointer->element;
  field->path.push_back(field->index);
  int64_t offset = 0;
  const Type* holder = base;
  for (unsigned step : field->path) {
    const auto* record = dyn_cast<Struct>(holder->underlying());
    if (!record) return error(x, diag::kOffsetThroughPointer, field->name, base);
    offset += types_.offsetOf(record, step);
    holder = record->fields[step].type;
  }
  return measured(base, offset);
}

}  // namespace mgo::check
