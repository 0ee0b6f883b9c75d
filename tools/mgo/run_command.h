// What `mgo run` shares with the commands that run a program in their own way.
#pragma once

#include "tools/mgo/build_options.h"

namespace mgo::tool {

struct Invocation {
  std::vector<std::string> program;    // Its files, or its package.
  std::vector<std::string> arguments;  // What it is given.
};
Invocation splitInvocation(llvm::ArrayRef<std::string> operands);

// Returns the executable's path in the cache, or exits.
std::string buildProgram(llvm::ArrayRef<std::string> operands, const BuildOptions& options);

// Replaces this process, so that signals and the exit status are the program's own.
[[noreturn]] void become(const std::string& executable, llvm::ArrayRef<std::string> arguments);

}  // namespace mgo::tool
