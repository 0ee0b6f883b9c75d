// Where a function reads a closure that it made itself, replaces the load with the value that it stored.
//
//   store ptr @f.func1, ptr %closure           store ptr @f.func1, ptr %closure
//   call void @g(ptr %closure)           =>    call void @g(ptr %closure)
//   %code = load ptr, ptr %closure             call void @f.func1(ptr nest %closure)
//   call void %code(ptr nest %closure)
//
// A closure never changes once it is made, but LLVM supposes that any call may rewrite it. The direct call can be
// inlined, which uncovers the next closure in a chain of iterators.
#include "codegen/passes/passes.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

struct Word {
  SmallVector<StoreInst*, 1> stores;
  SmallVector<LoadInst*> loads;
};

void findAccesses(Value* address, uint64_t offset, SmallMapVector<uint64_t, Word, 4>& words) {
  for (User* user : address->users()) {
    APInt step(64, 0);
    if (auto* load = dyn_cast<LoadInst>(user)) words[offset].loads.push_back(load);
    if (auto* store = dyn_cast<StoreInst>(user); store && store->getPointerOperand() == address)
      words[offset].stores.push_back(store);
    if (auto* field = dyn_cast<GetElementPtrInst>(user);
        field && field->accumulateConstantOffset(field->getDataLayout(), step))
      findAccesses(field, offset + step.getZExtValue(), words);
  }
}

}  // namespace

bool forwardCaptures(Function& function) {
  SmallVector<Instruction*> closures;
  for (Instruction& instruction : instructions(function)) {
    if (!closureCode(&instruction).empty()) closures.push_back(&instruction);
  }
  if (closures.empty()) return false;
  DominatorTree dominators(function);
  bool changed = false;
  for (Instruction* closure : closures) {
    SmallMapVector<uint64_t, Word, 4> words;
    findAccesses(closure, 0, words);
    for (Word& word : make_second_range(words)) {
      // There are several stores if the code that makes the closure has been copied.
      if (word.stores.size() != 1) continue;
      StoreInst* store = word.stores[0];
      for (LoadInst* load : word.loads) {
        if (load->getType() != store->getValueOperand()->getType() || !dominators.dominates(store, load)) continue;
        load->replaceAllUsesWith(store->getValueOperand());
        load->eraseFromParent();
        changed = true;
      }
    }
  }
  return changed;
}

}  // namespace mgo::codegen
