// The processor that mgo compiles for, and LLVM's back end for it.
#pragma once

#include "codegen/ir/input.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace mgo::codegen {

std::unique_ptr<llvm::TargetMachine> createMachine(const Options& options);
// Gives a new module the machine's triple, and a layout in which variables are in Go's address space.
void configure(llvm::Module& module, const llvm::TargetMachine& machine);
// An object file or assembly, as Options::format says, with the runtime's tables.
std::string emitCode(llvm::Module& module, llvm::TargetMachine& machine, const Options& options);

}  // namespace mgo::codegen
