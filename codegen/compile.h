// Code generation's entry point: one checked package in, one object file out.
#pragma once

#include "codegen/ir/input.h"

namespace mgo::codegen {

struct Output {
  std::string code;     // In Options::format.
  std::string summary;  // With kObject: bitcode that tells importers what to inline and what escapes.
};

// Is shown the package's IR, with what it takes from its imports' summaries, before the optimiser runs. From there on
// the output depends only on that and the options. So a caller that has it already returns true, and gets none.
using AlreadyCompiled = llvm::function_ref<bool(llvm::StringRef bitcode)>;

Output compile(const Input& input, const Options& options, AlreadyCompiled alreadyCompiled = nullptr);

}  // namespace mgo::codegen
