// The built-in functions, and those of package unsafe.
#include "codegen/lower/values/operations.h"

namespace mgo::codegen {

static Value extreme(Builder& ir, bool maximum, const Value& left, const Value& right) {
  namespace Intrinsic = llvm::Intrinsic;
  if (isString(left.type))
    return ir.choose(compare(ir, maximum ? ast::Op::kGt : ast::Op::kLt, right, left), [&] { return right; }, left);
  auto id = isFloat(left.type)      ? (maximum ? Intrinsic::maximum : Intrinsic::minimum)
            : isUnsigned(left.type) ? (maximum ? Intrinsic::umax : Intrinsic::umin)
                                    : (maximum ? Intrinsic::smax : Intrinsic::smin);
  return {left.type, {ir.CreateBinaryIntrinsic(id, left.scalar(), right.scalar())}};
}

static Value unsafeSequence(Builder& ir, bool text, const Value& data, const Value& length) {
  // The elements must end within the address space, and a nil pointer may have none.
  uint64_t size = text ? 1 : ir.of(elementOf(data.type)).size;
  uint64_t most = std::min<uint64_t>(INT64_MAX, UINT64_MAX / std::max<uint64_t>(size, 1));
  llvm::Value* bytes = ir.CreateMul(length.scalar(), ir.getInt64(size));
  llvm::Value* dangling =
      ir.CreateAnd(ir.CreateIsNull(data.scalar()), ir.CreateICmpSGT(length.scalar(), ir.getInt64(0)));
  llvm::Value* room = ir.CreateNeg(ir.CreatePtrToAddr(data.scalar()));
  llvm::Value* absurd = ir.CreateICmpUGT(length.scalar(), ir.getInt64(most));
  panicIf(ir, ir.CreateOr(absurd, size == 0 ? dangling : ir.CreateICmpUGT(bytes, room)),
          runtime::panicUnsafeSlice(ir.boolean(text), ir.boolean(dangling)));
  if (text) return {nullptr, {data.scalar(), length.scalar()}};
  return {nullptr, {data.scalar(), length.scalar(), length.scalar()}};
}

static runtime::Call printerOf(Builder& ir, const Value& value) {
  const Type* type = value.type;
  auto widened = [&](TypeKind kind) { return convert(ir, value, ir.basic(kind)); };
  Value bits = ir.integer(ir.of(type).size * CHAR_BIT);
  if (isBoolean(type)) return runtime::printBool(value);
  if (isUnsigned(type)) return runtime::printUint(widened(TypeKind::kUint64));
  if (isInteger(type)) return runtime::printInt(widened(TypeKind::kInt64));
  if (isFloat(type)) return runtime::printFloat(widened(TypeKind::kFloat64), bits);
  if (isComplex(type)) return runtime::printComplex(widened(TypeKind::kComplex128), bits);
  if (isString(type)) return runtime::printString(value);
  if (isInterface(type)) return runtime::printInterface(ir.pointer(value.typeWord()), ir.pointer(value.dataWord()));
  if (!as<Slice>(type)) return runtime::printPointer(value);
  return runtime::printSlice(ir.pointer(value.data()), ir.integer(value.length()), ir.integer(value.capacity()));
}

static void printValues(Builder& ir, const Values& operands, bool line) {
  callRuntime(ir, runtime::printBegin());
  for (auto [i, value] : llvm::enumerate(operands)) {
    if (line && i > 0) callRuntime(ir, runtime::printString(ir.string(" ")));
    callRuntime(ir, printerOf(ir, value));
  }
  if (line) callRuntime(ir, runtime::printString(ir.string("\n")));
  callRuntime(ir, runtime::printEnd());
}

Values applyBuiltin(Builder& ir, BuiltinId id, const Values& operands) {
  Value first = operands.empty() ? Value{} : operands[0];
  auto result = [&](ArrayRef<llvm::Value*> leaves) { return Values{{nullptr, {leaves.begin(), leaves.end()}}}; };
  auto bytesIn = [&](llvm::Value* count) {
    return ir.CreateNUWMul(count, ir.getInt64(ir.of(elementOf(first.type)).size));
  };
  switch (id) {
    case BuiltinId::kCap:
    case BuiltinId::kLen:
      return result(lengthOf(ir, first, id == BuiltinId::kCap));
    case BuiltinId::kClear:
      if (as<Map>(first.type)) return callRuntime(ir, runtime::mapClear(first), first.type);
      ir.clear(first.data(), elementOf(first.type), bytesIn(first.length()),
               /*fresh=*/false);
      return {};
    case BuiltinId::kClose:
      return callRuntime(ir, runtime::chanClose(first));
    case BuiltinId::kComplex:
      return result({first.scalar(), operands[1].scalar()});
    case BuiltinId::kCopy: {
      llvm::Value* count = ir.CreateBinaryIntrinsic(llvm::Intrinsic::umin, first.length(), operands[1].length());
      ir.move(first.data(), operands[1].data(), elementOf(first.type), bytesIn(count));
      return {ir.integer(count)};
    }
    case BuiltinId::kDelete:
      return callRuntime(ir, runtime::mapDelete(first, convert(ir, operands[1], as<Map>(first.type)->key)), first.type);
    case BuiltinId::kImag:
      return result(first.leaves[1]);
    case BuiltinId::kMax:
    case BuiltinId::kMin:
      for (const Value& next : llvm::drop_begin(operands)) first = extreme(ir, id == BuiltinId::kMax, first, next);
      return {first};
    case BuiltinId::kPanic:
      callRuntime(ir, runtime::gopanic(convert(ir, first, ir.unit.types.any())));
      ir.CreateUnreachable();
      ir.enter(ir.newBlock("unreachable"));
      return {};
    case BuiltinId::kPrint:
    case BuiltinId::kPrintln:
      printValues(ir, operands, id == BuiltinId::kPrintln);
      return {};
    case BuiltinId::kRecover:
      return callRuntime(ir, runtime::recoverValue());
    case BuiltinId::kAdd:
      return result(ir.CreatePtrAdd(first.scalar(), convert(ir, operands[1], ir.basic(TypeKind::kInt)).scalar()));
    case BuiltinId::kSlice:
    case BuiltinId::kString:
      return {unsafeSequence(ir, id == BuiltinId::kString, first, convert(ir, operands[1], ir.basic(TypeKind::kInt)))};
    case BuiltinId::kReal:
    case BuiltinId::kSliceData:
    case BuiltinId::kStringData:
      return result(first.leaves[0]);
    case BuiltinId::kAppend:
    case BuiltinId::kMake:
    case BuiltinId::kNew:
    case BuiltinId::kAlignof:
    case BuiltinId::kOffsetof:
    case BuiltinId::kSizeof:
      break;
  }
  llvm::reportFatalInternalError("a built-in function needs more than its operands");
}

}  // namespace mgo::codegen
