// Checks the IR that the collector will depend on, by other means than the passes that made it: every store of
// a pointer has a barrier or a reason to have none, and every call lists each pointer that is used after it.
#include "codegen/passes/passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

bool isDerived(const Value* value) { return isa<GetElementPtrInst, FreezeInst, PHINode, SelectInst>(value); }

// Whether the call lists the pointer, or whatever it may have been computed from.
bool isListed(const Value* pointer, const SmallPtrSetImpl<const Value*>& listed, SmallPtrSetImpl<const Value*>& seen) {
  // A frame map answers for a variable, but not for a merge that it has gone into.
  if (isa<AllocaInst>(pointer)) return none_of(seen, IsaPred<PHINode, SelectInst>);
  if (isa<Constant>(pointer) || listed.contains(pointer) || !seen.insert(pointer).second) return true;
  if (!isDerived(pointer)) return false;
  // A merge may have a twin, just before it, that merges the bases.
  const Instruction* twin = cast<Instruction>(pointer)->getPrevNode();
  if (isa<PHINode, SelectInst>(pointer) && twin && twin->getOpcode() == cast<Instruction>(pointer)->getOpcode() &&
      listed.contains(twin))
    return true;
  return all_of(cast<User>(pointer)->operands(), [&](const Value* operand) {
    return !isGoPointer(operand->getType()) || isListed(operand, listed, seen);
  });
}

void checkCall(const CallInst& call, const Value* live) {
  auto bundle = call.getOperandBundle(LLVMContext::OB_deopt);
  SmallPtrSet<const Value*, 16> listed;
  for (const Value* pointer : bundle.value().Inputs) {
    // The parts of a vector or an aggregate stand for it.
    listed.insert(pointer);
    if (isa<ExtractValueInst, ExtractElementInst>(pointer)) listed.insert(cast<User>(pointer)->getOperand(0));
  }
  SmallPtrSet<const Value*, 8> seen;
  if (!isListed(live, listed, seen))
    failVerification(call, "the pointer %" + live->getName() + " crosses a call that does not list it");
}

// Follows each use back to the definition, one instruction at a time.
void checkLiveRange(const Value& value) {
  SmallVector<const Instruction*> work;
  for (const Use& use : value.uses()) {
    const auto* user = cast<Instruction>(use.getUser());
    // Being listed on a call does not make a pointer live, and nor does being extracted for that.
    auto isListing = [](const Use& u) {
      return isa<CallInst>(u.getUser()) && cast<CallInst>(u.getUser())->isBundleOperand(&u);
    };
    if (isListing(use) || (!isa<CallInst, StoreInst, ReturnInst>(user) && all_of(user->uses(), isListing))) continue;
    const auto* phi = dyn_cast<PHINode>(user);
    work.push_back(phi ? phi->getIncomingBlock(use)->getTerminator() : user);
  }
  DenseSet<const Instruction*> seen;
  while (!work.empty()) {
    const Instruction* after = work.pop_back_val();
    if (!after->getPrevNode()) {
      for (const BasicBlock* block : predecessors(after->getParent())) {
        if (seen.insert(block->getTerminator()).second) work.push_back(block->getTerminator());
      }
      continue;
    }
    const Instruction* at = after->getPrevNode();
    if (at == &value || !seen.insert(at).second) continue;
    if (isSafepoint(*at)) checkCall(*cast<CallInst>(at), &value);
    work.push_back(at);
  }
}

}  // namespace

void failVerification(const Instruction& instruction, const Twine& fault) {
  std::string text;
  raw_string_ostream(text) << instruction;
  reportFatalInternalError("in " + instruction.getFunction()->getName() + ", " + fault + ":\n" + text);
}

void verifyForCollector(const Function& function) {
  for (const Argument& argument : function.args()) {
    if (holdsGoPointers(argument.getType())) checkLiveRange(argument);
  }
  for (const Instruction& instruction : instructions(function)) {
    if (isSafepoint(instruction) && !cast<CallInst>(instruction).getOperandBundle(LLVMContext::OB_deopt))
      failVerification(instruction, "a call has no stack map");
    const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    if (intrinsic && intrinsic->mayWriteToMemory() && any_of(intrinsic->args(), [](const Value* v) {
          return v->getType()->isVectorTy() && holdsGoPointers(v->getType());
        }))
      failVerification(instruction, "a vector of pointers is stored without barriers");
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) && holdsGoPointers(instruction.getType()))
      failVerification(instruction, "an atomic store has no write barrier");
    if (isa<AddrSpaceCastInst>(instruction)) failVerification(instruction, "a pointer leaves the collector's sight");
    const auto* store = dyn_cast<StoreInst>(&instruction);
    if (store && isGoPointer(store->getPointerOperandType()) && holdsGoPointers(store->getValueOperand()->getType()) &&
        !store->hasMetadata(kNoBarrierMetadata))
      failVerification(instruction, "a store has no write barrier");
  }
  for (const Instruction& instruction : instructions(function)) {
    if (holdsGoPointers(instruction.getType())) checkLiveRange(instruction);
  }
}

}  // namespace mgo::codegen
