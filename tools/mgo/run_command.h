// What `mgo run` shares with the commands that run a program in their own way.
#pragma once

#include "tools/mgo/build_options.h"
#include "tools/mgo/programs.h"

namespace mgo::tool {

struct Invocation {
  std::vector<std::string> program;    // Its files, or its package.
  std::vector<std::string> arguments;  // What it is given.
};
Invocation splitInvocation(llvm::ArrayRef<std::string> operands);

inline constexpr Flag kExecFlag{"-exec", "COMMAND", "Run the program through this command, such as sudo"};

// Returns the executable's path in the cache, or exits.
std::string buildProgram(llvm::ArrayRef<std::string> operands, const BuildOptions& options);

// These two are in tools/repl/snippets.cpp. The first is like buildProgram, and the second returns the exit status.
std::string buildStandardInput(const BuildOptions& options);
int runStatements(const Arguments& arguments);

}  // namespace mgo::tool
