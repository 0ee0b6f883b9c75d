// Spells out the copying of a middle-sized value into a variable, one word at a time.
//
//   call void @mgo_move(%variable, %from, 128, @layout)    =>    %word = load ptr, ptr %from
//                                                                store ptr %word, ptr %variable
//                                                                ...and so for the other 15 words
//
// To LLVM, mgo_move is a call that needs both sides in memory. Loads and stores let it keep the variable in registers,
// and drop the words that nobody reads, as in `for _, record := range records { sum += record.size }`.
#include "codegen/ir/layout.h"
#include "codegen/passes/passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

constexpr uint64_t kLargestCopy = 64 * kWordSize;

// Whether nothing but `copy` stands between the variable and registers.
bool isOnlyAccessed(const Value* address, const Instruction& copy) {
  return all_of(address->uses(), [&](const Use& use) {
    const User* user = use.getUser();
    if (const auto* field = dyn_cast<GetElementPtrInst>(user))
      return field->hasAllConstantIndices() && isOnlyAccessed(field, copy);
    if (isa<StoreInst>(user)) return use.getOperandNo() == StoreInst::getPointerOperandIndex();
    return user == &copy || isa<LoadInst, LifetimeIntrinsic, MemSetInst>(user);
  });
}

}  // namespace

bool splitCopies(Function& function) {
  bool changed = false;
  for (Instruction& copy : make_early_inc_range(instructions(function))) {
    if (!isCallTo(&copy, "mgo_move")) continue;
    Value* to = copy.getOperand(0);
    Value* from = copy.getOperand(1);
    auto* size = dyn_cast<ConstantInt>(copy.getOperand(2));
    if (!size || size->getZExtValue() > kLargestCopy || !isa<AllocaInst>(to) || !isOnlyAccessed(to, copy)) continue;
    std::optional<BitVector> pointers = pointerWords(copy.getOperand(3), size->getZExtValue());
    if (!pointers) continue;
    // If the two overlap, the source is the later.
    IRBuilder<> builder(&copy);
    for (unsigned word = 0; word < pointers->size(); ++word) {
      Type* type = pointers->test(word) ? to->getType() : builder.getInt64Ty();
      Value* value = builder.CreateLoad(type, offsetBy(builder, from, word * kWordSize));
      builder.CreateStore(value, offsetBy(builder, to, word * kWordSize));
    }
    copy.eraseFromParent();
    changed = true;
  }
  return changed;
}

}  // namespace mgo::codegen
