// What outputs are called, and where -o puts them.
#pragma once

#include "frontend/load/targets.h"
#include "tools/mgo/command_line.h"

namespace mgo::tool {

// What a package's executable is called: its first named file less the extension, or its folder.
std::string programName(const load::Target& target);

std::string installFolder();  // $GOBIN, or Go's default for it.

bool namesFolder(llvm::StringRef output);
bool namesSource(llvm::StringRef output);  // A source file or a go.mod.
void makeFolderFor(const std::string& output);

// Where the output goes, if it is called `name` by default. Exits rather than choose a source file.
std::string outputPath(const Arguments& arguments, const std::string& name, const load::Target& target);

}  // namespace mgo::tool
