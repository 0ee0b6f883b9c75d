// Fetches the memory for stores that leap through an array.
//
// The processor runs ahead to later loads while one waits for memory, but it makes stores in order,
// and its own prefetcher follows only short steps. A prefetch just before each store lets the waits overlap.
#include "codegen/passes/passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr uint64_t kLongStep = 256;  // Bytes.

bool leaps(const SCEV* address, const Loop& loop, ScalarEvolution& evolution) {
  const auto* series = dyn_cast<SCEVAddRecExpr>(address);
  if (!series || series->getLoop() != &loop) return false;
  const auto* step = dyn_cast<SCEVConstant>(series->getStepRecurrence(evolution));
  return !step || step->getAPInt().abs().uge(kLongStep);
}

bool makesCalls(const Loop& loop) {
  return any_of(loop.blocks(), [](const BasicBlock* block) { return any_of(*block, isSafepoint); });
}

}  // namespace

void prefetchStridedStores(LoopInfo& loops, ScalarEvolution& evolution) {
  for (Loop* loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || makesCalls(*loop)) continue;
    SmallPtrSet<const Value*, 8> fetched;
    for (BasicBlock* block : loop->blocks()) {
      for (Instruction& instruction : *block) {
        Value* address = getLoadStorePointerOperand(&instruction);
        if (!address || !fetched.insert(address->stripInBoundsConstantOffsets()).second || isa<LoadInst>(instruction) ||
            !leaps(evolution.getSCEV(address), *loop, evolution))
          continue;
        IRBuilder<> builder(&instruction);
        Value* forReading = builder.getInt32(0);  // Not every processor can fetch for writing.
        Value* intoEveryCache = builder.getInt32(3);
        Value* asData = builder.getInt32(1);
        builder.CreateIntrinsic(Intrinsic::prefetch, {address->getType()},
                                {address, forReading, intoEveryCache, asData});
      }
    }
  }
}

}  // namespace mgo::codegen
