// The commands that are the go command's own, with the .mg files shown to it.
#pragma once

#include "tools/mgo/build_options.h"

namespace mgo::tool {

// Runs `go vet` on a package with its tests, and returns whether it found nothing. No `checks` means all.
bool vet(const load::Target& target, llvm::ArrayRef<std::string> checks, const load::Options& options);

}  // namespace mgo::tool
