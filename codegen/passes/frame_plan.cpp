// Works out where a function needs its frame on the object stack, and which of its variables are live at each call.
//
//   %pair = alloca [2 x ptr]             %pair = alloca [2 x ptr]
//   lifetime.start(%pair)                call void @llvm.donothing(), !mgo.frame
//   store ptr %p, ptr %pair              lifetime.start(%pair)
//   call void @f(ptr %pair)        =>    memset(%pair + 8, 0, 8)
//   %q = load ptr, ptr %pair             store ptr %p, ptr %pair
//   call void @g(ptr %pair)              call void @f(ptr %pair), !mgo.live !{variable 0}
//                                        %q = load ptr, ptr %pair
//                                        call void @g(ptr %pair)
//
// A variable is live at a call if this function will read it, or take its address, before overwriting it. Pointers to
// it do not count: the collector follows those itself (see runtime/stack/object_stack.h). So above, the pair lasts
// only as long as g has a use for its parameter.
//
// A new variable holds whatever was in that memory before, which would keep dead objects alive. So any part of it that
// is not written straight away is cleared.
#include "codegen/passes/passes.h"
#include "codegen/passes/pointer_flow.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// Finds the last block that comes before every use of a variable, so that a function that needs its frame only on a
// rare path pays for it only there. The frame lasts while control stays in the blocks that this one dominates.
class FrameExtent {
 public:
  explicit FrameExtent(Function& function) : entry_(&function.getEntryBlock()), dominators_(function) {}

  void cover(AllocaInst* variable) {
    if (start_ == entry_) return;
    PointerFlow flow(variable, /*isObject=*/true);
    if (flow.leaks.heap) return cover(entry_);
    for (Value* holder : make_first_range(flow.holders)) {
      for (Use& use : holder->uses()) {
        auto* user = cast<Instruction>(use.getUser());
        cover(user->getParent());
        if (auto* phi = dyn_cast<PHINode>(user)) cover(phi->getIncomingBlock(use));
        bool hides = isCallTo(user, kHideEscape) && !all_of(user->users(), IsaPred<PtrToIntInst>);
        if (hides || isCallTo(user, kPushDefer)) coverWhatFollows(*user);
      }
    }
  }

  BasicBlock* start() {
    CycleInfo cycles;
    cycles.compute(*entry_->getParent());
    // The phis of a block come before the code that would push the frame.
    while (cycles.getCycle(start_) || (!start_->phis().empty() && covered_.contains(start_)))
      start_ = dominators_[start_]->getIDom()->getBlock();
    return start_;
  }

 private:
  void cover(BasicBlock* block) {
    covered_.insert(block);
    if (!start_) start_ = block;
    while (!dominators_.dominates(start_, block)) start_ = dominators_[start_]->getIDom()->getBlock();
  }

  // A panic may use a defer record during any call until it is popped. A pointer that abi.NoEscape has hidden may be
  // used anywhere.
  void coverWhatFollows(Instruction& use) {
    bool deferred = isCallTo(&use, kPushDefer);
    auto pops = [&](Instruction& other) {
      return deferred && isCallTo(&other, kPopDefer) && other.getOperand(0) == use.getOperand(0);
    };
    SmallSetVector<BasicBlock*, 16> reached;
    reached.insert(use.getParent());
    for (size_t i = 0; i < reached.size() && start_ != entry_; ++i) {
      if (!deferred || any_of(*reached[i], isSafepoint)) cover(reached[i]);
      if (none_of(*reached[i], pops)) reached.insert_range(successors(reached[i]));
    }
  }

  BasicBlock* entry_;
  DominatorTree dominators_;
  SmallPtrSet<BasicBlock*, 16> covered_;
  BasicBlock* start_ = nullptr;
};

// If the instruction only writes through this operand, how many bytes it writes.
Value* bytesWritten(const Use& address) {
  auto* user = cast<Instruction>(address.getUser());
  if (auto* store = dyn_cast<StoreInst>(user)) {
    if (address.getOperandNo() != StoreInst::getPointerOperandIndex()) return nullptr;
    return ConstantInt::get(Type::getInt64Ty(user->getContext()),
                            user->getDataLayout().getTypeStoreSize(store->getValueOperand()->getType()));
  }
  if (address.getOperandNo() != 0) return nullptr;
  if (isa<MemIntrinsic>(user) || isCallTo(user, "mgo_move")) return user->getOperand(2);
  return isCallTo(user, "mgo_clear") ? user->getOperand(1) : nullptr;
}

class VariableLiveness {
 public:
  VariableLiveness(Function& function, ArrayRef<AllocaInst*> variables) : function_(function), variables_(variables) {
    for (auto [number, variable] : enumerate(variables)) numbers_[variable] = number;
    makesCalls_ = any_of(instructions(function), [](Instruction& instruction) {
      return isSafepoint(instruction) && !cast<CallInst>(instruction).doesNotReturn();
    });
  }

  void noteOnCalls() {
    for (BasicBlock& block : function_) listEvents(block);
    // A phi takes the address at the end of the block that control comes from.
    for (BasicBlock& block : function_) {
      for (PHINode& phi : block.phis()) {
        for (Use& operand : phi.operands()) {
          if (auto number = numberOf(operand)) events_[phi.getIncomingBlock(operand)].push_back({kRead, *number});
        }
      }
    }

    SmallVector<BasicBlock*> order(post_order(&function_));
    auto changes = [&](BasicBlock* block) {
      BitVector live = walkBack(block, [](Instruction*, const BitVector&) {});
      return std::exchange(liveAtStart_[block], live) != live;
    };
    while (count_if(order, changes) > 0) {
    }
    for (BasicBlock* block : order) walkBack(block, note);
  }

  // The record of a defer that is conditional is read at the end, and so is live even where it was never made.
  void clearThoseLiveAt(Instruction& frameStart) {
    for (unsigned number : liveAtStart_[frameStart.getParent()].set_bits()) {
      AllocaInst* variable = variables_[number];
      bool later = variable->getParent() == frameStart.getParent() && frameStart.comesBefore(variable);
      IRBuilder<> builder((later ? variable : &frameStart)->getNextNode());
      if (makesCalls_) builder.CreateMemSet(variable, builder.getInt8(0), sizeOf(*variable), Align(kWordSize));
    }
  }

 private:
  enum Kind : uint8_t { kRead, kOverwritten, kCall };
  struct Event {
    Kind kind;
    unsigned variable;
    Instruction* call = nullptr;
  };
  // A run of writes to one variable, with no call between them and no read.
  struct Filling {
    BitVector written;             // By byte.
    Instruction* birth = nullptr;  // The lifetime.start that the run began with, if any.
  };

  std::optional<unsigned> numberOf(Value* address) const {
    auto found = numbers_.find(stripSteps(address));
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
  }

  void listEvents(BasicBlock& block) {
    SmallVector<Event>& events = events_[&block];
    for (Instruction& instruction : block) {
      if (isa<PHINode>(instruction) || stripSteps(&instruction) != &instruction) continue;
      // A copy reads its source, which is a later operand, before it writes.
      for (Use& operand : reverse(instruction.operands())) {
        if (auto number = numberOf(operand)) access(*number, operand, events);
      }
      if (isSafepoint(instruction)) events.push_back({kCall, 0, &instruction});
      if (isSafepoint(instruction) || instruction.isTerminator()) {
        for (auto& [number, filling] : fillings_) clearTheRest(number, filling);
        fillings_.clear();
      }
    }
  }

  void access(unsigned number, Use& address, SmallVectorImpl<Event>& events) {
    Filling& filling = fillings_[number];
    filling.written.resize(sizeOf(*variables_[number]));
    if (auto* marker = dyn_cast<LifetimeIntrinsic>(address.getUser())) {
      if (marker->getIntrinsicID() == Intrinsic::lifetime_end) return;
      filling.written.reset();
      filling.birth = marker;
      return events.push_back({kOverwritten, number});
    }
    Value* bytes = bytesWritten(address);
    if (!bytes) {
      clearTheRest(number, filling);
      return events.push_back({kRead, number});
    }

    APInt offset(64, 0);
    Value* base = address->stripAndAccumulateConstantOffsets(function_.getDataLayout(), offset, true);
    auto* count = dyn_cast<ConstantInt>(bytes);
    uint64_t size = filling.written.size();
    if (base != variables_[number] || !count || offset.ugt(size) || count->getValue().ugt(size - offset.getZExtValue()))
      return;
    filling.written.set(offset.getZExtValue(), offset.getZExtValue() + count->getZExtValue());
    if (filling.written.all()) events.push_back({kOverwritten, number});
  }

  // Ends the run.
  void clearTheRest(unsigned number, Filling& filling) {
    if (filling.birth && makesCalls_ && !filling.written.all()) {
      uint64_t start = alignDown(filling.written.find_first_unset(), kWordSize);
      uint64_t end = alignTo(filling.written.find_last_unset() + 1, kWordSize);
      IRBuilder<> builder(filling.birth->getNextNode());
      builder.CreateMemSet(offsetBy(builder, variables_[number], start), builder.getInt8(0), end - start,
                           Align(kWordSize));
    }
    filling = {};
  }

  // Returns what is live at the start of the block.
  BitVector walkBack(BasicBlock* block, function_ref<void(Instruction*, const BitVector&)> atCall) {
    BitVector live(variables_.size());
    for (BasicBlock* next : successors(block)) live |= liveAtStart_[next];
    for (const Event& event : reverse(events_[block])) {
      if (event.kind == kCall)
        atCall(event.call, live);
      else
        live[event.variable] = event.kind == kRead;
    }
    return live;
  }

  static void note(Instruction* call, const BitVector& live) {
    constexpr size_t kMostRanges = 64;  // The last takes in all the rest, so that the maps grow only as the code does.
    SmallVector<uint32_t> ranges;
    for (int first = live.find_first(); first >= 0;) {
      int end = live.find_next_unset(first);
      if (end < 0 || ranges.size() == 2 * kMostRanges) end = live.find_last() + 1;
      ranges.append({static_cast<uint32_t>(first), static_cast<uint32_t>(end)});
      first = live.find_next(end - 1);
    }
    if (ranges.empty()) return;
    LLVMContext& context = call->getContext();
    call->setMetadata(kLiveMetadata,
                      MDNode::get(context, ConstantAsMetadata::get(ConstantDataArray::get(context, ranges))));
  }

  Function& function_;
  ArrayRef<AllocaInst*> variables_;
  DenseMap<const Value*, unsigned> numbers_;
  bool makesCalls_;
  SmallMapVector<unsigned, Filling, 4> fillings_;
  DenseMap<BasicBlock*, SmallVector<Event>> events_;
  DenseMap<BasicBlock*, BitVector> liveAtStart_;
};

}  // namespace

uint64_t sizeOf(const AllocaInst& variable) {
  return variable.getAllocationSize(variable.getDataLayout()).value().getFixedValue();
}

SmallVector<AllocaInst*> variablesOf(Function& function, bool withPointers) {
  SmallVector<AllocaInst*> variables;
  for (Instruction& instruction : instructions(function)) {
    auto* variable = dyn_cast<AllocaInst>(&instruction);
    if (variable && variable->hasMetadata(kScalarMetadata) != withPointers) variables.push_back(variable);
  }
  return variables;
}

void planFrame(Function& function) {
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (isa<AllocaInst>(instruction) && instruction.use_empty()) instruction.eraseFromParent();
  }
  SmallVector<AllocaInst*> scanned = variablesOf(function, /*withPointers=*/true);
  SmallVector<AllocaInst*> plain = variablesOf(function, /*withPointers=*/false);
  if (scanned.empty() && plain.empty()) return;

  FrameExtent extent(function);
  for (AllocaInst* variable : concat<AllocaInst*>(scanned, plain)) extent.cover(variable);
  BasicBlock* start = extent.start();
  Instruction* marker = IRBuilder<>(start, start->getFirstInsertionPt()).CreateIntrinsic(Intrinsic::donothing, {});
  marker->setMetadata(kFrameMetadata, MDNode::get(function.getContext(), {}));
  if (scanned.empty()) return;
  VariableLiveness liveness(function, scanned);
  liveness.noteOnCalls();
  liveness.clearThoseLiveAt(*marker);
}

}  // namespace mgo::codegen
