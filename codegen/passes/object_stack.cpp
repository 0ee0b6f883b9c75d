// Moves the variables that are still in memory to the goroutine's object stack.
//
// The machine stack is copied when a goroutine parks, so nothing may point into it. The object
// stack never moves. Each frame there starts with an abi::FrameMap, which this pass keeps up to
// date before calls, so that the collector scans only the variables that are live.
#include <map>

#include "codegen/passes/passes.h"
#include "codegen/passes/pointer_flow.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "runtime/abi/thread.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

using Ranges = std::vector<uint32_t>;  // Pairs of offset and size, as in abi::FrameMap::Range.

class Frame {
 public:
  Frame(Function& function, ArrayRef<AllocaInst*> variables) : function_(function), builder_(function.getContext()) {
    // Variables with pointers come first, so that one bound covers them all.
    for (bool pointers : {true, false}) {
      for (AllocaInst* variable : variables) {
        if (variable->hasMetadata(kScalarMetadata) == pointers) continue;
        // Chunks promise only word alignment, and no instruction that we allow needs more.
        auto size = static_cast<uint32_t>(
            alignTo(variable->getAllocationSize(function.getDataLayout()).value().getFixedValue(), kWordSize));
        slots_.push_back({variable, size_, size, pointers});
        findUses(slots_.back());
        size_ += size;
      }
      if (pointers) pointerBytes_ = size_;
    }
  }

  void build() {
    DominatorTree dominators(function_);
    BasicBlock* start = startOfUse(dominators);
    SmallVector<BasicBlock*> region;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function_)) {
      if (dominators.dominates(start, block)) region.push_back(block);
    }
    // Until the code that pushes the frame exists, this stands for its address.
    builder_.SetInsertPoint(start, start->getFirstInsertionPt());
    frame_ = cast<Instruction>(builder_.CreateFreeze(PoisonValue::get(goPointerType(function_.getContext()))));
    Ranges initial = updateMaps(region);
    popOnTheWayOut(region);
    for (const Slot& slot : slots_) replace(slot);
    push(initial);
  }

 private:
  struct Slot {
    AllocaInst* variable;
    uint32_t offset;
    uint32_t size;
    bool pointers;
  };

  // Marks the calls that a walk meets, one way or the other, before it meets `stop`.
  void markLive(const Slot& slot, SmallVector<Instruction*> work, bool forward, function_ref<bool(Instruction*)> stop) {
    DenseSet<Instruction*> seen;
    while (!work.empty()) {
      Instruction* at = work.pop_back_val();
      BasicBlock* block = at->getParent();
      for (; at && seen.insert(at).second && !stop(at); at = forward ? at->getNextNode() : at->getPrevNode()) {
        if (!isSafepoint(*at)) continue;
        if (forward) usedIn_.insert(block);
        if (!slot.pointers) continue;
        Ranges& ranges = live_[at];
        uint32_t end = ranges.empty() ? 0 : ranges.end()[-2] + ranges.back();
        if (end == slot.offset)
          ranges.back() += slot.size;
        else if (end < slot.offset)
          ranges.insert(ranges.end(), {slot.offset, slot.size});
      }
      if (at) continue;
      if (forward)
        append_range(work, map_range(successors(block), [](BasicBlock* next) { return &next->front(); }));
      else
        append_range(work, map_range(predecessors(block), [](BasicBlock* previous) { return &previous->back(); }));
    }
  }

  // A variable is live while anything that leads to it will be used, or while it hangs on the list of defers.
  // Once abi.NoEscape has hidden a pointer to it, its uses are unknown, and it is live to the end.
  void findUses(const Slot& slot) {
    PointerFlow flow(slot.variable, /*isObject=*/true);
    SmallVector<Instruction*> uses;
    for (Value* holder : make_first_range(flow.holders)) {
      for (Use& use : holder->uses()) {
        auto* user = cast<Instruction>(use.getUser());
        if (isa<LifetimeIntrinsic>(user) && holder != slot.variable) continue;
        if (auto* phi = dyn_cast<PHINode>(user)) uses.push_back(phi->getIncomingBlock(use)->getTerminator());
        uses.push_back(user);
      }
    }
    Instruction* entry = &function_.getEntryBlock().front();
    if (flow.leaks.heap) usedIn_.insert(entry->getParent());
    for (Instruction* use : uses) usedIn_.insert(use->getParent());
    auto never = [](Instruction*) { return false; };
    if (flow.leaks.heap) return markLive(slot, {entry}, true, never);
    auto hides = [](Instruction* use) {
      return isCallTo(use, kHideEscape) && !all_of(use->users(), IsaPred<PtrToIntInst>);
    };
    markLive(slot, to_vector(make_filter_range(uses, hides)), true, never);
    if (!slot.pointers) return;

    for (Instruction* push : make_filter_range(uses, [](Instruction* use) { return isCallTo(use, kPushDefer); }))
      markLive(slot, {push}, true,
               [&](Instruction* at) { return isCallTo(at, kPopDefer) && at->getOperand(0) == push->getOperand(0); });
    erase_if(uses, IsaPred<PHINode, LifetimeIntrinsic>);
    markLive(slot, uses, false, [&](Instruction* at) {
      auto* marker = dyn_cast<LifetimeIntrinsic>(at);
      return marker && marker->getIntrinsicID() == Intrinsic::lifetime_start &&
             marker->getArgOperand(0) == slot.variable;
    });
  }

  // A function that needs its frame only on a rare path pays for it only there.
  BasicBlock* startOfUse(DominatorTree& dominators) const {
    BasicBlock* start = nullptr;
    for (BasicBlock* block : usedIn_) start = start ? dominators.findNearestCommonDominator(start, block) : block;
    CycleInfo cycles;
    cycles.compute(function_);
    auto mergesVariables = [&](BasicBlock* block) { return !block->phis().empty() && usedIn_.contains(block); };
    while (cycles.getCycle(start) || mergesVariables(start)) start = dominators[start]->getIDom()->getBlock();
    return start;
  }

  Constant* mapFor(const Ranges& ranges) {
    Constant*& map = maps_[ranges];
    if (map) return map;
    auto header = std::bit_cast<std::array<uint32_t, 3>>(
        abi::FrameMap{size_, pointerBytes_, static_cast<uint32_t>(ranges.size() / 2)});
    Ranges all(header.begin(), header.end());
    append_range(all, ranges);
    Constant* words = ConstantDataArray::get(function_.getContext(), all);
    return map = new GlobalVariable(*function_.getParent(), words->getType(), true, GlobalValue::PrivateLinkage, words,
                                    "frame");
  }

  // Returns what is live during the first call, which the frame starts out with.
  Ranges updateMaps(ArrayRef<BasicBlock*> region) {
    std::optional<Ranges> initial;
    bool varies = false;
    for (BasicBlock* block : region) {
      for (Instruction& call : make_filter_range(*block, isSafepoint)) {
        if (!initial) initial = live_.lookup(&call);
        varies |= live_.lookup(&call) != *initial;
      }
    }
    if (!varies) return initial.value_or(Ranges());

    DenseMap<BasicBlock*, Constant*> atEnd;
    for (BasicBlock* block : region) {
      auto inherited = map_range(predecessors(block), [&](BasicBlock* previous) { return atEnd.lookup(previous); });
      Constant* current = block == region.front() ? mapFor(*initial)
                          : all_equal(inherited)  ? *inherited.begin()
                                                  : nullptr;
      for (Instruction& call : make_filter_range(*block, isSafepoint)) {
        Constant* wanted = mapFor(live_.lookup(&call));
        builder_.SetInsertPoint(&call);
        if (std::exchange(current, wanted) != wanted) builder_.CreateStore(wanted, frame_, /*isVolatile=*/true);
      }
      atEnd[block] = current;
    }
    return *initial;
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

  void replace(const Slot& slot) {
    for (User* user : make_early_inc_range(slot.variable->users())) {
      if (auto* marker = dyn_cast<LifetimeIntrinsic>(user)) marker->eraseFromParent();
    }
    builder_.SetInsertPoint(frame_->getNextNode());
    slot.variable->replaceAllUsesWith(offsetBy(builder_, frame_, slot.offset, slot.variable->getName()));
    slot.variable->eraseFromParent();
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

  void push(const Ranges& initial) {
    builder_.SetInsertPoint(frame_);
    Value* g = currentGoroutine(builder_);
    Value* frame = function_.hasOptSize() ? askRuntime("mgo_next_object_frame") : findRoom(g);
    builder_.CreateStore(mapFor(initial), frame, /*isVolatile=*/true);
    setTop(g, builder_.CreatePtrAdd(frame, builder_.getInt64(size_)));
    frame_->replaceAllUsesWith(frame);
    frame_->eraseFromParent();
  }

  Function& function_;
  IRBuilder<> builder_;
  SmallVector<Slot> slots_;
  uint32_t size_ = sizeof(abi::ObjectFrame);
  uint32_t pointerBytes_ = 0;
  SmallSetVector<BasicBlock*, 8> usedIn_;
  DenseMap<Instruction*, Ranges> live_;
  std::map<Ranges, Constant*> maps_;
  Instruction* frame_ = nullptr;
};

// LLVM raises the alignment of an alloca to suit its vector instructions, which a frame cannot honour.
void forgetAlignment(Instruction& instruction) {
  const Align word(kWordSize);
  if (auto* load = dyn_cast<LoadInst>(&instruction)) load->setAlignment(std::min(load->getAlign(), word));
  if (auto* store = dyn_cast<StoreInst>(&instruction)) store->setAlignment(std::min(store->getAlign(), word));
  if (auto* set = dyn_cast<MemIntrinsic>(&instruction))
    set->setDestAlignment(std::min(set->getDestAlign().valueOrOne(), word));
  if (auto* copy = dyn_cast<MemTransferInst>(&instruction))
    copy->setSourceAlignment(std::min(copy->getSourceAlign().valueOrOne(), word));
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
  SmallVector<AllocaInst*> variables;
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    forgetAlignment(instruction);
    if (auto* variable = dyn_cast<AllocaInst>(&instruction)) {
      if (variable->use_empty())
        variable->eraseFromParent();
      else
        variables.push_back(variable);
    }
  }
  if (!variables.empty()) Frame(function, variables).build();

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
