// Memory that does not escape, but whose size is known only at run time, comes from the stack if it turns out small.
//
//   %array = call ptr @mgo_alloc(%size, @layout)    =>    %buffer = alloca [64 x i8]
//                                                         %array = %size <= 64 ? %buffer : @mgo_alloc(%size, @layout)
//
// The first append to a slice that does not escape is treated likewise.
#include "codegen/ir/layout.h"
#include "codegen/passes/escape.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/pointer_flow.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// Makes the call only if `fits` is false, and otherwise uses what `instead` builds.
void bypass(CallInst& call, Value* fits, function_ref<Value*(IRBuilderBase&)> instead) {
  Instruction* small = nullptr;
  Instruction* large = nullptr;
  SplitBlockAndInsertIfThenElse(fits, &call, &small, &large);
  IRBuilder<> builder(&call);
  PHINode* either = builder.CreatePHI(call.getType(), 2);
  call.replaceAllUsesWith(either);
  call.moveBefore(large->getIterator());
  builder.SetInsertPoint(small);
  either->addIncoming(instead(builder), small->getParent());
  either->addIncoming(&call, large->getParent());
}

// The buffer serves once in each call of the function, so it cannot be handed out while it is in use.
void bufferAppend(CallInst& growth) {
  constexpr uint64_t kBufferSize = 32;  // As in Go, since programs can see it through cap.
  enum Operand : uint8_t {
    kOld,
    kOldLength,
    kOldCapacity,
    kNewLength,
    kElementSize,
    kLayout
  };  // Of runtime.growSlice.
  uint64_t size = cast<ConstantInt>(growth.getArgOperand(kElementSize))->getZExtValue();
  if (size == 0 || size > kBufferSize) return;
  PointerFlow flow(&growth, /*isObject=*/true);
  flow.leakThroughHeap();
  if (flow.leaks.heap) return;

  IRBuilder<> builder(&growth.getFunction()->getEntryBlock().front());
  AllocaInst* unused = builder.CreateAlloca(builder.getInt1Ty(), nullptr, "buffer.unused");
  builder.SetInsertPointPastAllocas(growth.getFunction());
  builder.CreateStore(builder.getTrue(), unused);
  builder.SetInsertPoint(&growth);
  uint64_t capacity = kBufferSize / size;
  Value* fits = builder.CreateAnd(
      {builder.CreateLoad(builder.getInt1Ty(), unused), builder.CreateIsNull(growth.getArgOperand(kOldLength)),
       builder.CreateICmpULE(growth.getArgOperand(kNewLength), builder.getInt64(capacity))});
  bypass(growth, fits, [&](IRBuilderBase& small) {
    small.CreateStore(small.getFalse(), unused);
    BitVector pointers = pointerWords(growth.getArgOperand(kLayout), capacity * size).value();
    AllocaInst* buffer = makeVariable(growth, capacity * size, pointers, small);
    // Unlike other variables that start life in a loop, this one lasts beyond the iteration.
    cast<Instruction>(*find_if(buffer->users(), IsaPred<LifetimeIntrinsic>))->eraseFromParent();
    Value* array = small.CreateInsertValue(Constant::getNullValue(growth.getType()), buffer, 0);
    return small.CreateInsertValue(array, small.getInt64(capacity), 1);
  });
}

}  // namespace

void bufferAppends(Function& function) {
  SmallVector<CallInst*> growths;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallInst>(&instruction);
    if (call && call->hasFnAttr(kFirstAppendAttribute)) growths.push_back(call);
  }
  for (CallInst* growth : growths) bufferAppend(*growth);
}

void bufferSmallAllocations(Function& function) {
  constexpr uint64_t kBufferSize = 64;
  SmallVector<CallInst*> allocations = allocationsIn(function);
  erase_if(allocations, [](CallInst* allocation) {
    return isa<Constant>(allocation->getArgOperand(0)) || !pointersIn(*allocation, kBufferSize);
  });
  if (allocations.empty()) return;
  CycleInfo cycles;
  cycles.compute(function);
  erase_if(allocations, [&](CallInst* allocation) { return !staysInFrame(*allocation, cycles); });

  // Splitting a block costs as much as what follows in it, so the last goes first.
  for (CallInst* allocation : reverse(allocations)) {
    IRBuilder<> builder(allocation);
    bypass(*allocation, builder.CreateICmpULE(allocation->getArgOperand(0), builder.getInt64(kBufferSize)),
           [&](IRBuilderBase& small) {
             return makeVariable(*allocation, kBufferSize, pointersIn(*allocation, kBufferSize).value(), small);
           });
    noteEscape(*allocation, "has a size that is not constant (up to 64 bytes stay on the stack)", nullptr);
  }
}

}  // namespace mgo::codegen
