// Strings that differ from program to program, although the packages that declare them are compiled once.
//
// Such a variable is a weak symbol. A small generated package defines it again, and only the linker sees the two meet.
#pragma once

#include "frontend/check/info.h"
#include "tools/mgo/build_options.h"

namespace mgo::tool {

using ProgramStrings = std::map<std::string, std::string>;  // By symbol, such as runtime.modinfo.

// Those that stdlib/runtime/program.mg declares. `path` is what debug.ReadBuildInfo calls the program.
ProgramStrings runtimeStrings(const load::Package& main, llvm::StringRef path, const std::string& godebug,
                              const BuildOptions& options);

std::string writeStringsPackage(const ProgramStrings& strings);
// What package debug/buildinfo looks for in an executable, and so `go version -m` too.
std::string encodeBuildInfo(const ProgramStrings& strings);

// The variables that -X sets are not like that, since any string may be one, and the optimiser would have to take none
// for what it seems. So the package that declares one is compiled with its value. These are by the variable's name.
std::map<std::string, std::string> presetsOf(const types::Package& package, const BuildOptions& options);
void applyPresets(types::Package& package, const BuildOptions& options, const check::Info& info,
                  Diagnostics& diagnostics);

}  // namespace mgo::tool
