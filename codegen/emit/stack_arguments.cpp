// LLVM stores a call's stack arguments through a copy of the stack pointer, and only an optimising register
// allocator removes the copy. A goroutine that was preempted there and moved to another carrier
// would write to its old stack.
#include "codegen/emit/stack_arguments.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

class StackArguments : public MachineFunctionPass {
 public:
  StackArguments() : MachineFunctionPass(id_) {}

  bool runOnMachineFunction(MachineFunction& function) override {
    Register stackPointer = function.getSubtarget().getTargetLowering()->getStackPointerRegisterToSaveRestore();
    MachineRegisterInfo& registers = function.getRegInfo();
    for (MachineBasicBlock& block : function) {
      for (MachineInstr& copy : make_early_inc_range(block)) {
        if (!copy.isCopy() || copy.getOperand(1).getReg() != stackPointer) continue;
        Register alias = copy.getOperand(0).getReg();
        copy.eraseFromParent();
        registers.clearKillFlags(alias);
        registers.replaceRegWith(alias, stackPointer);
      }
    }
    return true;
  }

 private:
  static inline char id_ = 0;
};

}  // namespace

Pass* storeArgumentsThroughStackPointer() { return new StackArguments(); }

}  // namespace mgo::codegen
