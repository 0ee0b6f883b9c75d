// The bodies of the functions that stdlib/internal/abi/intrinsics.mg declares. All are inlined.
#include "codegen/lower/values/operations.h"
#include "llvm/ADT/StringSwitch.h"

namespace mgo::codegen {

namespace Intrinsic = llvm::Intrinsic;

struct RawConvention {
  llvm::FunctionType* type = nullptr;
  std::vector<Place> arguments;
  std::vector<Place> results;
};

// A signature that takes all the arguments that there can be, and returns all the results,
// fits any function: the callee ignores what it does not expect. With it comes the place of
// each scalar in an abi.Registers.
static RawConvention rawConvention(Builder& ir, llvm::Value* registers) {
  RawConvention raw;
  for (StringRef name : {"Ints", "Floats", "Rest"}) {
    Place bank = ir.field({registers, ir.unit.abiObject("Registers")->type}, name);
    const Type* type = ir.basic(name == "Floats" ? TypeKind::kFloat64 : TypeKind::kUintptr);
    int64_t returned = name == "Rest" ? abi::kMaxLeaves - abi::kResultRegisters : abi::kResultRegisters;
    for (int64_t i = 0; i < as<Array>(bank.type)->length; ++i) {
      Place place = ir.element(bank.address, type, ir.getInt64(i));
      raw.arguments.push_back(place);
      if (i < returned) raw.results.push_back(place);
    }
  }
  auto scalars = [&](ArrayRef<Place> places) {
    return llvm::map_to_vector(places, [&](const Place& place) { return ir.of(place.type).leaves[0].type; });
  };
  auto operands = scalars(raw.arguments);
  operands.insert(operands.begin(), ir.unit.pointerType);
  raw.type = llvm::FunctionType::get(llvm::StructType::get(ir.unit.context, scalars(raw.results)), operands, false);
  return raw;
}

static void lowerRawCall(Builder& ir) {
  RawConvention raw = rawConvention(ir, ir.arguments[2].scalar());
  llvm::SmallVector<llvm::Value*> operands{ir.arguments[1].scalar()};
  for (const Place& place : raw.arguments) operands.push_back(ir.load(place).scalar());
  // The callee is hidden from LLVM, which would take a call with another signature than its own to be undefined.
  llvm::Value* code = ir.CreateIntToPtr(opaque(ir, ir.arguments[0].scalar()), ir.getPtrTy());
  llvm::CallInst* call = ir.emitCall({raw.type, code}, operands);
  call->addParamAttr(0, llvm::Attribute::Nest);
  for (auto [i, place] : llvm::enumerate(raw.results)) ir.store(place, {place.type, {ir.CreateExtractValue(call, i)}});
  ir.finish({});
}

static void lowerRawEntry(Builder& ir) {
  const Type* registers = ir.unit.abiObject("Registers")->type;
  FunctionSpec spec{.symbol = "internal/abi.rawEntry", .signature = ir.unit.niladic, .closure = true};
  spec.wrapper = spec.noEscape = true;
  // Only the registers are parameters: reading slots that the caller did not fill could run off the end of the stack.
  llvm::FunctionType* widest = rawConvention(ir, ir.nil()).type;
  auto inRegisters = widest->params().drop_back(as<Array>(ir.field({ir.nil(), registers}, "Rest").type)->length);
  auto* entry = llvm::Function::Create(llvm::FunctionType::get(widest->getReturnType(), inRegisters, false),
                                       ir.unit.functions.sharedLinkage(), spec.symbol, ir.unit.module);
  entry->setCallingConv(llvm::CallingConv::Swift);
  entry->addParamAttr(0, llvm::Attribute::Nest);
  entry->setDoesNotThrow();
  {
    Builder inner(ir.unit, spec, entry);
    Place saved = inner.temporary(registers);
    RawConvention raw = rawConvention(inner, saved.address);
    for (auto [place, argument] : llvm::zip(raw.arguments, llvm::drop_begin(entry->args())))
      inner.store(place, {place.type, {&argument}});
    Place closure{entry->getArg(0), ir.unit.abiObject("RawClosure")->type};
    const Type* word = ir.basic(TypeKind::kUintptr);
    inner.countUpTo(inner.load(inner.field(closure, "StackWords")).scalar(), [&](llvm::Value* i) {
      inner.store(inner.element(inner.field(saved, "Rest").address, word, i),
                  {word, {target::stackArgument(inner, i)}});
    });
    Value handler = inner.load(inner.field(closure, "Handle"));
    Values operands{inner.pointer(closure.address), inner.pointer(saved.address)};
    makeCall(inner, {as<Signature>(handler.type), nullptr, handler.scalar(), operands});
    inner.finish(llvm::map_to_vector<2>(raw.results, [&](const Place& place) { return inner.load(place); }));
  }
  ir.finish({ir.integer(ir.CreatePtrToInt(entry, ir.getInt64Ty()))});
}

static llvm::Value* atomic(Builder& ir, StringRef operation, ArrayRef<llvm::Value*> x) {
  constexpr auto kOrder = llvm::AtomicOrdering::SequentiallyConsistent;
  const Representation& value = ir.of(dereference(ir, ir.arguments[0]).type);
  if (operation == "Load") {
    llvm::LoadInst* load = ir.CreateAlignedLoad(value.leaves[0].type, x[0], value.align);
    load->setAtomic(kOrder);
    return load;
  }
  if (value.pointers) return ir.callEntry(operation == "Swap" ? "mgo_swap_pointer" : "mgo_compare_and_swap_pointer", x);
  if (operation == "CompareAndSwap")
    return ir.CreateExtractValue(ir.CreateAtomicCmpXchg(x[0], x[1], x[2], value.align, kOrder, kOrder), 1);
  using llvm::AtomicRMWInst;
  auto op = llvm::StringSwitch<AtomicRMWInst::BinOp>(operation)
                .Case("Add", AtomicRMWInst::Add)
                .Case("And", AtomicRMWInst::And)
                .Case("Or", AtomicRMWInst::Or)
                .Default(AtomicRMWInst::Xchg);
  return ir.CreateAtomicRMW(op, x[0], x[1], value.align, kOrder);
}

void define(Builder& ir, const IntrinsicBody& body) {
  StringRef name = body.function->name;
  auto x = llvm::map_to_vector(ir.arguments, [](const Value& argument) { return argument.scalar(); });
  auto give = [&](ArrayRef<llvm::Value*> scalars) { ir.finish({{nullptr, {scalars.begin(), scalars.end()}}}); };
  auto perform = [&](llvm::Value*) { ir.finish({}); };
  llvm::Type* word = ir.getInt64Ty();

  auto unary = llvm::StringSwitch<Intrinsic::ID>(name)
                   .Case("Sqrt", Intrinsic::sqrt)
                   .Case("Floor", Intrinsic::floor)
                   .Case("Ceil", Intrinsic::ceil)
                   .Case("Trunc", Intrinsic::trunc)
                   .Case("RoundToEven", Intrinsic::roundeven)
                   .Case("Abs", Intrinsic::fabs)
                   .Case("ReverseBytes", Intrinsic::bswap)
                   .Default(Intrinsic::not_intrinsic);
  if (unary != Intrinsic::not_intrinsic) return give(ir.CreateUnaryIntrinsic(unary, x[0]));
  if (name == "OnesCount") return give(ir.CreateZExt(ir.CreateUnaryIntrinsic(Intrinsic::ctpop, x[0]), word));
  if (name == "LeadingZeros" || name == "TrailingZeros") {
    auto id = name == "LeadingZeros" ? Intrinsic::ctlz : Intrinsic::cttz;
    return give(ir.CreateZExt(ir.CreateBinaryIntrinsic(id, x[0], ir.getFalse()), word));
  }
  if (name == "BitCast") return give(ir.CreateBitCast(x[0], ir.function->getReturnType()));
  if (name == "Mul64") {
    llvm::Value* product =
        ir.CreateNUWMul(ir.CreateZExt(x[0], ir.getInt128Ty()), ir.CreateZExt(x[1], ir.getInt128Ty()));
    return give({ir.CreateTrunc(ir.CreateLShr(product, 64), word), ir.CreateTrunc(product, word)});
  }
  if (llvm::Value* result = target::intrinsic(ir, name, x))
    return result->getType()->isVoidTy() ? ir.finish({}) : give(result);
  // LLVM ignores an access's ordering when it infers what a function touches, and callers would then keep other values
  // in registers across the call. A fence would not do: the analysis of globals ignores that too.
  if (name == "StoreRelease" || name.starts_with("Atomic")) emitAssembly(ir, ir.getVoidTy(), "", "~{memory}", {});
  if (name == "StoreRelease") {
    ir.CreateAlignedStore(x[1], x[0], ir.of(ir.arguments[1].type).align)->setAtomic(llvm::AtomicOrdering::Release);
    return ir.finish({});
  }
  if (name == "MatchBytes" || name == "MatchBlock" || name == "HighBits") {
    unsigned count = name == "MatchBlock" ? 64 : 16;
    llvm::Value* bytes = ir.CreateAlignedLoad(llvm::FixedVectorType::get(ir.getInt8Ty(), count), x[0], llvm::Align(1));
    llvm::Value* lanes =
        name == "HighBits" ? ir.CreateIsNeg(bytes) : ir.CreateICmpEQ(bytes, ir.CreateVectorSplat(count, x[1]));
    return give(ir.CreateZExt(ir.CreateBitCast(lanes, ir.getIntNTy(count)), ir.function->getReturnType()));
  }

  if (name == "TypeFor") return give(descriptor(ir.unit, body.typeArgs[0]));
  if (name == "LayoutFor") return give(ir.unit.layout(body.typeArgs[0]));
  if (name == "SlotsFor") return give(mapSlots(ir.unit, ir.unit.types.mapOf(body.typeArgs[0], body.typeArgs[1])));
  if (name == "Types") {
    auto [start, count] = wordTable(ir, kTypesSection);
    return give({start, count, count});
  }

  if (name == "NoEscape") return give(ir.callEntry(kHideEscape, x));
  if (name == "CopyBytes") return perform(ir.CreateMemMove(x[0], {}, x[1], {}, x[2]));
  if (name == "CompareBytes") return give(ir.CreateSExt(ir.callEntry("memcmp", x), word));
  if (name == "Goroutine") return give(currentGoroutine(ir));
  if (name == "Prefetch") {
    return perform(ir.CreateIntrinsic(Intrinsic::prefetch, {ir.unit.pointerType},
                                      {x[0], ir.getInt32(0), ir.getInt32(3), ir.getInt32(1)}));
  }
  if (name == "KeepAlive") return perform(keepAlive(ir, x[0]));
  if (name == "CallRaw") return lowerRawCall(ir);
  if (name == "RawEntry") return lowerRawEntry(ir);
  if (!name.consume_front("Atomic")) llvm::reportFatalInternalError("there is no intrinsic abi." + name);
  give(atomic(ir, name, x));
}

}  // namespace mgo::codegen
