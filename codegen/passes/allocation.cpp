// Allocates small objects of a known size inline, from the current P's run of free slots.
//
//   %node = call ptr @mgo_alloc(24, @layout)    =>    %slot, %exhausted = asm "take a slot from the run of @shape"
//                                                     %node = %exhausted ? @mgo_alloc_shape(@shape) : %slot
#include "codegen/ir/layout.h"
#include "codegen/passes/passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "runtime/abi/thread.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// The run is this P's only while the goroutine stays on it, so the sequence is restartable, and
// the store that takes the slot comes last. $0 is the object, and $3 says that there was none.
std::string takeSlot(StringRef shape, uint64_t size) {
  return formatv(R"({0} allocation
	movq %gs:{1}, $1
	movq {2}+{3}($1), $0
	cmpq {2}+{4}($1), $0
	jae 1f
	leaq {5}($0), $2
	movq $2, {2}+{3}($1)
1:)",
                 kRestartComment, offsetof(abi::ThreadState, runBias), shape, offsetof(abi::FreeRun, next),
                 offsetof(abi::FreeRun, limit), size);
}

GlobalVariable* shapeFor(Module& module, uint64_t size, const BitVector& pointers) {
  abi::Shape shape{size, pointers.any() ? pointers.getData()[0] : 0};
  auto words = std::bit_cast<std::array<uint64_t, 2>>(shape);
  GlobalVariable* global = sharedConstant(module, "shape." + Twine(size) + "." + utohexstr(shape.pointerMask, true),
                                          ConstantDataArray::get(module.getContext(), words));
  // A section of its own, so that the linker can drop it.
  global->setSection("mgo_shapes");
  global->setComdat(module.getOrInsertComdat(global->getName()));
  return global;
}

void allocateInline(CallInst& allocation, GlobalVariable* shape, uint64_t size) {
  IRBuilder<> builder(&allocation);
  Type* word = builder.getInt64Ty();
  auto* type = FunctionType::get(StructType::get(allocation.getType(), word, word, builder.getInt8Ty()), false);
  Value* outputs =
      builder.CreateCall(InlineAsm::get(type, takeSlot(shape->getName(), size), "=&r,=&r,=&r,={@ccae},~{flags}", true));
  Value* object = builder.CreateExtractValue(outputs, 0);
  Value* exhausted =
      builder.CreateTrunc(builder.CreateExtractValue(outputs, 3), builder.getInt1Ty(), "exhausted", /*IsNUW=*/true);

  BasicBlock* start = allocation.getParent();
  Instruction* slow = SplitBlockAndInsertIfThen(exhausted, &allocation, false, rarelyTrue(builder.getContext()));
  builder.SetInsertPoint(slow);
  Value* refilled = builder.CreateCall(entryPoint(*allocation.getModule(), "mgo_alloc_shape"), {shape});
  cast<CallInst>(refilled)->copyMetadata(allocation);
  builder.SetInsertPoint(&allocation);
  PHINode* result = builder.CreatePHI(allocation.getType(), 2);
  result->addIncoming(object, start);
  result->addIncoming(refilled, slow->getParent());
  result->takeName(&allocation);
  allocation.replaceAllUsesWith(result);
  allocation.eraseFromParent();
}

}  // namespace

void inlineAllocations(Function& function) {
  SmallVector<CallInst*> allocations;
  for (Instruction& instruction : instructions(function)) {
    if (isCallTo(&instruction, "mgo_alloc")) allocations.push_back(cast<CallInst>(&instruction));
  }
  // Splitting a block costs as much as what follows in it, so the last goes first.
  for (CallInst* allocation : reverse(allocations)) {
    auto* bytes = dyn_cast<ConstantInt>(allocation->getArgOperand(0));
    if (!bytes || bytes->isZero() || bytes->getZExtValue() > abi::kMaxShapeSize) continue;
    std::optional<BitVector> pointers = pointerWords(allocation->getArgOperand(1), bytes->getZExtValue());
    if (!pointers) continue;
    uint64_t size = abi::shapeSize(bytes->getZExtValue());
    GlobalVariable* shape = shapeFor(*function.getParent(), size, *pointers);
    // Code that runs once, or just before a panic, is better short than fast.
    if (!function.hasOptSize() && !endsInPanic(allocation->getParent())) allocateInline(*allocation, shape, size);
  }
}

}  // namespace mgo::codegen
