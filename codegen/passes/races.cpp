// Removes the race detector's checks that can find nothing, and expands the others.
//
//   call @mgo_race_write(%local, 8)
//   call @mgo_race_write(%shared, 8)    =>    asm "if mgo_race_watching: call mgo_race_write_3"(%shared)
//   call @mgo_race_read(%shared, 8)
//
// Lowering emits the checks, so they are those of the source: a load that LLVM speculates gets none, and a store that
// it deletes or moves keeps its own, with its line. To the optimiser a check touches no memory of the program's, so
// values stay in registers across it.
#include "codegen/passes/races.h"

#include "codegen/ir/conventions.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// The name of the entry point without its prefix, or empty if the instruction is no check.
StringRef kindOfCheck(const Instruction& instruction) {
  constexpr StringLiteral kKinds[] = {"read", "write", "read_range", "write_range", "atomic_read", "atomic_write"};
  const auto* call = dyn_cast<CallInst>(&instruction);
  StringRef name = call && call->getCalledFunction() ? call->getCalledFunction()->getName() : "";
  return name.consume_front("mgo_race_") && is_contained(kKinds, name) ? name : "";
}

// To release is to call the detector, which as far as LLVM knows may write anything.
bool mayRelease(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call && isModSet(call->getMemoryEffects().getModRef(IRMemLocation::Other));
}

struct Checked {
  const Value* base;
  int64_t offset;
  bool written;
};
using CheckedList = SmallVector<Checked, 0>;

bool covers(const CheckedList& list, const Checked& access) {
  return any_of(list, [&](const Checked& known) {
    return known.base == access.base && known.offset == access.offset && (known.written || !access.written);
  });
}

// `checked` lists the accesses since the last release, at the start of the block and then at its end.
void dropRepeatsIn(BasicBlock& block, CheckedList& checked) {
  constexpr size_t kMostRemembered = 32;
  for (Instruction& instruction : make_early_inc_range(block)) {
    if (mayRelease(instruction)) checked.clear();
    StringRef kind = kindOfCheck(instruction);
    if (kind != "read" && kind != "write") continue;
    Checked access{nullptr, 0, kind == "write"};
    access.base = GetPointerBaseWithConstantOffset(instruction.getOperand(0), access.offset, block.getDataLayout());
    if (covers(checked, access)) {
      instruction.eraseFromParent();
      continue;
    }
    if (checked.size() == kMostRemembered) checked.erase(checked.begin());
    checked.push_back(access);
  }
}

}  // namespace

bool dropUnsharedChecks(Function& function) {
  bool changed = false;
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (kindOfCheck(instruction).empty()) continue;
    const Value* object = getUnderlyingObject(instruction.getOperand(0));
    const auto* global = dyn_cast<GlobalVariable>(object);
    if (!isa<AllocaInst>(object) && !(global && global->isConstant())) continue;
    instruction.eraseFromParent();
    changed = true;
  }
  return changed;
}

void dropRepeatedChecks(Function& function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  DenseMap<const BasicBlock*, CheckedList> atEnd;
  for (BasicBlock* block : ReversePostOrderTraversal(&function)) {
    // What was checked before a loop that releases nothing still holds when the loop comes round.
    const Loop* loop = loops.isLoopHeader(block) ? loops.getLoopFor(block) : nullptr;
    bool quiet = loop && none_of(loop->blocks(), [](const BasicBlock* part) { return any_of(*part, mayRelease); });
    std::optional<CheckedList> checked;
    for (const BasicBlock* predecessor : predecessors(block)) {
      if (quiet && loop->contains(predecessor)) continue;
      const CheckedList& other = atEnd[predecessor];
      if (!checked) checked = other;
      erase_if(*checked, [&](const Checked& access) { return !covers(other, access); });
    }
    dropRepeatsIn(*block, atEnd[block] = checked.value_or(CheckedList()));
  }
}

void expandChecks(Function& function) {
  bool mayBeReported = false;
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    StringRef kind = kindOfCheck(instruction);
    mayBeReported |= !kind.empty() || isSafepoint(instruction);
    if (kind.empty()) continue;
    IRBuilder<> builder(&instruction);
    std::string routine = "mgo_race_" + kind.str();
    Value* size = instruction.getOperand(1);
    if (kind == "read" || kind == "write")
      routine += "_" + std::to_string(Log2_64(cast<ConstantInt>(size)->getLimitedValue(kWordSize)));
    target::checkForRace(builder, routine, instruction.getOperand(0), kind.ends_with("range") ? size : nullptr);
    instruction.eraseFromParent();
  }
  if (!mayBeReported || function.hasFnAttribute(Attribute::Naked)) return;
  // With this, LLVM sets the frame up first and takes it down last. The detector walks the frames from every check.
  function.addFnAttr(Attribute::SanitizeThread);
  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  target::markNewFrame(builder);
}

}  // namespace mgo::codegen
