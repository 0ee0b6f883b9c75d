// Keeps the stack pointer out of other registers.
#pragma once

#include "llvm/Pass.h"

namespace mgo::codegen {

llvm::Pass* storeArgumentsThroughStackPointer();  // Runs just after instruction selection.

}  // namespace mgo::codegen
