// mgo's own passes over LLVM IR. pipeline.cpp gives their order.
#pragma once

#include "codegen/ir/conventions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class DominatorTree;
class LoopInfo;
class ScalarEvolution;
}  // namespace llvm

namespace mgo::codegen {

// Before and during optimisation.

// Moves allocations that do not escape to the stack, and notes on the function what becomes of its
// parameters. Returns whether it moved any.
bool analyzeEscapes(llvm::Function& function);
void analyzeEscapes(llvm::Module& module);  // Callees first. It also sees through mutual recursion.
// A slice that does not escape starts out on the stack. This runs before inlining, so that cap is the same at -O0.
void bufferAppends(llvm::Function& function);
// Tells LLVM that variables are never at address nil, which it assumes only of address space 0.
bool foldNilChecks(llvm::Function& function);

bool splitCopies(llvm::Function& function);
bool forwardCaptures(llvm::Function& function);
bool inlineRecursion(llvm::Function& function);
bool hoistBoundsChecks(llvm::Function& function, llvm::DominatorTree& dominators, llvm::LoopInfo& loops,
                       llvm::ScalarEvolution& evolution);

void prefetchStridedStores(llvm::LoopInfo& loops, llvm::ScalarEvolution& evolution);

// After optimisation.

// With AVX, the vectoriser stores pointers under a mask. Each needs a store, and a barrier, of its own.
void splitMaskedStores(llvm::Function& function);
// An allocation that does not escape but whose size varies gets a variable to use when it is small.
void bufferSmallAllocations(llvm::Function& function);
void shortenRecurrences(llvm::Function& function);
void threadDispatch(llvm::Function& function);
void spillExtraResults(llvm::Module& module);
void listRoots(llvm::Module& module);
void insertBarriers(llvm::Function& function);
void inlineAllocations(llvm::Function& function);
void keepBasesAlive(llvm::Function& function);
void recordLivePointers(llvm::Function& function);
void moveToObjectStack(llvm::Function& function);
void keepWordsWhole(llvm::Function& function);
void prepareForDebugger(llvm::Function& function, bool optimized);

// Stops the compiler if a store lacks its barrier, or a stack map a pointer. It does not check the object stack's maps.
void verifyForCollector(const llvm::Function& function);

// Inline assembly with this comment is a sequence that preemption restarts; see abi::Restart.
constexpr llvm::StringLiteral kRestartComment = "# restartable";
// On a store of a pointer: why it needs no write barrier.
constexpr llvm::StringLiteral kNoBarrierMetadata = "mgo.no_barrier";
void excuseFromBarrier(llvm::Instruction& store, llvm::StringRef reason);
// On a loop: it is the copy that keeps its bounds checks.
constexpr llvm::StringLiteral kCheckedCopy = "mgo.loop.checked";
// On a call of mgo_alloc: why escape analysis left it on the heap, and where that happens.
constexpr llvm::StringLiteral kEscapeMetadata = "mgo.escape";

}  // namespace mgo::codegen
