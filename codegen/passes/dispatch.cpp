// Gives each case of a switch in a loop its own copy of the way back to the switch.
//
//   add:   ...; br next                  add:   ...; %op.1 = load; switch %op.1 [add, mul]
//   mul:   ...; br next            =>    mul:   ...; %op.2 = load; switch %op.2 [add, mul]
//   next:  %op = load; switch %op [add, mul]
//
// An interpreter then takes one jump for each instruction, not two, and the processor predicts each
// of those jumps by itself. C programmers get the same effect by hand, with computed gotos.
#include "codegen/passes/passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr unsigned kFewestCases = 6;
constexpr unsigned kLongestPath = 16;   // Instructions.
constexpr unsigned kMostCopied = 1500;  // Instructions.
// Each copy has an edge to each case, and on each edge a value for every variable of the loop. LLVM's register
// allocator takes time as the square of their number.
constexpr size_t kMostEdgeValues = 16'000;

// The blocks from where the cases meet again to the switch, or none if there is no such short path.
SmallVector<BasicBlock*> wayBack(BasicBlock* dispatch, const Loop& loop) {
  SmallVector<BasicBlock*> path;
  size_t size = 0;
  for (BasicBlock* block = dispatch; size <= kLongestPath && !is_contained(path, block);) {
    if (any_of(*block, isSafepoint)) break;
    path.insert(path.begin(), block);
    size += std::distance(block->getFirstNonPHIIt(), block->end());
    auto inside =
        to_vector(make_filter_range(predecessors(block), [&](BasicBlock* from) { return loop.contains(from); }));
    if (inside.size() > 1)
      return size <= kLongestPath && size * inside.size() <= kMostCopied ? path : SmallVector<BasicBlock*>();
    block = inside.front();
  }
  return {};
}

using Copies = MapVector<Instruction*, SmallVector<std::pair<BasicBlock*, Value*>>>;

// Sends control from `from` through a copy of the path.
void copyFor(BasicBlock* from, ArrayRef<BasicBlock*> path, Copies& copies) {
  ValueToValueMapTy values;
  auto copied = [&](Value* value) { return values.count(value) ? &*values[value] : value; };
  BasicBlock* last = from;
  for (BasicBlock* previous = from; BasicBlock* block : path) {
    BasicBlock* copy =
        BasicBlock::Create(block->getContext(), block->getName(), block->getParent(), last->getNextNode());
    last->getTerminator()->replaceSuccessorWith(block, copy);
    // Each phi stays, with one operand. Like any other, that is a use that may need mending.
    SmallVector<std::pair<PHINode*, PHINode*>> phis;
    for (PHINode& phi : block->phis()) {
      PHINode* single = PHINode::Create(phi.getType(), 1, phi.getName(), copy);
      single->addIncoming(copied(phi.getIncomingValueForBlock(previous)), last);
      phi.removeIncomingValue(last, /*DeletePHIIfEmpty=*/false);
      phis.emplace_back(&phi, single);
    }
    for (auto [phi, single] : phis) values[phi] = single;
    for (Instruction& instruction : make_range(block->getFirstNonPHIIt(), block->end())) {
      Instruction* clone = instruction.clone();
      clone->insertInto(copy, copy->end());
      for (Use& operand : clone->operands()) operand = copied(operand);
      values[&instruction] = clone;
    }
    for (Instruction& instruction : *block) copies[&instruction].emplace_back(copy, values[&instruction]);
    for (BasicBlock* next : successors(copy)) {
      for (PHINode& phi : next->phis()) phi.addIncoming(copied(phi.getIncomingValueForBlock(block)), copy);
    }
    previous = block;
    last = copy;
  }
}

void mendUses(const Copies& copies) {
  for (const auto& [original, others] : copies) {
    if (original->use_empty()) continue;
    SSAUpdater updater;
    updater.Initialize(original->getType(), original->getName());
    updater.AddAvailableValue(original->getParent(), original);
    for (auto [block, value] : others) updater.AddAvailableValue(block, value);
    for (Use* use : to_vector(make_pointer_range(original->uses()))) {
      auto* user = cast<Instruction>(use->getUser());
      if (isa<PHINode>(user) || user->getParent() != original->getParent()) updater.RewriteUse(*use);
    }
  }
}

}  // namespace

void threadDispatch(Function& function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  // One in each function, since afterwards the loop is none that LLVM can recognise.
  SwitchInst* largest = nullptr;
  for (BasicBlock& block : function) {
    auto* table = dyn_cast<SwitchInst>(block.getTerminator());
    if (table && loops.getLoopFor(&block) && table->getNumCases() >= (largest ? largest->getNumCases() : kFewestCases))
      largest = table;
  }
  if (!largest) return;
  const Loop& loop = *loops.getLoopFor(largest->getParent());
  SmallVector<BasicBlock*> path = wayBack(largest->getParent(), loop);
  if (path.empty()) return;
  size_t variables = 0;
  for (BasicBlock* block : path) variables = std::max(variables, range_size(block->phis()));
  if (size_t{pred_size(path.front())} * largest->getNumSuccessors() * variables > kMostEdgeValues) return;

  Copies copies;
  for (BasicBlock* from : to_vector(predecessors(path.front()))) {
    bool once = count(successors(from), path.front()) == 1;
    if (loop.contains(from) && once && !is_contained(path, from) && pred_size(path.front()) > 1)
      copyFor(from, path, copies);
  }
  mendUses(copies);
  // LLVM would take a case that can follow itself for a hot loop, and test for it before each jump.
  for (Value* copy : make_second_range(copies[largest]))
    setBranchWeights(*cast<Instruction>(copy), SmallVector<uint32_t>(largest->getNumSuccessors(), 1),
                     /*IsExpected=*/false);
}

}  // namespace mgo::codegen
