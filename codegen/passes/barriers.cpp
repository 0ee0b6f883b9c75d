// Gives a write barrier to every store of a pointer that might be to the heap or to a global.
//
//   store ptr %p, ptr %field       =>    call void asm "if (mgo_marking) mgo_write_barrier else store"(%field, %p)
//   store ptr %p, ptr %variable          store ptr %p, ptr %variable, !mgo.no_barrier !{"is to the stack"}
//
// The test of mgo_marking and the store are one restartable sequence. If they were separate
// instructions, a goroutine could be preempted between them and store without a barrier after
// marking had begun.
#include "codegen/passes/passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

bool isOnStack(Value* address) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(stripSteps(address), objects);
  return all_of(objects, IsaPred<AllocaInst>);
}

// The first store to a word of a new object overwrites nil, so no pointer is lost. Nor need the new
// pointer be shaded: a goroutine's stack is scanned before it runs, so all it holds will be marked.
void excuseFirstStores(CallInst& allocation) {
  constexpr unsigned kLookAhead = 2000;
  const DataLayout& data = allocation.getDataLayout();
  SmallDenseSet<uint64_t> written;
  SmallVector<BasicBlock::iterator> paths{std::next(allocation.getIterator())};
  for (unsigned seen = 0; !paths.empty();) {
    BasicBlock::iterator next = paths.pop_back_val();
    BasicBlock* block = next->getParent();
    for (Instruction& instruction : make_range(next, block->end())) {
      if (++seen > kLookAhead) return;
      for (Use& operand : instruction.operands()) {
        if (!isGoPointer(operand->getType()) || isa<GetElementPtrInst, LoadInst>(instruction)) continue;
        if (getUnderlyingObject(operand, 0) != &allocation) continue;
        // Once the address has gone anywhere else, others may have written through it.
        auto* store = dyn_cast<StoreInst>(&instruction);
        APInt offset(64, 0);
        if (!store || operand.getOperandNo() == 0 ||
            operand->stripAndAccumulateConstantOffsets(data, offset, true) != &allocation)
          return;
        if (!holdsGoPointers(store->getValueOperand()->getType())) continue;
        bool first = true;
        for (uint64_t at = 0; at < data.getTypeStoreSize(store->getValueOperand()->getType()); at += kWordSize)
          first &= written.insert(offset.getZExtValue() + at).second;
        if (first) excuseFromBarrier(*store, "initialises a new object");
      }
    }
    for (BasicBlock* successor : successors(block)) {
      if (successor->getSinglePredecessor() && successor->phis().empty() && !endsInPanic(successor))
        paths.push_back(successor->begin());
    }
  }
}

void storeWithBarriers(IRBuilderBase& builder, Value* value, Value* address) {
  Type* type = value->getType();
  if (auto* vector = dyn_cast<FixedVectorType>(type)) {
    for (unsigned i = 0; i < vector->getNumElements(); ++i)
      storeWithBarriers(builder, builder.CreateExtractElement(value, i), offsetBy(builder, address, i * kWordSize));
    return;
  }
  target::storeWithBarrier(builder, value, address);
}

}  // namespace

void excuseFromBarrier(Instruction& store, StringRef reason) {
  store.setMetadata(kNoBarrierMetadata, MDNode::get(store.getContext(), MDString::get(store.getContext(), reason)));
}

void splitMaskedStores(Function& function) {
  SmallVector<IntrinsicInst*> stores;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<IntrinsicInst>(&instruction);
    if (call && is_contained({Intrinsic::masked_store, Intrinsic::masked_scatter}, call->getIntrinsicID()) &&
        holdsGoPointers(call->getArgOperand(0)->getType()))
      stores.push_back(call);
  }
  for (IntrinsicInst* store : stores) {
    Value* values = store->getArgOperand(0);
    Value* to = store->getArgOperand(1);
    for (unsigned i = 0; i < cast<FixedVectorType>(values->getType())->getNumElements(); ++i) {
      IRBuilder<> builder(store);
      builder.SetInsertPoint(
          SplitBlockAndInsertIfThen(builder.CreateExtractElement(store->getArgOperand(2), i), store, false));
      Value* address =
          to->getType()->isVectorTy() ? builder.CreateExtractElement(to, i) : offsetBy(builder, to, i * kWordSize);
      builder.CreateStore(builder.CreateExtractElement(values, i), address);
    }
    store->eraseFromParent();
  }
}

void insertBarriers(Function& function) {
  for (Instruction& instruction : instructions(function)) {
    if (isCallTo(&instruction, "mgo_alloc")) excuseFirstStores(cast<CallInst>(instruction));
  }
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    IRBuilder<> builder(&instruction);
    bool moves = isCallTo(&instruction, "mgo_move");
    if ((moves || isCallTo(&instruction, "mgo_clear")) && isOnStack(instruction.getOperand(0))) {
      const Align word(kWordSize);
      Value* to = instruction.getOperand(0);
      if (moves)
        builder.CreateMemMove(to, word, instruction.getOperand(1), word, instruction.getOperand(2));
      else
        builder.CreateMemSet(to, builder.getInt8(0), instruction.getOperand(1), word);
      instruction.eraseFromParent();
      continue;
    }
    auto* store = dyn_cast<StoreInst>(&instruction);
    if (!store || !holdsGoPointers(store->getValueOperand()->getType()) || !isGoPointer(store->getPointerOperandType()))
      continue;
    if (store->hasMetadata(kTypeWordMetadata)) excuseFromBarrier(*store, "is an interface's type word");
    if (isOnStack(store->getPointerOperand())) excuseFromBarrier(*store, "is to the stack");
    if (store->hasMetadata(kNoBarrierMetadata)) continue;
    storeWithBarriers(builder, store->getValueOperand(), store->getPointerOperand());
    store->eraseFromParent();
  }
}

}  // namespace mgo::codegen
