// Reads go.mod, as https://go.dev/ref/mod#go-mod-file describes it.
#pragma once

#include <string>
#include <vector>

#include "frontend/diag/diagnostics.h"

namespace mgo::load {

struct ModuleVersion {
  std::string path;
  std::string version;
};

struct Replacement {
  ModuleVersion from;  // With no version, it replaces every one.
  ModuleVersion to;    // With no version, the path is a folder.
};

struct GoMod {
  std::string path;
  int goMinor = 16;  // What Go assumes when there is no `go` line.
  std::vector<ModuleVersion> requirements;
  std::vector<Replacement> replacements;
  std::vector<std::string> ignored;  // Folders that patterns pass over: at any depth, unless they start with "./".
};

// Reports mistakes, and returns what it could read.
GoMod parseGoMod(const SourceFile& source, Diagnostics& diagnostics);

bool isValidImportPath(llvm::StringRef path);
bool isOlderVersion(llvm::StringRef a, llvm::StringRef b);  // In the order of semantic versioning.

}  // namespace mgo::load
