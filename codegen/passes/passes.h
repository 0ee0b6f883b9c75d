// mgo's own passes over LLVM IR. pipeline.cpp gives their order, and each one's file opens with an example.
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

// Before and during optimisation. Those that return a bool say whether they changed anything.

bool analyzeEscapes(llvm::Function& function);
void analyzeEscapes(llvm::Module& module);     // Callees first. It also sees through mutual recursion.
void bufferAppends(llvm::Function& function);  // This runs before inlining, so that cap is the same at -O0.
bool foldNilChecks(llvm::Function& function);
bool splitCopies(llvm::Function& function);
bool forwardCaptures(llvm::Function& function);
bool inlineRecursion(llvm::Function& function);
bool hoistBoundsChecks(llvm::Function& function, llvm::DominatorTree& dominators, llvm::LoopInfo& loops,
                       llvm::ScalarEvolution& evolution);

// After optimisation.

void bypassAdapters(llvm::Module& module);
void removeDeadCode(llvm::Function& function);
// With AVX, the vectoriser stores pointers under a mask. Each needs a store, and a barrier, of its own.
void splitMaskedStores(llvm::Function& function);
void bufferSmallAllocations(llvm::Function& function);
void keepBasesAlive(llvm::Function& function);
void threadDispatch(llvm::Function& function);
void tidyPointers(llvm::Function& function);
void spillLongLivedPointers(llvm::Function& function);
void planFrame(llvm::Function& function);
void spillExtraResults(llvm::Module& module);
void listRoots(llvm::Module& module);
void insertBarriers(llvm::Function& function);
void inlineAllocations(llvm::Function& function);
void recordLivePointers(llvm::Function& function);
void moveToObjectStack(llvm::Function& function);
void keepWordsWhole(llvm::Function& function);
void expandPlaceholders(llvm::Function& function);  // kPushDefer, kPopDefer and kHideEscape.
void prepareForDebugger(llvm::Function& function, bool optimized);

// These stop the compiler if a store lacks its barrier, a stack map a pointer, or a frame map a variable.
void verifyForCollector(const llvm::Function& function);
void verifyFrameMaps(const llvm::Function& function);
[[noreturn]] void failVerification(const llvm::Instruction& instruction, const llvm::Twine& fault);

// What several passes share.

// The pointer that this one was computed from, by any number of steps.
llvm::Value* stripSteps(llvm::Value* pointer);
bool mayLeaveObject(const llvm::GetElementPtrInst& step);
// The variables in memory. Those with pointers are known to frame maps by their numbers in this list.
llvm::SmallVector<llvm::AllocaInst*> variablesOf(llvm::Function& function, bool withPointers);
uint64_t sizeOf(const llvm::AllocaInst& variable);

// On the instruction that stands where the function's frame is to be pushed on the object stack.
constexpr llvm::StringLiteral kFrameMetadata = "mgo.frame";
// On a call: the variables that are live across it, as an array of abi::FrameMap::Range.
constexpr llvm::StringLiteral kLiveMetadata = "mgo.live";
// On a constant: it is an abi::FrameMap.
constexpr llvm::StringLiteral kFrameMapAttribute = "mgo-frame-map";
// On a store of a pointer: why it needs no write barrier.
constexpr llvm::StringLiteral kNoBarrierMetadata = "mgo.no_barrier";
void excuseFromBarrier(llvm::Instruction& store, llvm::StringRef reason);
// On a loop: it is the copy that keeps its bounds checks.
constexpr llvm::StringLiteral kCheckedCopy = "mgo.loop.checked";
// On a call of mgo_alloc: why escape analysis left it on the heap, and where that happens.
constexpr llvm::StringLiteral kEscapeMetadata = "mgo.escape";

}  // namespace mgo::codegen
