// Writes the tables of runtime/abi/tables.h in place of LLVM's own, much larger, stack maps.
#pragma once

#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

namespace mgo::codegen {

// Numbers the module's calls. The pass that it returns must run just before the assembly printer.
llvm::Pass* prepareTables(llvm::Module& module);

}  // namespace mgo::codegen
