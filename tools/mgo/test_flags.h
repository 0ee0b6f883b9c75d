// The flags of `mgo test`, most of which are passed on to the test program.
#pragma once

#include "tools/mgo/command_line.h"

namespace mgo::tool {

std::vector<Flag> testFlags();

// What every test program is given. Takes -cpu out of `arguments` if it is the program's.
std::vector<std::string> programArguments(Arguments& arguments);

llvm::StringRef profileFlag(const Arguments& arguments);  // One that was given, such as cpuprofile, or "".

}  // namespace mgo::tool
