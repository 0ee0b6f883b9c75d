// What packages tell each other's optimiser. A summary is bitcode with the bodies of a package's
// small functions, and declarations of the rest that say what becomes of their parameters.
#pragma once

#include "codegen/ir/input.h"
#include "llvm/IR/Module.h"

namespace mgo::codegen {

std::string writeSummary(const llvm::Module& optimized);
void importSummaries(llvm::Module& module, const Input& input, const Options& options);

}  // namespace mgo::codegen
