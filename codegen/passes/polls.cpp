// Lets Ctrl-C stop an input at a prompt between two turns of a loop; see runtime/repl/interruption.cpp.
//
//   br i1 %more, label %body, label %done, !llvm.loop !polled    =>    br i1 %more, label %test, label %done
//                                                                    test:
//                                                                      if (internal/repl.polling) internal/repl.poll()
//                                                                      br label %body
//
// Lowering only marks the user's loops, and the polls are added after optimisation. So those loops are still unrolled
// and vectorised, and the ones that were inlined from the library get none.
#include "codegen/passes/polls.h"

#include "codegen/ir/conventions.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace mgo::codegen {

using namespace llvm;

static void pollBefore(Instruction* place, const DebugLoc& location) {
  Module& module = *place->getModule();
  IRBuilder<> ir(place);
  ir.SetCurrentDebugLocation(location);
  Value* flag = module.getOrInsertGlobal("internal/repl.polling", ir.getInt32Ty());
  Value* polling = ir.CreateIsNotNull(ir.CreateLoad(ir.getInt32Ty(), flag, /*isVolatile=*/true));
  ir.SetInsertPoint(
      SplitBlockAndInsertIfThen(polling, place, false, MDBuilder(ir.getContext()).createUnlikelyBranchWeights()));
  ir.SetCurrentDebugLocation(location);
  ir.CreateCall(module.getOrInsertFunction("internal/repl.poll", ir.getVoidTy()))->setCallingConv(CallingConv::Swift);
}

void addPolls(Module& module) {
  for (Function& function : module) {
    if (function.isDeclaration() || !function.getSubprogram()) continue;
    DominatorTree dominators(function);
    LoopInfo loops(dominators);
    auto isMarked = [](const BasicBlock* block) {
      return findOptionMDForLoopID(block->getTerminator()->getMetadata(LLVMContext::MD_loop), kPolledLoop) != nullptr;
    };
    SmallVector<std::pair<BasicBlock*, BasicBlock*>> edges;
    for (const Loop* loop : loops.getLoopsInPreorder()) {
      for (BasicBlock* latch : loop->blocks()) {
        if (loop->isLoopLatch(latch) && isMarked(latch)) edges.emplace_back(latch, loop->getHeader());
      }
    }
    DISubprogram* scope = function.getSubprogram();
    for (auto [latch, header] : edges) {
      BasicBlock* test = SplitBlockPredecessors(header, latch, ".poll");
      pollBefore(test->getTerminator(), DILocation::get(module.getContext(), scope->getLine(), 0, scope));
    }
  }
}

}  // namespace mgo::codegen
