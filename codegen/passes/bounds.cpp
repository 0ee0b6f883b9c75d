// Takes bounds checks out of inner loops.
//
//   for i = 0; i < n; i++ {              if k < len && k + n - 1 < len {
//     if i + k >= len { panic }    =>      for i = 0; i < n; i++ { load a[i + k] }
//     load a[i + k]                      } else {
//   }                                      the loop as it was
//                                        }
//
// A check of an index that moves by a fixed step passes in every iteration if it passes in the first
// and in the last. So those two are tested before the loop, and if both pass, a copy of the loop
// without checks runs, which LLVM can vectorise. Otherwise the original runs, and panics at the
// right moment or, having left early, does not.
#include "codegen/passes/passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr unsigned kLargestLoop = 160;  // Instructions. A larger loop gains too little for its copy.

// With indices and limits within this distance of zero, and steps below kLargestStep, nothing here overflows.
constexpr int64_t kRange = int64_t{1} << 40;
constexpr int64_t kLargestStep = 1 << 20;

// An exit from the loop that is not taken while `start + step * iteration  predicate  limit` holds.
struct Exit {
  BranchInst* branch;
  bool staysIfTrue;
  CmpInst::Predicate predicate;
  const SCEV* start;
  int64_t step;
  const SCEV* limit;
};

std::optional<Exit> describe(BasicBlock* block, const Loop& loop, ScalarEvolution& evolution, SCEVExpander& expander) {
  auto* branch = dyn_cast<BranchInst>(block->getTerminator());
  auto* test = branch ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  if (!test || !test->getOperand(0)->getType()->isIntegerTy(64)) return std::nullopt;
  bool stays = loop.contains(branch->getSuccessor(0));
  Exit exit{branch,
            stays,
            stays ? test->getPredicate() : test->getInversePredicate(),
            evolution.getSCEV(test->getOperand(0)),
            0,
            evolution.getSCEV(test->getOperand(1))};
  if (!evolution.isLoopInvariant(exit.limit, &loop)) {
    std::swap(exit.start, exit.limit);
    exit.predicate = CmpInst::getSwappedPredicate(exit.predicate);
  }
  if (const auto* index = dyn_cast<SCEVAddRecExpr>(exit.start); index && index->getLoop() == &loop) {
    const auto* step = dyn_cast<SCEVConstant>(index->getStepRecurrence(evolution));
    if (!step || step->getAPInt().abs().uge(kLargestStep)) return std::nullopt;
    exit.start = index->getStart();
    exit.step = step->getAPInt().getSExtValue();
  }
  for (const SCEV* part : {exit.start, exit.limit}) {
    if (!evolution.isLoopInvariant(part, &loop) ||
        !expander.isSafeToExpandAt(part, loop.getLoopPreheader()->getTerminator()))
      return std::nullopt;
  }
  if (exit.step != 0 && exit.predicate == CmpInst::ICMP_EQ) return std::nullopt;
  return exit;
}

bool countsTowardsLimit(const Exit& exit) {
  if (exit.predicate == CmpInst::ICMP_NE) return std::abs(exit.step) == 1;
  bool upwards = ICmpInst::isLT(exit.predicate) || ICmpInst::isLE(exit.predicate);
  // An unsigned index that counts down could wrap past its limit.
  return exit.step != 0 && upwards == (exit.step > 0) &&
         (upwards || CmpInst::isSigned(exit.predicate) || (exit.step == -1 && ICmpInst::isGT(exit.predicate)));
}

// Builds the test that stands before the loop.
class Guard {
 public:
  Guard(const Loop& loop, SCEVExpander& expander, const Exit& end)
      : builder_(loop.getLoopPreheader()->getTerminator()), expander_(expander) {
    Value* start = expand(end.start);
    Value* limit = expand(end.limit);
    for (Value* value : {start, limit}) requireInRange(value, end.predicate);
    Value* distance = end.step > 0 ? builder_.CreateSub(limit, start) : builder_.CreateSub(start, limit);
    if (end.predicate == CmpInst::ICMP_NE) require(builder_.CreateIsNotNeg(distance));
    int64_t stride = std::abs(end.step);
    distance = builder_.CreateAdd(distance, builder_.getInt64(stride - CmpInst::isFalseWhenEqual(end.predicate)));
    lastIteration_ = builder_.CreateUDiv(
        builder_.CreateBinaryIntrinsic(Intrinsic::smax, distance, builder_.getInt64(0)), builder_.getInt64(stride));
  }

  // The loop may end in its last iteration before it comes to the check.
  void cover(const Exit& check, bool afterTheEnd) {
    Value* first = expand(check.start);
    Value* limit = expand(check.limit);
    if (check.step == 0) return require(builder_.CreateICmp(check.predicate, first, limit));
    Value* steps = builder_.CreateSub(lastIteration_, builder_.getInt64(afterTheEnd));
    Value* last = builder_.CreateAdd(first, builder_.CreateMul(steps, builder_.getInt64(check.step)));
    auto predicate = check.predicate != CmpInst::ICMP_NE ? check.predicate
                     : check.step > 0                    ? CmpInst::ICMP_SLT
                                                         : CmpInst::ICMP_SGT;
    requireInRange(first, predicate);
    if (CmpInst::isUnsigned(predicate) && check.step < 0) require(builder_.CreateIsNotNeg(last));
    bool upperLimit = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
    require(builder_.CreateICmp(predicate, upperLimit == (check.step > 0) ? last : first, limit));
  }

  Value* passes() const { return passes_; }

 private:
  Value* expand(const SCEV* value) {
    return builder_.CreateFreeze(expander_.expandCodeFor(value, nullptr, builder_.GetInsertPoint()));
  }
  void require(Value* condition) { passes_ = passes_ ? builder_.CreateAnd(passes_, condition) : condition; }
  void requireInRange(Value* value, CmpInst::Predicate predicate) {
    Value* shifted = CmpInst::isUnsigned(predicate) ? value : builder_.CreateAdd(value, builder_.getInt64(kRange / 2));
    require(builder_.CreateICmpULT(shifted, builder_.getInt64(kRange)));
  }

  IRBuilder<> builder_;
  SCEVExpander& expander_;
  Value* lastIteration_ = nullptr;
  Value* passes_ = nullptr;
};

bool isWorthCopying(const Loop& loop) {
  unsigned size = 0;
  for (const BasicBlock* block : loop.blocks()) {
    if (any_of(*block, isSafepoint)) return false;
    size += block->size();
  }
  return loop.isInnermost() && size <= kLargestLoop && !getBooleanLoopAttribute(&loop, kCheckedCopy);
}

// Makes the loop run only if `passes`, and otherwise a copy of it as it is now.
void addFallback(Loop& loop, Value* passes, DominatorTree& dominators, LoopInfo& loops) {
  BasicBlock* test = loop.getLoopPreheader();
  BasicBlock* preheader = SplitBlock(test, test->getTerminator(), &dominators, &loops);
  ValueToValueMapTy map;
  SmallVector<BasicBlock*> blocks;
  Loop* copy = cloneLoopWithPreheader(preheader, test, &loop, map, ".checked", &loops, &dominators, blocks);
  remapInstructionsInBlocks(blocks, map);
  ReplaceInstWithInst(test->getTerminator(), BranchInst::Create(copy->getLoopPreheader(), preheader,
                                                                IRBuilder<>(test->getTerminator()).CreateNot(passes)));
  test->getTerminator()->setMetadata(LLVMContext::MD_prof, rarelyTrue(test->getContext()));

  SmallVector<BasicBlock*> exits;
  loop.getUniqueExitBlocks(exits);
  for (BasicBlock* exit : exits) {
    for (PHINode& phi : exit->phis()) {
      for (unsigned i = 0, count = phi.getNumIncomingValues(); i < count; ++i) {
        Value* copied = map.lookup(phi.getIncomingValue(i));
        phi.addIncoming(copied ? copied : phi.getIncomingValue(i), cast<BasicBlock>(map[phi.getIncomingBlock(i)]));
      }
    }
  }
  for (StringRef attribute : {StringRef(kCheckedCopy), StringRef("llvm.loop.disable_nonforced")})
    addStringMetadataToLoop(copy, attribute.data(), 1);
  dominators.recalculate(*test->getParent());
}

bool hoistChecks(Loop& loop, DominatorTree& dominators, LoopInfo& loops, ScalarEvolution& evolution) {
  if (!isWorthCopying(loop) || !loop.isLoopSimplifyForm()) return false;
  SCEVExpander expander(evolution, "guard");
  SmallVector<BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  std::optional<Exit> end;
  SmallVector<Exit> checks;
  for (BasicBlock* block : exiting) {
    std::optional<Exit> exit = describe(block, loop, evolution, expander);
    if (!exit) continue;
    if (endsInPanic(exit->branch->getSuccessor(exit->staysIfTrue)))
      checks.push_back(*exit);
    else if (countsTowardsLimit(*exit) && dominators.dominates(block, loop.getLoopLatch()))
      end = exit;
  }
  if (!end || checks.empty()) return false;

  Guard guard(loop, expander, *end);
  for (const Exit& check : checks)
    guard.cover(check, dominators.properlyDominates(end->branch->getParent(), check.branch->getParent()));
  formLCSSA(loop, dominators, &loops, &evolution);
  addFallback(loop, guard.passes(), dominators, loops);
  for (const Exit& check : checks)
    check.branch->setCondition(ConstantInt::getBool(loop.getHeader()->getContext(), check.staysIfTrue));
  evolution.forgetAllLoops();
  return true;
}

}  // namespace

bool hoistBoundsChecks(Function& function, DominatorTree& dominators, LoopInfo& loops, ScalarEvolution& evolution) {
  constexpr int kMostLoops = 50;  // Each costs time in proportion to the whole function.
  int hoisted = 0;
  for (Loop* loop : loops.getLoopsInPreorder()) {
    if (hoisted < kMostLoops && !function.hasOptSize()) hoisted += hoistChecks(*loop, dominators, loops, evolution);
  }
  return hoisted > 0;
}

}  // namespace mgo::codegen
