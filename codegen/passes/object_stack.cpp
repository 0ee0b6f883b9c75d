// Moves the variables that are still in memory to the goroutine's object stack, as frame_plan.cpp has planned.
//
//   %pair = alloca [2 x ptr]                      %frame = g.objectTop, or a new chunk if there is no room
//   call void @llvm.donothing(), !mgo.frame       store ptr @frame.map, ptr %frame
//   call void @f(ptr %pair), !mgo.live      =>    g.objectTop = %frame + 24
//   call void @g()                                call void @f(ptr %frame + 8)
//   ret void                                      store ptr @frame.map.1, ptr %frame
//                                                 call void @g()
//                                                 g.objectTop = %frame
//                                                 ret void
//
// The machine stack is copied when a goroutine parks, so nothing may point into it. The object stack never moves.
// Each frame there starts with the address of an abi::FrameMap, which is changed before a call that needs another.
#include "codegen/passes/passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "runtime/abi/thread.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

class Frame {
 public:
  explicit Frame(Instruction& start) : function_(*start.getFunction()), builder_(&start) {
    // Until the code that pushes the frame exists, this stands for its address.
    frame_ = cast<Instruction>(builder_.CreateFreeze(PoisonValue::get(goPointerType(function_.getContext()))));
    start.eraseFromParent();
  }

  void build() {
    placeVariables();
    DominatorTree dominators(function_);
    SmallVector<BasicBlock*> region;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function_)) {
      if (dominators.dominates(frame_->getParent(), block)) region.push_back(block);
    }
    Constant* initial = updateMaps(region);
    markResumePoints();
    popOnTheWayOut(region);
    push(initial);
  }

 private:
  GlobalVariable* constant(Constant* value, const Twine& name) {
    return new GlobalVariable(*function_.getParent(), value->getType(), true, GlobalValue::PrivateLinkage, value, name);
  }

  void place(AllocaInst* variable) {
    for (User* user : make_early_inc_range(variable->users())) {
      if (auto* marker = dyn_cast<LifetimeIntrinsic>(user)) marker->eraseFromParent();
    }
    builder_.SetInsertPoint(frame_->getNextNode());
    variable->replaceAllUsesWith(offsetBy(builder_, frame_, size_, variable->getName()));
    size_ += alignTo(sizeOf(*variable), kWordSize);
    variable->eraseFromParent();
  }

  void placeVariables() {
    SmallVector<uint32_t> ends;
    for (AllocaInst* variable : variablesOf(function_, /*withPointers=*/true)) {
      place(variable);
      ends.push_back(size_);
    }
    for (AllocaInst* variable : variablesOf(function_, /*withPointers=*/false)) place(variable);
    auto header = std::bit_cast<std::array<uint32_t, 2>>(abi::FrameLayout{size_, static_cast<uint32_t>(ends.size())});
    ends.insert(ends.begin(), header.begin(), header.end());
    layout_ = constant(ConstantDataArray::get(function_.getContext(), ends), "frame.layout");
  }

  // The abi::FrameMap for what kLiveMetadata says, which is null if no variable is live.
  Constant* mapFor(const MDNode* live) {
    GlobalVariable*& map = maps_[live];
    if (map) return map;
    Constant* ranges = live ? mdconst::extract<Constant>(live->getOperand(0))
                            : ConstantDataArray::get(function_.getContext(), ArrayRef<uint32_t>());
    Constant* count = builder_.getInt64(ranges->getType()->getArrayNumElements() / 2);
    static_assert(sizeof(abi::FrameMap) == 2 * kWordSize);
    map = constant(ConstantStruct::getAnon({layout_, count, ranges}), "frame.map");
    map->setAlignment(Align(alignof(abi::FrameMap)));
    map->addAttribute(kFrameMapAttribute);
    return map;
  }

  // Returns the map of the first call, which the frame starts out with.
  Constant* updateMaps(ArrayRef<BasicBlock*> region) {
    SmallVector<MDNode*> live;
    for (BasicBlock* block : region) {
      for (Instruction& call : make_filter_range(*block, isSafepoint)) live.push_back(call.getMetadata(kLiveMetadata));
    }
    Constant* initial = mapFor(live.empty() ? nullptr : live.front());
    if (all_equal(live)) return initial;

    DenseMap<BasicBlock*, Constant*> atEnd;
    for (BasicBlock* block : region) {
      auto inherited = map_range(predecessors(block), [&](BasicBlock* previous) { return atEnd.lookup(previous); });
      Constant* current = block == region.front() ? initial : all_equal(inherited) ? *inherited.begin() : nullptr;
      for (Instruction& call : make_filter_range(*block, isSafepoint)) {
        Constant* wanted = mapFor(call.getMetadata(kLiveMetadata));
        builder_.SetInsertPoint(&call);
        if (std::exchange(current, wanted) != wanted) builder_.CreateStore(wanted, frame_, /*isVolatile=*/true);
      }
      atEnd[block] = current;
    }
    return initial;
  }

  // Only now is it known which function each has been inlined into, and where that one's frame ends.
  void markResumePoints() {
    for (Instruction& call : make_early_inc_range(instructions(function_))) {
      if (!isCallTo(&call, kMarkResume)) continue;
      builder_.SetInsertPoint(&call);
      auto set = [&](size_t offset, Value* address) {
        StoreInst* store = builder_.CreateStore(builder_.CreatePtrToInt(address, builder_.getInt64Ty()),
                                                offsetBy(builder_, call.getOperand(0), offset), /*isVolatile=*/true);
        store->addAnnotationMetadata(kMarkResume);  // For `mgo explain`.
      };
      set(offsetof(abi::ResumePoint, frame),
          builder_.CreateIntrinsic(builder_.getPtrTy(), Intrinsic::frameaddress, {builder_.getInt32(0)}));
      set(offsetof(abi::ResumePoint, objectTop), offsetBy(builder_, frame_, size_));
      call.eraseFromParent();
    }
  }

  Value* state(Value* g, size_t offset) { return offsetBy(builder_, g, offset); }

  void setTop(Value* g, Value* top) {
    // The collector finds frames by objectTop, so no access to a variable may cross this store.
    builder_.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
    StoreInst* store =
        builder_.CreateStore(top, state(g, offsetof(abi::GoroutineState, objectTop)), /*isVolatile=*/true);
    excuseFromBarrier(*store, "is to the goroutine");
    builder_.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  }

  void popOnTheWayOut(ArrayRef<BasicBlock*> region) {
    SmallPtrSet<BasicBlock*, 16> inside(from_range, region);
    for (BasicBlock* block : region) {
      Instruction* last = block->getTerminator();
      SmallVector<Instruction*> exits;
      if (isa<ReturnInst>(last)) exits.push_back(last);
      for (BasicBlock* next : SmallSetVector<BasicBlock*, 4>(from_range, successors(block))) {
        if (!inside.contains(next)) exits.push_back(SplitBlockPredecessors(next, block, ".pop")->getTerminator());
      }
      for (Instruction* exit : exits) {
        builder_.SetInsertPoint(exit);
        setTop(currentGoroutine(builder_), frame_);
      }
    }
  }

  Value* askRuntime(StringRef entry) {
    Value* address = builder_.CreateCall(entryPoint(*function_.getParent(), entry), {builder_.getInt64(size_)});
    return builder_.CreateIntToPtr(address, frame_->getType());
  }

  // The code is spelled out at abi::GoroutineState.
  Value* findRoom(Value* g) {
    Type* pointer = frame_->getType();
    auto read = [&](size_t offset, const char* name) {
      return builder_.CreateLoad(pointer, state(g, offset), /*isVolatile=*/true, name);
    };
    Value* top = read(offsetof(abi::GoroutineState, objectTop), "top");
    Value* below = builder_.CreateICmpULT(top, read(offsetof(abi::GoroutineState, objectLow), "low"));
    Value* end = builder_.CreatePtrAdd(top, builder_.getInt64(size_));
    Value* outside = builder_.CreateOr(
        below, builder_.CreateICmpUGT(end, read(offsetof(abi::GoroutineState, objectLimit), "limit")));

    BasicBlock* start = frame_->getParent();
    Instruction* slow = SplitBlockAndInsertIfThen(outside, frame_, false, rarelyTrue(function_.getContext()));
    builder_.SetInsertPoint(slow);
    Value* grown = askRuntime("mgo_grow_object_stack");

    builder_.SetInsertPoint(frame_);
    PHINode* frame = builder_.CreatePHI(pointer, 2, "frame");
    frame->addIncoming(top, start);
    frame->addIncoming(grown, slow->getParent());
    return frame;
  }

  void push(Constant* map) {
    builder_.SetInsertPoint(frame_);
    Value* g = currentGoroutine(builder_);
    Value* frame = function_.hasOptSize() ? askRuntime("mgo_next_object_frame") : findRoom(g);
    builder_.CreateStore(map, frame, /*isVolatile=*/true);
    setTop(g, builder_.CreatePtrAdd(frame, builder_.getInt64(size_)));
    frame_->replaceAllUsesWith(frame);
    frame_->eraseFromParent();
  }

  Function& function_;
  IRBuilder<> builder_;
  uint32_t size_ = sizeof(abi::ObjectFrame);
  Instruction* frame_;
  Constant* layout_ = nullptr;
  DenseMap<const MDNode*, GlobalVariable*> maps_;
};

// A frame is aligned only to a word. The data layout tells LLVM not to raise a variable's alignment, but one that it
// makes for a vector has the vector's.
void forgetAlignment(Instruction& instruction) {
  const Align word(kWordSize);
  if (auto* load = dyn_cast<LoadInst>(&instruction)) load->setAlignment(std::min(load->getAlign(), word));
  if (auto* store = dyn_cast<StoreInst>(&instruction)) store->setAlignment(std::min(store->getAlign(), word));
  auto* call = dyn_cast<CallInst>(&instruction);  // Copies and masked accesses have it as an attribute.
  for (unsigned i = 0; call && i < call->arg_size(); ++i) {
    if (call->getParamAlign(i).valueOrOne() > word)
      call->addParamAttr(i, Attribute::getWithAlignment(call->getContext(), word));
  }
}

// A record's first word links it to the next.
void expandDefer(Instruction& call) {
  IRBuilder<> builder(&call);
  Value* record = call.getOperand(0);
  Value* head = offsetBy(builder, currentGoroutine(builder), offsetof(abi::GoroutineState, defers));
  auto set = [&](Value* address, Value* value) {
    StoreInst* store = builder.CreateStore(value, address);
    excuseFromBarrier(*store, "is to the goroutine");
    store->addAnnotationMetadata(isCallTo(&call, kPushDefer) ? kPushDefer : kPopDefer);  // For `mgo explain`.
  };
  if (isCallTo(&call, kPushDefer)) {
    set(record, builder.CreateLoad(record->getType(), head));
    set(head, record);
  } else {
    set(head, builder.CreateLoad(record->getType(), record));
  }
}

}  // namespace

void moveToObjectStack(Function& function) {
  Instruction* start = nullptr;
  for (Instruction& instruction : instructions(function)) {
    forgetAlignment(instruction);
    if (instruction.hasMetadata(kFrameMetadata)) start = &instruction;
  }
  if (start) Frame(*start).build();
}

void expandPlaceholders(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (isCallTo(&instruction, kHideEscape))
      instruction.replaceAllUsesWith(instruction.getOperand(0));
    else if (isCallTo(&instruction, kPushDefer) || isCallTo(&instruction, kPopDefer))
      expandDefer(instruction);
    else
      continue;
    instruction.eraseFromParent();
  }
}

}  // namespace mgo::codegen
