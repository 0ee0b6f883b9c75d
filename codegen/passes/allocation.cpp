// Allocates small objects of a known size inline, from the current P's run of free slots.
//
//   %node = call ptr @mgo_alloc(24, @layout)    =>    %slot, %exhausted = asm "take a slot from the run of @shape"
//                                                     %node = %exhausted ? @mgo_alloc_shape(@shape) : %slot
#include "codegen/ir/layout.h"
#include "codegen/passes/passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "runtime/abi/thread.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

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
  auto [object, exhausted] = target::takeSlot(builder, shape, size);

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
