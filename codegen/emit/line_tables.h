// Gives code that was compiled without -g the DWARF that a debugger needs to show its frames and step through it.
//
// All code has locations, for tracebacks, but LLVM writes DWARF only for the functions of a compile unit that asks for
// it. This moves them to such a unit at the last moment, so that optimisation and summaries cost no more.
#pragma once

#include "llvm/IR/Module.h"

namespace mgo::codegen {

void addLineTables(llvm::Module& module);

}  // namespace mgo::codegen
