// Writes the tables of runtime/abi/tables.h in place of LLVM's own, much larger, stack maps.
#pragma once

#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

namespace mgo::codegen {

// Asks for an abi::LineSite for every inlined call and every line of a loop, and not only one for each loop.
void requestDetailedLines(llvm::Module& module);

// Numbers the module's calls. The pass that it returns must run just before the assembly printer.
llvm::Pass* prepareTables(llvm::Module& module);

}  // namespace mgo::codegen
