// The build flags that mgo takes because Go has them, and those of Go's that it refuses.
#pragma once

#include "tools/mgo/build_options.h"

namespace mgo::tool {

std::vector<Flag> withGoFlags(std::vector<Flag> own);  // Less those that `own` has in another sense.
void applyGoFlags(const Arguments& arguments, BuildOptions& options);

// Whether a value of -gcflags has -N or -l. Exits if it has anything else.
bool turnsOffOptimizer(llvm::StringRef gcflags);

std::optional<llvm::StringRef> whyUnsupported(llvm::StringRef flag);  // Empty unless it is such a flag of Go's.

}  // namespace mgo::tool
