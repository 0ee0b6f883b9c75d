// The built-in functions, apart from those on numbers and those of package unsafe.
#include "frontend/check/analyzer.h"

namespace mgo::check {

namespace {

constexpr size_t kAnyNumber = ~size_t{0};

struct Usage {
  size_t fewest;
  size_t most;
  int since = 0;  // The N of go1.N.
};

Usage usageOf(BuiltinId id) {
  switch (id) {
    case BuiltinId::kRecover:
      return {0, 0};
    case BuiltinId::kPrint:
    case BuiltinId::kPrintln:
      return {0, kAnyNumber};
    case BuiltinId::kAppend:
    case BuiltinId::kMake:
      return {1, kAnyNumber};
    case BuiltinId::kMin:
    case BuiltinId::kMax:
      return {1, kAnyNumber, 21};
    case BuiltinId::kClear:
      return {1, 1, 21};
    case BuiltinId::kSliceData:
    case BuiltinId::kStringData:
      return {1, 1, 20};
    case BuiltinId::kComplex:
    case BuiltinId::kCopy:
    case BuiltinId::kDelete:
      return {2, 2};
    case BuiltinId::kAdd:
    case BuiltinId::kSlice:
      return {2, 2, 17};
    case BuiltinId::kString:
      return {2, 2, 20};
    default:
      return {1, 1};
  }
}

// The element type that all the possible types share, or null.
const Type* sliceElement(const Type* type, const Type* elementOfString = nullptr) {
  const Type* common = nullptr;
  bool shared = allPossible(type, [&](const Type* possible) {
    const auto* slice = dyn_cast<Slice>(possible->underlying());
    const Type* element = slice ? slice->element : (isString(possible) ? elementOfString : nullptr);
    if (!common) common = element;
    return element && element == common;
  });
  return shared ? common : nullptr;
}

}  // namespace

bool canStandAlone(BuiltinId id) {
  return llvm::is_contained({BuiltinId::kClear, BuiltinId::kClose, BuiltinId::kCopy, BuiltinId::kDelete,
                             BuiltinId::kPanic, BuiltinId::kPrint, BuiltinId::kPrintln, BuiltinId::kRecover},
                            id);
}

bool Analyzer::checkBuiltinCount(const ast::CallExpr* call, const Builtin* builtin, size_t count) {
  Usage usage = usageOf(builtin->id);
  if (call->spread && builtin->id != BuiltinId::kAppend) return error(call, diag::kSpreadNotVariadic, call->callee);
  if (call->spread) usage = {2, 2};
  if (count < usage.fewest) return error(call, diag::kBuiltinArgumentCount, "not enough", call, usage.fewest, count);
  if (count > usage.most) return error(call, diag::kBuiltinArgumentCount, "too many", call, usage.most, count);
  return requireVersion(call->callee, usage.since, builtin->name);
}

Operand Analyzer::builtin(const ast::CallExpr* call, const Builtin* builtin) {
  BuiltinId id = builtin->id;
  unsigned effectsBefore = here_.effects;
  Operand result;
  if (id == BuiltinId::kMake || id == BuiltinId::kNew || id == BuiltinId::kOffsetof) {  // These take more than values.
    if (!checkBuiltinCount(call, builtin, call->args.size())) {
      evaluateAll(call->args);
      return {};
    }
    result = id == BuiltinId::kMake ? builtinMake(call)
                                    : (id == BuiltinId::kNew ? builtinNew(call) : unsafeOffsetof(call->args.front()));
  } else {
    Operands args = arguments(call->args);
    for (Operand& arg : args) arg = complete(arg);
    if (llvm::any_of(args, std::logical_not()) || !checkBuiltinCount(call, builtin, args.size())) return {};
    if (call->spread && args.size() != call->args.size()) return error(args[0], diag::kMultipleValues, args[0].expr);
    bool measures = id == BuiltinId::kLen || id == BuiltinId::kCap;
    result = measures ? builtinLength(builtin, args.front(), here_.effects != effectsBefore)
                      : applyBuiltin(call, builtin, args);
  }
  if (!result.isConstant()) ++here_.effects;
  return result;
}

Operand Analyzer::applyBuiltin(const ast::CallExpr* call, const Builtin* builtin, Operands& args) {
  Operand done(Mode::kNoValue, types_.tupleOf({}));
  switch (builtin->id) {
    case BuiltinId::kAppend:
      return builtinAppend(call, args);
    case BuiltinId::kClear:
      if (allPossible(args[0].type, [](const Type* type) { return isa<Map, Slice>(type->underlying()); })) return done;
      return error(args[0], diag::kCannotClear, args[0]);
    case BuiltinId::kClose:
      for (const Type* type : possibleTypes(args[0].type)) {
        const auto* channel = dyn_cast<Chan>(type->underlying());
        if (channel && channel->dir == ast::ChanDir::kReceive) {
          return error(args[0], diag::kWrongChannel, "close", "receive-only channel", args[0]);
        }
      }
      if (allPossible(args[0].type, [](const Type* type) { return isa<Chan>(type->underlying()); })) return done;
      return error(args[0], diag::kWrongChannel, "close", "non-channel", args[0]);
    case BuiltinId::kComplex:
      return builtinComplex(call, args[0], args[1]);
    case BuiltinId::kCopy:
      return builtinCopy(args);
    case BuiltinId::kDelete:
      return builtinDelete(args);
    case BuiltinId::kReal:
    case BuiltinId::kImag:
      return builtinPart(builtin, args[0]);
    case BuiltinId::kMin:
    case BuiltinId::kMax:
      return builtinMinMax(builtin, args);
    case BuiltinId::kPanic:
      assign(args[0], types_.any(), "argument to panic");
      return done;
    case BuiltinId::kPrint:
    case BuiltinId::kPrintln:
      return builtinPrint(call, args);
    case BuiltinId::kRecover:
      return {Mode::kValue, types_.any()};
    default:
      return unsafeBuiltin(call, builtin, args);
  }
}

Operand Analyzer::builtinAppend(const ast::CallExpr* call, Operands& args) {
  const Type* byte = basic(TypeKind::kUint8);
  const Type* element = sliceElement(args[0].type);
  if (!element) return error(args[0], diag::kAppendToNonSlice, args[0]);
  if (call->spread && element == byte && sliceElement(args[1].type, byte) == byte) {
    assign(args[1], nullptr, "argument to append");
  } else {
    const Type* each = call->spread ? types_.sliceOf(element) : element;
    for (Operand& arg : llvm::drop_begin(args)) assign(arg, each, "argument to append");
  }
  return {Mode::kValue, args[0].type};
}

Operand Analyzer::builtinCopy(Operands& args) {
  const Type* into = sliceElement(args[0].type);
  const Type* from = sliceElement(args[1].type, basic(TypeKind::kUint8));
  if (!into) return error(args[0], diag::kWrongArgument, args[0], "a slice");
  if (!from) return error(args[1], diag::kWrongArgument, args[1], "a slice or string");
  if (into != from) return error(args[0], diag::kCopyElementsDiffer, args[0], args[1], into, from);
  assign(args[1], nullptr, "argument to copy");
  return {Mode::kValue, basic(TypeKind::kInt)};
}

Operand Analyzer::builtinDelete(Operands& args) {
  const Type* key = nullptr;
  bool maps = allPossible(args[0].type, [&](const Type* type) {
    const auto* map = dyn_cast<Map>(type->underlying());
    if (map && !key) key = map->key;
    return map && map->key == key;
  });
  if (!maps) return error(args[0], diag::kWrongArgument, args[0], "a map");
  assign(args[1], key, "argument to delete");
  return {Mode::kNoValue, types_.tupleOf({})};
}

Operand Analyzer::builtinLength(const Builtin* builtin, Operand x, bool hasEffects) {
  bool len = builtin->id == BuiltinId::kLen;
  auto hasOne = [len](const Type* type) {
    return isa<Array, Slice, Chan>(arrayBehind(type)) || (len && (isString(type) || isa<Map>(type->underlying())));
  };
  if (!allPossible(x.type, hasOne)) return error(x, diag::kInvalidBuiltinArgument, x, builtin->name);
  const Type* result = basic(TypeKind::kInt);
  if (x.isConstant()) return {Mode::kConstant, result, Constant::ofInt(x.value.stringSize())};
  const auto* array = dyn_cast<Array>(arrayBehind(x.type));
  if (array && !hasEffects) return {Mode::kConstant, result, Constant::ofInt(array->length)};
  return {Mode::kValue, result};
}

Operand Analyzer::builtinMake(const ast::CallExpr* call) {
  const Type* type = valueType(call->args.front());
  Operands sizes;
  for (const ast::Expr* arg : call->args.drop_front()) sizes.push_back(integerArgument(value(arg), "index"));
  const Type* common = commonUnderlying(type);
  if (!common || !isa<Slice, Map, Chan>(common)) return error(call->args.front(), diag::kCannotMake, type);
  size_t fewest = isa<Slice>(common) ? 2 : 1;
  if (call->args.size() < fewest || call->args.size() > fewest + 1) {
    error(call, diag::kMakeArgumentCount, call, fewest, fewest + 1, call->args.size());
  } else if (sizes.size() == 2 && sizes[0].isConstant() && sizes[1].isConstant() &&
             Constant::compare(ast::Op::kGt, sizes[0].value, sizes[1].value)) {
    error(sizes[0], diag::kLengthAboveCapacity);
  }
  return {Mode::kValue, type};
}

Operand Analyzer::builtinNew(const ast::CallExpr* call) {
  Operand x = complete(evaluate(call->args.front()));
  if (x.mode == Mode::kType) {
    later([this, x] { checkNotConstraint(x.expr, x.type); });
  } else if (x = single(x); !assign(x, nullptr, "argument to new") || !requireVersion(x, 26, "new(expr)")) {
    return {};
  }
  return {Mode::kValue, types_.pointerTo(x.type)};
}

Operand Analyzer::builtinPrint(const ast::CallExpr* call, Operands& args) {
  for (Operand& arg : args) {
    if (assign(arg, nullptr, {"argument to built-in ", call->callee}) && isa<Struct, Array>(arg.type->underlying())) {
      error(arg, diag::kCannotPrint, arg);
    }
    if (isa<TypeParam>(arg.type)) here_.declaration->printed.push_back(arg.type);
  }
  return {Mode::kNoValue, types_.tupleOf({})};
}

}  // namespace mgo::check
