// The two forms of what `mgo explain` writes.
#pragma once

#include "codegen/explain/explanation.h"

namespace mgo::tool {

// `stage` says which IR the notes were read from.
std::string explainAsText(const codegen::Explanation& explanation, llvm::StringRef stage, bool colours);
std::string explainAsPage(const codegen::Explanation& explanation, llvm::StringRef stage, llvm::StringRef title);

}  // namespace mgo::tool
