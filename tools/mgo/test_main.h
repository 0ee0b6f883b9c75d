// Writes the main package of a test program, which hands package testing the functions to run.
#pragma once

#include "frontend/load/loader.h"

namespace mgo::tool {

std::string writeTestMain(const load::TestPackages& packages, llvm::StringRef importPath, const SourceManager& sources,
                          Diagnostics& diagnostics);

}  // namespace mgo::tool
