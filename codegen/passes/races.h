// The passes for the checks of -race; see races.cpp.
#pragma once

#include "llvm/IR/Function.h"

namespace mgo::codegen {

// Of variables on the stack, which can then go into registers, and of constants. Says whether there were any.
bool dropUnsharedChecks(llvm::Function& function);
// Of accesses that have been checked, on every path, since the goroutine last released anything.
void dropRepeatedChecks(llvm::Function& function);
void expandChecks(llvm::Function& function);

}  // namespace mgo::codegen
