// Keeps the stack maps of a huge function from growing as the square of its size.
//
// A table of 5,000 entries that each make a call holds its first entry's pointer across 4,999 calls, and each of
// those would list it. When too many such pointers are live at once, the rest wait in variables:
//
//   %entry = call ptr @make()              %entry = call ptr @make()
//   ...many calls...                 =>    store ptr %entry, ptr %waiting
//   store ptr %entry, ptr %table           ...many calls...
//                                          %again = load ptr, ptr %waiting
//                                          store ptr %again, ptr %table
//
// A frame map names any number of neighbouring variables in one range.
#include <queue>

#include "codegen/passes/passes.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr unsigned kLongLife = 32;  // Calls.
constexpr size_t kMostLongLived = 48;

// A variable must point into its object, which a pointer that was computed or merged need not.
bool canWaitInVariable(const Instruction& instruction) {
  if (!isGoPointer(instruction.getType())) return false;
  if (const auto* step = dyn_cast<GetElementPtrInst>(&instruction))
    return !mayLeaveObject(*step) && isa<CallInst, LoadInst, ExtractValueInst>(step->getPointerOperand());
  return isa<CallInst, LoadInst, ExtractValueInst>(instruction);
}

void waitInVariable(Instruction& pointer, ArrayRef<Use*> distantUses) {
  IRBuilder<> builder(&pointer.getFunction()->getEntryBlock(), pointer.getFunction()->getEntryBlock().begin());
  AllocaInst* variable = builder.CreateAlloca(pointer.getType(), nullptr, "waiting");
  // The store comes as late as it can, since the first stores to an object need no barrier until it is stored itself.
  Instruction* place = pointer.getNextNode();
  while (!isSafepoint(*place) && !place->isTerminator()) place = place->getNextNode();
  builder.SetInsertPoint(place);
  builder.CreateStore(&pointer, variable);
  for (Use* use : distantUses) {
    builder.SetInsertPoint(cast<Instruction>(use->getUser()));
    *use = builder.CreateLoad(pointer.getType(), variable, pointer.getName());
  }
}

}  // namespace

void spillLongLivedPointers(Function& function) {
  // The calls between a definition and a use are counted as if the blocks ran once each, in order.
  SmallVector<Instruction*> candidates;
  DenseMap<const User*, unsigned> callsBefore;
  unsigned calls = 0;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    for (Instruction& instruction : *block) {
      callsBefore[&instruction] = calls;
      calls += isSafepoint(instruction) && !cast<CallInst>(instruction).doesNotReturn();
      if (canWaitInVariable(instruction)) candidates.push_back(&instruction);
    }
  }

  std::priority_queue<unsigned, std::vector<unsigned>, std::greater<>> deaths;  // Of those that stay in registers.
  for (Instruction* pointer : candidates) {
    unsigned birth = callsBefore[pointer];
    unsigned death = 0;
    SmallVector<Use*> distantUses;
    for (Use& use : pointer->uses()) {
      unsigned at = callsBefore.lookup(use.getUser());
      if (at < birth + kLongLife || isa<PHINode>(use.getUser())) continue;
      distantUses.push_back(&use);
      death = std::max(death, at);
    }
    if (distantUses.empty()) continue;
    while (!deaths.empty() && deaths.top() <= birth) deaths.pop();
    if (deaths.size() < kMostLongLived)
      deaths.push(death);
    else
      waitInVariable(*pointer, distantUses);
  }
}

}  // namespace mgo::codegen
