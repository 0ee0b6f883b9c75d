// Lowers one checked package to an LLVM module.
//
// The IR is as plain as it can be. A variable is an alloca, or a call to mgo_alloc if its address
// is taken; a check is a branch to a call that panics. All that the collector needs comes later.
//
// The folders here are layers. Each includes only those above it in this list.
//   unit/         The module's symbols and data. Emits no instruction.
//   values/       Instructions that operate on Go values. Reads no syntax.
//   expressions/  Variables, and the code of expressions.
//   statements/   Control flow, deferred calls and whole functions.
#pragma once

#include "codegen/ir/input.h"
#include "llvm/IR/Module.h"

namespace mgo::codegen {

void lowerPackage(const Input& input, const Options& options, llvm::Module& module);

}  // namespace mgo::codegen
