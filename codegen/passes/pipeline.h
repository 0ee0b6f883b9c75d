// The order of the passes.
#pragma once

#include "codegen/ir/input.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace mgo::codegen {

// Escape analysis, and with Options::optimize all of LLVM's -O2. The IR still has plain loads, stores and calls.
void optimize(llvm::Module& module, llvm::TargetMachine& machine, const Options& options);
// Adds all that the collector and the scheduler need. No optimisation may follow.
void finalize(llvm::Module& module, const Options& options);

// LLVM may call only the few C functions that the runtime has.
llvm::TargetLibraryInfoImpl runtimeLibrary(const llvm::Triple& triple);

}  // namespace mgo::codegen
