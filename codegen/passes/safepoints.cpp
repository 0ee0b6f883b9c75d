// Lists, on each call, the pointers that are live across it.
//
//   %element = getelementptr %array, %i          %element = getelementptr %array, %i
//   call void @f()                         =>    call void @f() [ "deopt"(ptr %array) ]
//   store i64 1, ptr %element                    store i64 1, ptr %element
//
// They go in the call's "deopt" bundle. LLVM lowers such a call as a statepoint, and reports the
// register or slot in which each operand spends the call. The heap never moves, so nothing has to
// be reloaded afterwards, and RewriteStatepointsForGC, which would arrange for that, is not needed.
//
// A pointer computed from another may lie outside its object, so it is the base that is listed.
#include "codegen/passes/passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

class Bases {
 public:
  explicit Bases(Function& function) {
    SmallVector<Instruction*> work;
    for (Instruction& instruction : instructions(function)) {
      auto* step = dyn_cast<GetElementPtrInst>(&instruction);
      if (step && isGoPointer(step->getType()) && mayLeaveObject(*step)) work.push_back(step);
    }
    while (!work.empty()) {
      Instruction* next = work.pop_back_val();
      if (!mayStray_.insert(next).second) continue;
      for (User* user : next->users()) {
        if (isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst>(user) && isGoPointer(user->getType()))
          work.push_back(cast<Instruction>(user));
      }
    }
  }

  // A merge of pointers that may have strayed gets a twin, which merges their bases.
  Value* of(Value* pointer) {
    pointer = stripSteps(pointer);
    if (!mayStray_.contains(pointer)) return pointer;
    if (auto known = twins_.find(pointer); known != twins_.end()) return known->second;
    // A frame map takes no account of what a merge will do with a variable, so that needs a pointer of its own.
    if (Value* only = soleOrigin(pointer); only && !isa<AllocaInst>(only)) return twins_[pointer] = only;

    Instruction* twin = cast<Instruction>(pointer)->clone();
    twin->insertBefore(cast<Instruction>(pointer)->getIterator());
    twin->setName(pointer->getName() + ".base");
    twins_[pointer] = twin;
    for (Use& operand : twin->operands()) {
      if (isGoPointer(operand->getType())) operand = of(operand);
    }
    return twin;
  }

 private:
  // The one value that a merge comes from whichever way it goes, if there is such a value.
  Value* soleOrigin(Value* merge) const {
    constexpr size_t kLookBack = 64;
    SmallSetVector<Value*, 8> seen;
    seen.insert(merge);
    Value* origin = nullptr;
    for (size_t i = 0; i < seen.size(); ++i) {
      Value* next = seen[i];
      if (mayStray_.contains(next) || isa<GetElementPtrInst, FreezeInst>(next)) {
        for (Value* operand : cast<User>(next)->operands()) {
          if (isGoPointer(operand->getType())) seen.insert(operand);
        }
      } else if (std::exchange(origin, next) || seen.size() > kLookBack) {
        return nullptr;
      }
    }
    return origin;
  }

  DenseSet<Value*> mayStray_;
  DenseMap<Value*, Value*> twins_;
};

class Liveness {
 public:
  explicit Liveness(Function& function) {
    for (Instruction& instruction : instructions(function)) {
      if (isSafepoint(instruction)) safepoints_[instruction.getParent()].push_back(cast<CallInst>(&instruction));
    }
  }

  // Walks back from a value's uses to its definition, and adds it to each call on the way.
  void add(Value* value, ArrayRef<Instruction*> uses) {
    auto* definition = dyn_cast<Instruction>(value);
    SmallDenseMap<BasicBlock*, Instruction*> lastUse;  // Null if it is live at the block's end.
    SmallVector<BasicBlock*> work;
    auto reach = [&](BasicBlock* block, Instruction* use) {
      auto [entry, fresh] = lastUse.try_emplace(block, use);
      if (entry->second && (!use || entry->second->comesBefore(use))) entry->second = use;
      if (fresh && (!definition || definition->getParent() != block)) work.push_back(block);
    };
    for (Instruction* use : uses) reach(use->getParent(), use);
    while (!work.empty()) {
      for (BasicBlock* predecessor : predecessors(work.pop_back_val())) reach(predecessor, nullptr);
    }

    for (auto [block, last] : lastUse) {
      auto found = safepoints_.find(block);
      if (found == safepoints_.end()) continue;
      ArrayRef<CallInst*> calls = found->second;
      bool defined = definition && definition->getParent() == block;
      const auto* call = partition_point(calls, [&](CallInst* c) { return defined && !definition->comesBefore(c); });
      for (; call != calls.end() && (!last || (*call)->comesBefore(last)); ++call) live[*call].push_back(value);
    }
  }

  DenseMap<CallInst*, SmallVector<Value*>> live;

 private:
  DenseMap<BasicBlock*, SmallVector<CallInst*>> safepoints_;
};

void addPointersIn(IRBuilderBase& builder, Value* value, SmallVectorImpl<Value*>& pointers) {
  Type* type = value->getType();
  if (isGoPointer(type)) {
    pointers.push_back(value);
  } else if (auto* vector = dyn_cast<FixedVectorType>(type)) {
    for (unsigned i = 0; i < vector->getNumElements(); ++i) pointers.push_back(builder.CreateExtractElement(value, i));
  } else {
    for (auto [i, field] : enumerate(type->subtypes())) {
      if (holdsGoPointers(field)) addPointersIn(builder, builder.CreateExtractValue(value, i), pointers);
    }
  }
}

}  // namespace

bool mayLeaveObject(const GetElementPtrInst& step) {
  return !(step.hasAllConstantIndices() && step.isInBounds() && step.hasNoUnsignedWrap());
}

Value* stripSteps(Value* pointer) {
  while (isa<GetElementPtrInst, FreezeInst>(pointer) && isGoPointer(pointer->getType()))
    pointer = cast<User>(pointer)->getOperand(0);
  return pointer;
}

void recordLivePointers(Function& function) {
  Bases bases(function);
  MapVector<Value*, SmallVector<Instruction*>> uses;
  auto collect = [&](Instruction& instruction) {
    for (Use& operand : instruction.operands()) {
      if (!holdsGoPointers(operand->getType())) continue;
      Value* base = bases.of(operand);
      auto* phi = dyn_cast<PHINode>(&instruction);
      if (!isa<Constant, AllocaInst>(base))
        uses[base].push_back(phi ? phi->getIncomingBlock(operand)->getTerminator() : &instruction);
    }
  };
  // A twin's operands are the bases of the original's, so it has no uses of its own to collect.
  SmallVector<Instruction*> all(make_pointer_range(instructions(function)));
  for (Instruction* instruction : all) collect(*instruction);

  Liveness liveness(function);
  for (auto& [value, users] : uses) liveness.add(value, users);
  for (Instruction* instruction : all) {
    if (!isSafepoint(*instruction)) continue;
    auto* call = cast<CallInst>(instruction);
    IRBuilder<> builder(call);
    SmallVector<Value*> pointers;
    for (Value* value : liveness.live.lookup(call)) addPointersIn(builder, value, pointers);
    liveness.live[call].assign(pointers);
  }
  // A call's result may be listed on other calls, so all are replaced before any is rewired.
  SmallVector<std::pair<CallInst*, CallInst*>> replacements;
  for (Instruction* instruction : all) {
    if (!isSafepoint(*instruction)) continue;
    auto* call = cast<CallInst>(instruction);
    CallInst* statepoint = CallInst::Create(call, OperandBundleDef("deopt", liveness.live[call]), call->getIterator());
    statepoint->setTailCallKind(CallInst::TCK_None);
    statepoint->removeFnAttr(Attribute::Memory);  // The collector may run in it, and reads this frame.
    statepoint->copyMetadata(*call);
    statepoint->takeName(call);
    replacements.emplace_back(call, statepoint);
  }
  for (auto [call, statepoint] : replacements) {
    call->replaceAllUsesWith(statepoint);
    call->eraseFromParent();
  }
}

}  // namespace mgo::codegen
