// Checks the maps of a function's frame on the object stack, by other means than the passes that made them.
//
// Those work backwards from the reads of whole variables. This runs the finished code forwards, as a collector at
// every call would see it. It knows of the frame only what the collector does: the maps that are stored in its header.
// A word that a call's map leaves out is stale from then on, since what it points to may have been freed, until it is
// written again. Reading a stale word is a fault, and so is handing out the address of a variable that has one.
#include "codegen/passes/passes.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "runtime/abi/thread.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

// The map, if the instruction stores one.
const GlobalVariable* storedMap(const Instruction& instruction) {
  const auto* store = dyn_cast<StoreInst>(&instruction);
  const auto* map = store ? dyn_cast<GlobalVariable>(store->getValueOperand()) : nullptr;
  return map && map->hasAttribute(kFrameMapAttribute) ? map : nullptr;
}

// The numbers in an array, after those of the header.
SmallVector<uint64_t> numbersIn(const Constant* array, size_t headerBytes) {
  SmallVector<uint64_t> numbers;
  for (unsigned i = headerBytes / sizeof(uint32_t); i < array->getType()->getArrayNumElements(); ++i)
    numbers.push_back(array->getAggregateElement(i)->getUniqueInteger().getZExtValue());
  return numbers;
}

class Simulation {
 public:
  Simulation(const Value* frame, const GlobalVariable& map) : frame_(frame) {
    const auto* layout = cast<GlobalVariable>(map.getInitializer()->getAggregateElement(0U));
    bounds_.push_back(sizeof(abi::ObjectFrame) / kWordSize);
    for (uint64_t end : numbersIn(layout->getInitializer(), sizeof(abi::FrameLayout)))
      bounds_.push_back(end / kWordSize);
  }

  void run(const Function& function) {
    ReversePostOrderTraversal<const Function*> order(&function);
    for (bool changed = true; std::exchange(changed, false);) {
      for (const BasicBlock* block : order) {
        State state = atStartOf(block);
        for (const Instruction& instruction : *block) step(instruction, state);
        auto [known, fresh] = atEnd_.try_emplace(block, state);
        changed |= fresh || std::exchange(known->second, state) != state;
      }
    }
  }

 private:
  struct State {
    BitVector stale;   // By word.
    BitVector listed;  // The words that the header's map has, whichever way control came.
    bool operator==(const State&) const = default;
  };
  // The words of the variable that an address leads into, and the address's offset in the frame if that is constant.
  struct Target {
    uint64_t start;
    uint64_t end;
    std::optional<uint64_t> byte;
  };

  State atStartOf(const BasicBlock* block) const {
    State state{BitVector(bounds_.back()), BitVector(bounds_.back(), !block->isEntryBlock())};
    for (const BasicBlock* previous : predecessors(block)) {
      auto known = atEnd_.find(previous);
      if (known == atEnd_.end()) continue;
      state.stale |= known->second.stale;
      state.listed &= known->second.listed;
    }
    return state;
  }

  std::optional<Target> targetOf(const Value* address) const {
    const Value* variable = address;
    while (isa<GetElementPtrInst, FreezeInst>(variable) && cast<User>(variable)->getOperand(0) != frame_)
      variable = cast<User>(variable)->getOperand(0);
    if (!isa<GetElementPtrInst>(variable)) return std::nullopt;
    const DataLayout& data = cast<Instruction>(variable)->getDataLayout();
    const uint64_t* end = upper_bound(bounds_, variable->getPointerOffsetFrom(frame_, data).value() / kWordSize);
    if (end == bounds_.end()) return std::nullopt;
    return Target{end[-1], *end, address->getPointerOffsetFrom(frame_, data)};
  }

  void read(const Use& address, const BitVector& stale) const {
    std::optional<Target> target = isGoPointer(address->getType()) ? targetOf(address) : std::nullopt;
    if (target && stale.find_first_in(target->start, target->end) >= 0)
      failVerification(*cast<Instruction>(address.getUser()), "a variable is used after a frame map left it out");
  }

  void write(const Value* address, uint64_t size, BitVector& stale) const {
    std::optional<Target> target = targetOf(address);
    if (!target || !target->byte) return;
    auto inside = [&](uint64_t word) { return std::clamp(word, target->start, target->end); };
    uint64_t start = inside(*target->byte / kWordSize);
    stale.reset(start, std::max(start, inside(divideCeil(*target->byte + size, kWordSize))));
  }

  void step(const Instruction& instruction, State& state) const {
    if (&instruction == frame_) {
      state.stale.reset();  // Calls made before there was a frame have lost nothing.
    } else if (const GlobalVariable* map = storedMap(instruction)) {
      state.listed.reset();
      SmallVector<uint64_t> ranges = numbersIn(map->getInitializer()->getAggregateElement(2), 0);
      for (size_t i = 0; i < ranges.size(); i += 2) state.listed.set(bounds_[ranges[i]], bounds_[ranges[i + 1]]);
    } else if (const auto* store = dyn_cast<StoreInst>(&instruction)) {
      // A variable's address that is stored in the variable itself is not handed out.
      const Value* value = store->getValueOperand();
      std::optional<Target> stored = isGoPointer(value->getType()) ? targetOf(value) : std::nullopt;
      std::optional<Target> holder = targetOf(store->getPointerOperand());
      if (!stored || !holder || stored->start != holder->start) read(store->getOperandUse(0), state.stale);
      write(store->getPointerOperand(), store->getDataLayout().getTypeStoreSize(store->getValueOperand()->getType()),
            state.stale);
    } else if (const auto* fill = dyn_cast<MemIntrinsic>(&instruction)) {
      read(fill->getArgOperandUse(1), state.stale);
      if (auto size = fill->getLengthInBytes()) write(fill->getRawDest(), size->getZExtValue(), state.stale);
    } else if (!isa<GetElementPtrInst, FreezeInst, PHINode>(instruction)) {
      for (const Use& operand : instruction.operands()) read(operand, state.stale);
    }

    if (isSafepoint(instruction)) state.stale |= BitVector(state.listed).flip();
    if (!instruction.isTerminator()) return;
    for (const BasicBlock* next : successors(&instruction)) {
      for (const PHINode& phi : next->phis())
        read(phi.getOperandUse(phi.getBasicBlockIndex(instruction.getParent())), state.stale);
    }
  }

  const Value* frame_;
  SmallVector<uint64_t> bounds_;  // Variable n is the words from bounds_[n] up to bounds_[n + 1].
  DenseMap<const BasicBlock*, State> atEnd_;
};

}  // namespace

void verifyFrameMaps(const Function& function) {
  for (const Instruction& instruction : instructions(function)) {
    if (const GlobalVariable* map = storedMap(instruction))
      return Simulation(cast<StoreInst>(instruction).getPointerOperand(), *map).run(function);
  }
}

}  // namespace mgo::codegen
