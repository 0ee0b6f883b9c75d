// x86-64, with the System V ABI. The thread's state is behind the gs segment register.
#include "codegen/ir/target.h"

#include "codegen/ir/conventions.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"
#include "runtime/abi/tables.h"
#include "runtime/abi/thread.h"

namespace mgo::codegen::target {

using namespace llvm;

constexpr unsigned kSavedRegisters[abi::kSavedRegisterCount] = {15, 14, 13, 12, 3};  // r15 to r12, and rbx.

// Preemption does not save APX's sixteen extra registers, and its paired pushes would pad the saved registers.
// Without SSE4.1, which the runtime and the library need in any case, LLVM would round by calling C's floor.
constinit const Machine kMachine{.triple = "x86_64-unknown-linux-gnu",
                                 .defaultCpu = "x86-64-v2",
                                 .features = "+sse4.1,-egpr,-push2pop2,-ppx",
                                 .wideFeatures = "+avx2,-egpr,-push2pop2,-ppx",
                                 .floatRegister = "=x,0",
                                 .framePointer = 6,
                                 .stackPointer = 7,
                                 .savedRegisters = kSavedRegisters,
                                 .linkBytes = 8};

void initialize(function_ref<void(StringRef, StringRef)> setOption) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser();
  // Arguments are stored, not pushed, so that a slot is always the same distance from rsp.
  setOption("no-x86-call-frame-opt", "true");
  // LLVM would turn a select that waits for a load back into a branch, which in a search or a heap is a coin's toss.
  setOption("x86-cmov-converter", "false");
  setOption("align-all-functions", "5");  // 32 bytes, so that a small function lies in one line of the cache.
}

void addAttributes(Function& function, StringRef cpu) {
  if (cpu == kMachine.defaultCpu) function.addFnAttr("tune-cpu", "generic");
  // Otherwise LLVM takes the word at gs:0 to be the address of the segment itself.
  function.addFnAttr("indirect-tls-seg-refs");
}

Constant* threadField(LLVMContext& context, uint64_t offset) {
  constexpr unsigned kGs = 256;  // LLVM's address space for that segment.
  return ConstantExpr::getIntToPtr(ConstantInt::get(Type::getInt64Ty(context), offset), PointerType::get(context, kGs));
}

Value* floatToInteger(IRBuilderBase& builder, Value* value, Type* to, bool isUnsigned) {
  auto truncate = [&](Value* x, bool wide) {
    bool single = x->getType()->isFloatTy();
    auto id = single ? (wide ? Intrinsic::x86_sse_cvttss2si64 : Intrinsic::x86_sse_cvttss2si)
                     : (wide ? Intrinsic::x86_sse2_cvttsd2si64 : Intrinsic::x86_sse2_cvttsd2si);
    auto* vector = FixedVectorType::get(x->getType(), single ? 4 : 2);
    return builder.CreateIntrinsic(id, {}, {builder.CreateInsertElement(vector, x, uint64_t{0})});
  };
  if (!to->isIntegerTy(64) || !isUnsigned)
    return builder.CreateTrunc(truncate(value, to->isIntegerTy(64) || (to->isIntegerTy(32) && isUnsigned)), to);

  // The instructions give only signed results, so the upper half of the range is first shifted down.
  Value* half = ConstantFP::get(value->getType(), 0x1p63);
  Value* upper = builder.CreateOr(truncate(builder.CreateFSub(value, half), true), APInt::getSignedMinValue(64));
  return builder.CreateSelect(builder.CreateFCmpOLT(value, half), truncate(value, true), upper);
}

Value* intrinsic(IRBuilderBase& builder, StringRef name, ArrayRef<Value*> arguments) {
  auto instruction = [&](StringRef text, StringRef constraints) {
    return emitAssembly(builder, builder.getCurrentFunctionReturnType(), text, constraints, arguments);
  };
  if (name == "Div64") return instruction("divq $4", "={rax},={rdx},1,0,r,~{flags}");
  if (name == "FusedMultiplyAdd") return instruction("vfmadd231sd $2, $1, $0", "=x,x,x,0");
  return name == "Pause" ? builder.CreateIntrinsic(Intrinsic::x86_sse2_pause, {}) : nullptr;
}

// Going by the frame pointer puts no address of the stack in another register. The result is in rbx because the
// prologue must save that, which keeps LLVM from moving the prologue below this instruction.
Value* stackArgument(IRBuilderBase& builder, Value* index) {
  return emitAssembly(builder, builder.getInt64Ty(), "movq 16(%rbp,$1,8), $0", "={rbx},r", index);
}

// The slow path sits after the function's end, so the usual path takes no branch.
void storeWithBarrier(IRBuilderBase& builder, Value* pointer, Value* address) {
  static const std::string text = kRestartComment.str() + R"( write barrier
	cmpb $$0, mgo_marking(%rip)
	jne 1f
	movq $1, $0
2:
	.subsection 1
1:	leaq $0, %r11
	pushq $1
	callq mgo_write_barrier
	jmp 2b
	.subsection 0)";
  const char* constraints = isa<ConstantPointerNull>(pointer) ? "=*m,e,~{r11},~{flags}" : "=*m,r,~{r11},~{flags}";
  emitAssembly(builder, builder.getVoidTy(), text, constraints, {address, pointer})
      ->addParamAttr(0, Attribute::get(builder.getContext(), Attribute::ElementType, pointer->getType()));
}

// The run is this P's only while the goroutine stays on it, so the store that takes the slot comes last. $0 is the
// object, and $3 says that there was none.
std::pair<Value*, Value*> takeSlot(IRBuilderBase& builder, GlobalVariable* shape, uint64_t size) {
  std::string text = formatv(R"({0} allocation
	movq %gs:{1}, $1
	movq {2}+{3}($1), $0
	cmpq {2}+{4}($1), $0
	jae 1f
	leaq {5}($0), $2
	movq $2, {2}+{3}($1)
1:)",
                             kRestartComment, offsetof(abi::ThreadState, runBias), shape->getName(),
                             offsetof(abi::FreeRun, next), offsetof(abi::FreeRun, limit), size);
  Type* word = builder.getInt64Ty();
  Value* outputs = emitAssembly(builder, StructType::get(shape->getType(), word, word, builder.getInt8Ty()), text,
                                "=&r,=&r,=&r,={@ccae},~{flags}", {});
  return {
      builder.CreateExtractValue(outputs, 0),
      builder.CreateTrunc(builder.CreateExtractValue(outputs, 3), builder.getInt1Ty(), "exhausted", /*IsNUW=*/true)};
}

void checkForRace(IRBuilderBase& builder, StringRef routine, Value* address, Value* size) {
  std::string text = formatv(R"({0} race check
	cmpb $$0, mgo_race_watching(%rip)
	je 1f
	leaq $0, %r11
	{1}
	callq {2}
1:)",
                             kLocatedComment, size ? "movq $1, %r10" : "", routine);
  std::string constraints = size ? "*m,re,~{r10},~{r11},~{flags}" : "*m,~{r10},~{r11},~{flags}";
  for (int i = 0; i < 16; ++i) constraints += formatv(",~{{xmm{0}}", i);
  SmallVector<Value*> operands{address};
  if (size) operands.push_back(size);
  emitAssembly(builder, builder.getVoidTy(), text, constraints, operands)
      ->addParamAttr(0, Attribute::get(builder.getContext(), Attribute::ElementType, builder.getInt8Ty()));
}

void markNewFrame(IRBuilderBase& builder) {
  static const std::string text = kRestartComment.str() + R"( new frame
	cmpq %gs:mgo_race_mark, %rbp
	jbe 1f
	movq %rbp, %gs:mgo_race_mark
1:)";
  emitAssembly(builder, builder.getVoidTy(), text, "~{flags}", {});
}

}  // namespace mgo::codegen::target
