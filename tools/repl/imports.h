// Importing the library's packages when they are first named.
#pragma once

#include "tools/mgo/build.h"

namespace mgo::repl {

// The paths of the packages whose names the build's errors have found undefined, before a dot.
std::vector<std::string> missingImports(tool::Build& build);

}  // namespace mgo::repl
