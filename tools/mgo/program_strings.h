// Strings that differ from program to program, although the packages that declare them are compiled once.
//
// Such a variable is a weak symbol. A small generated package defines it again, and only the linker sees the two meet.
#pragma once

#include "frontend/load/loader.h"

namespace mgo::tool {

using ProgramStrings = std::map<std::string, std::string>;  // By symbol, such as runtime.modinfo.

// Those that stdlib/runtime/program.mg declares. `path` is what debug.ReadBuildInfo calls the program.
ProgramStrings runtimeStrings(const load::Package& main, llvm::StringRef path, const std::string& godebug,
                              const load::Options& options);

std::string writeStringsPackage(const ProgramStrings& strings);

}  // namespace mgo::tool
