// Code generation's entry point: one checked package in, one object file out.
#pragma once

#include "codegen/ir/input.h"

namespace mgo::codegen {

struct Output {
  std::string code;     // In Options::format.
  std::string summary;  // With kObject: bitcode that tells importers what to inline and what escapes.
};

Output compile(const Input& input, const Options& options);

// The same work, for a caller that has a cache; see emit/parts.h. Each part is handed over as bitcode, with all that it
// takes from imports and earlier parts, so that nothing else but the options decides what becomes of it. The caller
// returns the part's summary. Output::code is only an object file that says on which line each function starts.
Output compileInParts(const Input& input, const Options& options,
                      llvm::function_ref<std::string(llvm::StringRef bitcode)> summaryOf);

struct OptimizedPart {
  std::string summary;
  std::function<std::string()> emit;  // Runs the back end, once, and returns the object file.
};
OptimizedPart optimizePart(llvm::StringRef bitcode, const Input& input, const Options& options);

}  // namespace mgo::codegen
