// The built-in functions, and those of package unsafe.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;

namespace {

constexpr uint64_t kMaxAllocation = uint64_t{1} << 48;  // As in Go: the size of the address space.

uint64_t mostElements(uint64_t size) { return size ? kMaxAllocation / size : std::numeric_limits<int64_t>::max(); }

}  // namespace

Values FunctionLowering::builtin(BuiltinId id, const ast::CallExpr* call) {
  if (id == BuiltinId::kSizeof) return {{typeOf(call), {builder.getInt64(of(typeOf(call->args[0])).size)}}};
  if (id == BuiltinId::kAlignof) return {{typeOf(call), {builder.getInt64(of(typeOf(call->args[0])).align.value())}}};
  if (id == BuiltinId::kOffsetof) {
    const auto* selector = cast<ast::SelectorExpr>(ast::unparen(call->args[0]));
    Member member = instance_.member(package_.checker, selector).value();
    member.path.push_back(member.index);
    const Type* type = as<Pointer>(typeOf(selector->base)) ? elementOf(typeOf(selector->base)) : typeOf(selector->base);
    uint64_t offset = 0;
    for (unsigned index : member.path) {
      offset += types_.offsetOf(as<Struct>(type), index);
      type = as<Struct>(type)->fields[index].type;
    }
    return {{typeOf(call), {builder.getInt64(offset)}}};
  }

  order_.startOperands(call);
  if (id == BuiltinId::kMake) return {make(call)};
  if (id != BuiltinId::kNew) return applyBuiltin(id, call, builtinOperands(id, call));
  Place place = allocate(elementOf(typeOf(call)));
  if (typed(call->args[0]).mode != check::Mode::kType) initialize(place, call->args[0]);
  return {{typeOf(call), {place.address}}};
}

Values FunctionLowering::builtinOperands(BuiltinId id, const ast::CallExpr* call) {
  if (call->args.size() == 1 && llvm::isa<Tuple>(typed(call->args[0]).type)) return evaluateTuple(call->args[0]);
  if (id == BuiltinId::kLen) return {evaluateBriefly(call->args[0])};
  return evaluateAll(call->args, call->args.size());
}

Values FunctionLowering::applyBuiltin(BuiltinId id, const ast::CallExpr* call, const Values& operands) {
  auto result = [&](llvm::ArrayRef<llvm::Value*> leaves) {
    return Values{{typeOf(call), {leaves.begin(), leaves.end()}}};
  };
  auto bytesIn = [&](const Value& slice, llvm::Value* count) {
    return builder.CreateNUWMul(count, builder.getInt64(of(elementOf(slice.type)).size));
  };
  switch (id) {
    case BuiltinId::kAppend:
      return {append(call, operands)};
    case BuiltinId::kCap:
    case BuiltinId::kLen:
      return result(lengthOf(operands[0], id == BuiltinId::kCap));
    case BuiltinId::kClear:
      if (as<Map>(operands[0].type)) return callMap("mapClear", operands[0], operands);
      clear(operands[0].data(), elementOf(operands[0].type), bytesIn(operands[0], operands[0].length()),
            /*fresh=*/false);
      return {};
    case BuiltinId::kClose:
      return callRuntime("chanClose", operands);
    case BuiltinId::kComplex:
      return result({operands[0].scalar(), operands[1].scalar()});
    case BuiltinId::kCopy: {
      llvm::Value* count =
          builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, operands[0].length(), operands[1].length());
      move(operands[0].data(), operands[1].data(), elementOf(operands[0].type), bytesIn(operands[0], count));
      return {integer(count)};
    }
    case BuiltinId::kDelete:
      return callMap("mapDelete", operands[0], {operands[0], convert(operands[1], as<Map>(operands[0].type)->key)});
    case BuiltinId::kImag:
      return result(operands[0].leaves[1]);
    case BuiltinId::kMax:
    case BuiltinId::kMin: {
      Value best = operands[0];
      for (const Value& next : llvm::drop_begin(operands)) best = extreme(id == BuiltinId::kMax, best, next);
      return result(best.leaves);
    }
    case BuiltinId::kPanic:
      callRuntime("gopanic", {convert(operands[0], types_.any())});
      builder.CreateUnreachable();
      enter(newBlock("unreachable"));
      return {};
    case BuiltinId::kPrint:
    case BuiltinId::kPrintln:
      print(operands, id == BuiltinId::kPrintln);
      return {};
    case BuiltinId::kRecover:
      return callRuntime("recoverValue", {});
    case BuiltinId::kAdd:
      return result(
          builder.CreatePtrAdd(operands[0].scalar(), convert(operands[1], package_.basic(TypeKind::kInt)).scalar()));
    case BuiltinId::kSlice:
    case BuiltinId::kString:
      return {unsafeSequence(typeOf(call), operands[0], convert(operands[1], package_.basic(TypeKind::kInt)))};
    case BuiltinId::kReal:
    case BuiltinId::kSliceData:
    case BuiltinId::kStringData:
      return result(operands[0].leaves[0]);
    case BuiltinId::kMake:
    case BuiltinId::kNew:
    case BuiltinId::kAlignof:
    case BuiltinId::kOffsetof:
    case BuiltinId::kSizeof:
      break;
  }
  llvm::reportFatalInternalError("a built-in function takes no values");
}

llvm::Value* FunctionLowering::lengthOf(const Value& value, bool capacity) {
  if (as<Map>(value.type)) return callRuntime("mapLen", {value})[0].scalar();
  if (as<Chan>(value.type)) return callRuntime(capacity ? "chanCap" : "chanLen", {value})[0].scalar();
  const auto* array = as<Array>(as<Pointer>(value.type) ? elementOf(value.type) : value.type);
  return array ? builder.getInt64(array->length) : capacity ? value.capacity() : value.length();
}

Value FunctionLowering::make(const ast::CallExpr* call) {
  Value made{typeOf(call), {}};
  Value length = call->args.size() > 1 ? evaluateIndex(call->args[1]) : integer(uint64_t{0});
  if (as<Map>(made.type)) return {made.type, callMap("mapMake", made, {length})[0].leaves};

  const Type* item = elementOf(made.type);
  Value size = integer(of(item).size);
  if (as<Chan>(made.type))
    return {made.type, callRuntime("chanMake", {size, pointer(package_.layout(item)), length})[0].leaves};

  llvm::Value* capacity = call->args.size() > 2 ? evaluateIndex(call->args[2]).scalar() : length.scalar();
  llvm::Value* absurd = builder.CreateICmpUGT(capacity, builder.getInt64(mostElements(of(item).size)));
  if (capacity != length.scalar()) absurd = builder.CreateOr(builder.CreateICmpUGT(length.scalar(), capacity), absurd);
  panicIf(absurd, "panicMakeSlice", {length, size});
  return {made.type, {allocateArray(item, capacity), length.scalar(), capacity}};
}

// If the result goes back where the slice came from, its home, then mostly only the length is stored.
Value FunctionLowering::append(const ast::CallExpr* call, const Values& operands, const Place* home) {
  const Type* type = typeOf(call);
  const Type* item = elementOf(type);
  Value old = convert(operands[0], type);
  Values added;
  for (const Value& operand : llvm::drop_begin(operands)) {
    if (!call->spread)
      added.push_back(operands.size() > 2 ? stable(convert(operand, item)) : convert(operand, item));
    else
      added.push_back(isString(operand.type) ? operand : convert(operand, type));
  }
  if (added.empty()) return old;

  llvm::Value* count = call->spread ? added[0].length() : builder.getInt64(added.size());
  llvm::Value* length = builder.CreateNUWAdd(old.length(), count, "len");
  auto grow = [&] {
    Values grown = callRuntime("growSlice", {pointer(old.data()), integer(old.length()), integer(old.capacity()),
                                             integer(length), integer(of(item).size), pointer(package_.layout(item))});
    const auto* variable = llvm::dyn_cast_or_null<Var>(objectOf(call->args[0]));
    if (!call->spread && variables_.contains(variable) && appendedTo_.insert(variable).second) {
      auto* growth = cast<llvm::CallInst>(cast<llvm::ExtractValueInst>(grown[0].scalar())->getAggregateOperand());
      growth->addFnAttr(llvm::Attribute::get(package_.context, kFirstAppendAttribute));
    }
    if (home) storeLeaf(*home, of(type).leaves.front(), grown[0].scalar());
    if (home) storeLeaf(*home, of(type).leaves.back(), grown[1].scalar());
    return Value{type, {grown[0].scalar(), grown[1].scalar()}};
  };
  Value room =
      choose(builder.CreateICmpUGT(length, old.capacity()), grow, {type, {old.data(), old.capacity()}}, /*rare=*/true);

  llvm::Value* end = element(room.data(), item, old.length()).address;
  if (call->spread) {
    move(end, added[0].data(), item, builder.CreateNUWMul(count, builder.getInt64(of(item).size)));
  } else {
    for (auto [i, value] : llvm::enumerate(added)) store({offsetBy(builder, end, i * of(item).size), item}, value);
  }
  if (home) storeLeaf(*home, of(type).leaves[1], length);
  return {type, {room.data(), length, room.capacity()}};
}

Value FunctionLowering::extreme(bool maximum, const Value& left, const Value& right) {
  namespace Intrinsic = llvm::Intrinsic;
  if (isString(left.type))
    return choose(compare(maximum ? ast::Op::kGt : ast::Op::kLt, right, left), [&] { return right; }, left);
  auto id = isFloat(left.type)      ? (maximum ? Intrinsic::maximum : Intrinsic::minimum)
            : isUnsigned(left.type) ? (maximum ? Intrinsic::umax : Intrinsic::umin)
                                    : (maximum ? Intrinsic::smax : Intrinsic::smin);
  return {left.type, {builder.CreateBinaryIntrinsic(id, left.scalar(), right.scalar())}};
}

Value FunctionLowering::unsafeSequence(const Type* type, const Value& data, const Value& length) {
  // The elements must end within the address space. Above nil, there is room for none.
  uint64_t size = isString(type) ? 1 : of(elementOf(type)).size;
  uint64_t most = std::min<uint64_t>(INT64_MAX, UINT64_MAX / std::max<uint64_t>(size, 1));
  llvm::Value* bytes = builder.CreateMul(length.scalar(), builder.getInt64(size));
  llvm::Value* dangling = builder.CreateAnd(builder.CreateIsNull(data.scalar()),
                                            builder.CreateICmpSGT(length.scalar(), builder.getInt64(0)));
  llvm::Value* room = builder.CreateNeg(builder.CreatePtrToAddr(data.scalar()));
  llvm::Value* absurd = builder.CreateICmpUGT(length.scalar(), builder.getInt64(most));
  panicIf(builder.CreateOr(absurd, size == 0 ? dangling : builder.CreateICmpUGT(bytes, room)), "panicUnsafeSlice",
          {boolean(builder.getInt1(isString(type))), boolean(dangling)});
  if (isString(type)) return {type, {data.scalar(), length.scalar()}};
  return {type, {data.scalar(), length.scalar(), length.scalar()}};
}

void FunctionLowering::print(const Values& operands, bool line) {
  callRuntime("printBegin", {});
  for (auto [i, value] : llvm::enumerate(operands)) {
    if (line && i > 0) callRuntime("printString", {string(" ")});
    const Type* type = value.type;
    auto widened = [&](TypeKind kind) { return convert(value, package_.basic(kind)); };
    Value bits = integer(of(type).size * CHAR_BIT);
    if (isBoolean(type))
      callRuntime("printBool", {value});
    else if (isUnsigned(type))
      callRuntime("printUint", {widened(TypeKind::kUint64)});
    else if (isInteger(type))
      callRuntime("printInt", {widened(TypeKind::kInt64)});
    else if (isFloat(type))
      callRuntime("printFloat", {widened(TypeKind::kFloat64), bits});
    else if (isComplex(type))
      callRuntime("printComplex", {widened(TypeKind::kComplex128), bits});
    else if (isString(type))
      callRuntime("printString", {value});
    else
      callRuntime(isInterface(type) ? "printInterface" : as<Slice>(type) ? "printSlice" : "printPointer", {value});
  }
  if (line) callRuntime("printString", {string("\n")});
  callRuntime("printEnd", {});
}

}  // namespace mgo::codegen
