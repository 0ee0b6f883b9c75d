// Lets a debugger find the variables that are on the object stack or the heap.
//
//   #dbg_declare(ptr %x, "x")    =>    store volatile ptr %x, ptr %address
//                                      #dbg_declare(ptr %address, "x", DW_OP_deref)
//
// Their addresses are computed values, and are lost as soon as the registers are needed. So each gets
// a word in the machine frame that holds its address, and DWARF describes it as what that points to.
// No code reads the word, and it moves with the frame when the goroutine parks.
#include "codegen/passes/passes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// A breakpoint on a function goes on its first instruction that has a line. By then the parameters must be in place.
void extendPrologue(Function& function) {
  DebugLoc heading;
  for (Instruction& instruction : function.getEntryBlock()) {
    const DebugLoc& at = instruction.getDebugLoc();
    if (!at) continue;
    if (!heading) heading = at;
    if (at != heading || at.getLine() != function.getSubprogram()->getLine()) return;
    if (isSafepoint(instruction) && !isCallTo(&instruction, "mgo_alloc")) return;
    instruction.setDebugLoc({});
  }
}

}  // namespace

void prepareForDebugger(Function& function, bool optimized) {
  SmallVector<DbgVariableRecord*> declarations;
  for (Instruction& instruction : instructions(function)) {
    for (DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange())) {
      if (record.isDbgDeclare() && isa_and_nonnull<Instruction, Argument>(record.getAddress()))
        declarations.push_back(&record);
    }
  }
  if (!optimized) extendPrologue(function);

  DominatorTree dominators(function);
  DenseMap<DebugVariable, AllocaInst*> words;  // Unrolling a loop copies its declarations.
  for (DbgVariableRecord* record : declarations) {
    Value* address = record->getAddress();
    Instruction* place = record->getMarker()->MarkedInstr;
    if (auto* computed = dyn_cast<Instruction>(address); computed && !dominators.dominates(computed, place))
      place = &*computed->getInsertionPointAfterDef().value();
    AllocaInst*& word = words[DebugVariable(record)];
    if (!word) word = new AllocaInst(address->getType(), kGoAddressSpace, "address", function.getEntryBlock().begin());
    new StoreInst(address, word, /*isVolatile=*/true, place->getIterator());
    record->replaceVariableLocationOp(address, word);
    record->setExpression(DIExpression::prepend(record->getExpression(), DIExpression::DerefBefore));
  }
}

}  // namespace mgo::codegen
