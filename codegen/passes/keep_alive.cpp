// Keeps a pointer to each array that is being indexed.
//
//   loop:  load (%a + %i + %k)    =>    loop:  load (%a + %i + %k)
//   done:  ret                          done:  call void asm "", "r"(ptr %a)
//                                              ret
//
// LLVM may compute a[i+k] from a pointer outside the array, such as a+k, and forget a. If the
// goroutine were preempted then, nothing in its frame would point into the array. So the base of
// every access at a variable offset gets a use after the access, or after the loop around it.
#include "codegen/passes/passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// The object that an address was computed from, if that took a variable or backward step.
Value* indexedBase(Value* address) {
  bool indexed = false;
  while (auto* step = dyn_cast<GetElementPtrInst>(address)) {
    indexed |= !step->hasAllConstantIndices() || !step->hasNoUnsignedWrap();
    address = step->getPointerOperand();
  }
  // LLVM rewrites a pointer that steps through a loop as it does an index.
  indexed |= isa<PHINode>(address) && any_of(cast<PHINode>(address)->incoming_values(), IsaPred<GetElementPtrInst>);
  return indexed && isGoPointer(address->getType()) && !isa<Constant, AllocaInst>(address) ? address : nullptr;
}

Loop* outermostWhereInvariant(Loop* loop, Value* base) {
  Loop* outermost = nullptr;
  for (; loop && loop->isLoopInvariant(base); loop = loop->getParentLoop()) outermost = loop;
  return outermost;
}

// One use on the way out makes the base live throughout the loop.
Instruction* placeAfter(Loop& loop, DominatorTree& dominators, LoopInfo& loops) {
  SmallVector<Loop::Edge> exits;
  loop.getExitEdges(exits);
  for (auto [from, to] : exits) {
    if (endsInPanic(to) || !isa<BranchInst>(from->getTerminator())) continue;
    if (!dominators.dominates(loop.getHeader(), to)) to = SplitEdge(from, to, &dominators, &loops);
    return &*to->getFirstInsertionPt();
  }
  return &*loop.getHeader()->getFirstInsertionPt();
}

}  // namespace

void keepBasesAlive(Function& function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  MapVector<Loop*, SmallSetVector<Value*, 4>> afterLoops;
  for (BasicBlock& block : function) {
    // Other uses go as late as they can, where they get in the way of nothing: before a call, or last.
    SmallSetVector<Value*, 4> waiting;
    for (Instruction& instruction : block) {
      if (instruction.isTerminator() || isSafepoint(instruction) || waiting.size() > 4) {
        IRBuilder<> builder(&instruction);
        for (Value* base : waiting.takeVector()) keepAlive(builder, base);
      }
      if (!instruction.mayReadOrWriteMemory() || isSafepoint(instruction)) continue;
      for (Use& operand : drop_begin(instruction.operands(), isa<StoreInst>(instruction))) {
        Value* base = indexedBase(operand);
        if (!base) continue;
        if (Loop* loop = outermostWhereInvariant(loops.getLoopFor(&block), base))
          afterLoops[loop].insert(base);
        else
          waiting.insert(base);
      }
    }
  }
  for (auto& [loop, bases] : afterLoops) {
    IRBuilder<> builder(placeAfter(*loop, dominators, loops));
    for (Value* base : bases) keepAlive(builder, base);
  }
}

}  // namespace mgo::codegen
