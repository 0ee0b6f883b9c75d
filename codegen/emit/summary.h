// What packages tell each other's optimiser. A summary is bitcode with the bodies of a package's
// small functions, and declarations of the rest that say what becomes of their parameters.
#pragma once

#include "codegen/ir/input.h"
#include "llvm/IR/Module.h"

namespace mgo::codegen {

std::string writeSummary(const llvm::Module& optimized, const Options& options);
void appendSummary(std::string& joined, llvm::StringRef summary);  // That of a package joins those of its parts.
void importSummaries(llvm::Module& module, const Input& input, const Options& options);
void importEarlierParts(llvm::Module& part, llvm::StringRef joined);
// Whether code that was compiled against one summary of a package may be linked with a build of it that has the other.
bool promisesTheSame(llvm::StringRef summary, llvm::StringRef other);

std::string writeBitcode(const llvm::Module& module);  // With no table of symbols, which only a linker would want.
void listOnlyUsedUnits(llvm::Module& module);
// Nothing imports a command, so the optimiser may change or delete all but what the runtime calls.
void internalize(llvm::GlobalValue& global);

}  // namespace mgo::codegen
