// The bodies of the functions that stdlib/internal/abi/intrinsics.mg declares. All are inlined.
#include "codegen/lower/function.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "runtime/abi/values.h"

namespace mgo::codegen {

using namespace types;
namespace Intrinsic = llvm::Intrinsic;

void FunctionLowering::lowerIntrinsic(llvm::StringRef name, TypeList typeArgs) {
  auto x = llvm::map_to_vector(arguments, [](const Value& argument) { return argument.scalar(); });
  auto give = [&](llvm::ArrayRef<llvm::Value*> scalars) { finish({{nullptr, {scalars.begin(), scalars.end()}}}); };
  auto perform = [&](llvm::Value*) { finish({}); };
  llvm::Type* word = builder.getInt64Ty();

  auto unary = llvm::StringSwitch<Intrinsic::ID>(name)
                   .Case("Sqrt", Intrinsic::sqrt)
                   .Case("Floor", Intrinsic::floor)
                   .Case("Ceil", Intrinsic::ceil)
                   .Case("Trunc", Intrinsic::trunc)
                   .Case("RoundToEven", Intrinsic::roundeven)
                   .Case("Abs", Intrinsic::fabs)
                   .Case("ReverseBytes", Intrinsic::bswap)
                   .Case("ReverseBits", Intrinsic::bitreverse)
                   .Default(Intrinsic::not_intrinsic);
  if (unary != Intrinsic::not_intrinsic) return give(builder.CreateUnaryIntrinsic(unary, x[0]));
  if (name == "OnesCount") return give(builder.CreateZExt(builder.CreateUnaryIntrinsic(Intrinsic::ctpop, x[0]), word));
  if (name == "LeadingZeros" || name == "TrailingZeros") {
    auto id = name == "LeadingZeros" ? Intrinsic::ctlz : Intrinsic::cttz;
    return give(builder.CreateZExt(builder.CreateBinaryIntrinsic(id, x[0], builder.getFalse()), word));
  }
  if (name == "BitCast") return give(builder.CreateBitCast(x[0], function_->getReturnType()));
  if (name == "Mul64") {
    llvm::Value* product = builder.CreateNUWMul(builder.CreateZExt(x[0], builder.getInt128Ty()),
                                                builder.CreateZExt(x[1], builder.getInt128Ty()));
    return give({builder.CreateTrunc(builder.CreateLShr(product, 64), word), builder.CreateTrunc(product, word)});
  }
  auto instruction = [&](const char* text, const char* constraints) {
    builder.CreateRet(
        builder.CreateCall(llvm::InlineAsm::get(function_->getFunctionType(), text, constraints, true), x));
  };
  if (name == "Div64") return instruction("divq $4", "={rax},={rdx},1,0,r,~{flags}");
  if (name == "FusedMultiplyAdd") return instruction("vfmadd231sd $2, $1, $0", "=x,x,x,0");
  // LLVM ignores an access's ordering when it infers what a function touches, and callers would then keep other values
  // in registers across the call. A fence would not do: the analysis of globals ignores that too.
  if (name == "StoreRelease" || name.starts_with("Atomic"))
    builder.CreateCall(
        llvm::InlineAsm::get(llvm::FunctionType::get(builder.getVoidTy(), false), "", "~{memory}", true));
  if (name == "StoreRelease") {
    builder.CreateAlignedStore(x[1], x[0], of(arguments[1].type).align)->setAtomic(llvm::AtomicOrdering::Release);
    return finish({});
  }
  if (name == "MatchBytes" || name == "HighBits") {
    constexpr unsigned kLanes = 16;
    llvm::Value* bytes =
        builder.CreateAlignedLoad(llvm::FixedVectorType::get(builder.getInt8Ty(), kLanes), x[0], llvm::Align(1));
    llvm::Value* lanes = name == "HighBits" ? builder.CreateIsNeg(bytes)
                                            : builder.CreateICmpEQ(bytes, builder.CreateVectorSplat(kLanes, x[1]));
    return give(builder.CreateZExt(builder.CreateBitCast(lanes, builder.getIntNTy(kLanes)), builder.getInt32Ty()));
  }

  if (name == "TypeFor") return give(package_.descriptor(typeArgs[0]));
  if (name == "LayoutFor") return give(package_.layout(typeArgs[0]));
  if (name == "SlotsFor") return give(package_.mapSlots(types_.mapOf(typeArgs[0], typeArgs[1])));
  if (name == "Types") {
    auto [start, count] = wordTable(builder, kTypesSection);
    return give({start, count, count});
  }

  if (name == "NoEscape") return give(callEntry(kHideEscape, x));
  if (name == "CopyBytes") return perform(builder.CreateMemMove(x[0], {}, x[1], {}, x[2]));
  if (name == "CompareBytes") return give(builder.CreateSExt(callEntry("memcmp", x), word));
  if (name == "Goroutine") return give(currentGoroutine(builder));
  if (name == "Pause") return perform(builder.CreateIntrinsic(Intrinsic::x86_sse2_pause, {}));
  if (name == "Prefetch") {
    return perform(builder.CreateIntrinsic(Intrinsic::prefetch, {package_.pointerType},
                                           {x[0], builder.getInt32(0), builder.getInt32(3), builder.getInt32(1)}));
  }
  if (name == "KeepAlive") {
    keepAlive(builder, x[0]);
    return finish({});
  }
  if (name == "CallRaw") return lowerRawCall();
  if (name == "RawEntry") return lowerRawEntry();
  if (!name.consume_front("Atomic")) llvm::reportFatalInternalError("there is no intrinsic abi." + name);
  lowerAtomic(name);
}

void FunctionLowering::lowerAtomic(llvm::StringRef operation) {
  constexpr auto kOrder = llvm::AtomicOrdering::SequentiallyConsistent;
  auto x = llvm::map_to_vector(arguments, [](const Value& argument) { return argument.scalar(); });
  Place place = dereference(arguments[0]);
  const Representation& value = of(place.type);
  llvm::Value* result = nullptr;
  if (operation == "Load") {
    llvm::LoadInst* load = builder.CreateAlignedLoad(value.leaves[0].type, x[0], value.align);
    load->setAtomic(kOrder);
    result = load;
  } else if (value.pointers) {
    result = callEntry(operation == "Swap" ? "mgo_swap_pointer" : "mgo_compare_and_swap_pointer", x);
  } else if (operation == "CompareAndSwap") {
    result = builder.CreateExtractValue(builder.CreateAtomicCmpXchg(x[0], x[1], x[2], value.align, kOrder, kOrder), 1);
  } else {
    using llvm::AtomicRMWInst;
    auto op = llvm::StringSwitch<AtomicRMWInst::BinOp>(operation)
                  .Case("Add", AtomicRMWInst::Add)
                  .Case("And", AtomicRMWInst::And)
                  .Case("Or", AtomicRMWInst::Or)
                  .Default(AtomicRMWInst::Xchg);
    result = builder.CreateAtomicRMW(op, x[0], x[1], value.align, kOrder);
  }
  finish({{nullptr, {result}}});
}

// A signature that takes all the arguments that there can be, and returns all the results,
// fits any function: the callee ignores what it does not expect. With it comes the place of
// each scalar in an abi.Registers.
FunctionLowering::RawConvention FunctionLowering::rawConvention(llvm::Value* registers) {
  if (package_.abiConstant("MaxLeaves") != abi::kMaxLeaves ||
      package_.abiConstant("MaxArgumentLeaves") != abi::kMaxArgumentLeaves ||
      package_.abiConstant("ResultRegisters") != abi::kResultRegisters)
    llvm::reportFatalInternalError("package abi and runtime/abi/values.h disagree on the calling convention");
  RawConvention raw;
  for (llvm::StringRef name : {"Ints", "Floats", "Rest"}) {
    Place bank = field({registers, package_.abiObject("Registers")->type}, name);
    const Type* type = package_.basic(name == "Floats" ? TypeKind::kFloat64 : TypeKind::kUintptr);
    int64_t returned = name == "Rest" ? abi::kMaxLeaves - abi::kResultRegisters : abi::kResultRegisters;
    for (int64_t i = 0; i < as<Array>(bank.type)->length; ++i) {
      Place place = element(bank.address, type, builder.getInt64(i));
      raw.arguments.push_back(place);
      if (i < returned) raw.results.push_back(place);
    }
  }
  auto scalars = [&](llvm::ArrayRef<Place> places) {
    return llvm::map_to_vector(places, [&](const Place& place) { return of(place.type).leaves[0].type; });
  };
  auto operands = scalars(raw.arguments);
  operands.insert(operands.begin(), package_.pointerType);
  raw.type = llvm::FunctionType::get(llvm::StructType::get(package_.context, scalars(raw.results)), operands, false);
  return raw;
}

void FunctionLowering::lowerRawCall() {
  RawConvention raw = rawConvention(arguments[2].scalar());
  llvm::SmallVector<llvm::Value*> operands{arguments[1].scalar()};
  for (const Place& place : raw.arguments) operands.push_back(load(place).scalar());
  // Through an opaque copy, lest LLVM learn the callee and object to the signature.
  llvm::Value* code = builder.CreateIntToPtr(opaque(builder, arguments[0].scalar()), builder.getPtrTy());
  llvm::CallInst* call = emitCall({raw.type, code}, operands);
  call->addParamAttr(0, llvm::Attribute::Nest);
  for (auto [i, place] : llvm::enumerate(raw.results))
    store(place, {place.type, {builder.CreateExtractValue(call, i)}});
  finish({});
}

void FunctionLowering::lowerRawEntry() {
  const Type* registers = package_.abiObject("Registers")->type;
  FunctionSpec spec{.symbol = "internal/abi.rawEntry",
                    .signature = types_.signatureOf({}, {}, false),
                    .closure = true,
                    .wrapper = true};
  // Only the registers are parameters: reading slots that the caller did not fill could run off the end of the stack.
  llvm::FunctionType* widest = rawConvention(nil()).type;
  auto inRegisters = widest->params().drop_back(as<Array>(field({nil(), registers}, "Rest").type)->length);
  auto* entry = llvm::Function::Create(llvm::FunctionType::get(widest->getReturnType(), inRegisters, false),
                                       package_.sharedLinkage(), spec.symbol, package_.module);
  entry->setCallingConv(llvm::CallingConv::Swift);
  entry->addParamAttr(0, llvm::Attribute::Nest);
  entry->setDoesNotThrow();
  {
    FunctionLowering f(package_, instance_, spec, entry);
    Place saved = f.temporary(registers);
    RawConvention raw = f.rawConvention(saved.address);
    for (auto [place, argument] : llvm::zip(raw.arguments, llvm::drop_begin(entry->args())))
      f.store(place, {place.type, {&argument}});
    Place closure{entry->getArg(0), package_.abiObject("RawClosure")->type};
    const Type* word = package_.basic(TypeKind::kUintptr);
    // The frame pointer finds the rest with no address of the stack in another register. Using rbx, which the prologue
    // must save, keeps LLVM from moving the prologue below this.
    auto* read = llvm::InlineAsm::get(llvm::FunctionType::get(builder.getInt64Ty(), {builder.getInt64Ty()}, false),
                                      "movq 16(%rbp,$1,8), $0", "={rbx},r", true);
    f.countUpTo(f.load(f.field(closure, "StackWords")).scalar(), [&](llvm::Value* i) {
      f.store(f.element(f.field(saved, "Rest").address, word, i), {word, {f.builder.CreateCall(read, {i})}});
    });
    Value handler = f.load(f.field(closure, "Handle"));
    instance_.noEscape = true;
    f.emit({as<Signature>(handler.type),
            nullptr,
            handler.scalar(),
            {f.pointer(closure.address), f.pointer(saved.address)}});
    f.finish(llvm::map_to_vector<2>(raw.results, [&](const Place& place) { return f.load(place); }));
  }
  finish({integer(builder.CreatePtrToInt(entry, builder.getInt64Ty()))});
}

}  // namespace mgo::codegen
