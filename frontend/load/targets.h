// What a command line names: files, folders, import paths and patterns such as ./...
#pragma once

#include "frontend/load/modules.h"
#include "llvm/ADT/ArrayRef.h"

namespace mgo::load {

struct Target {
  Place place;
  std::vector<std::string> files;  // As they were typed. If there are none, it is the whole folder.
  bool fromPattern = false;        // Then it is no mistake if constraints leave it nothing to build.
};

// A source file's name, or any other file that exists, such as a script.
bool namesFile(llvm::StringRef operand);

// The folder whose module is the main one: that of the first operand if it is a path, or else the current one.
std::string startingFolder(llvm::ArrayRef<std::string> operands);

// With no operands, the target is the current folder.
std::vector<Target> findTargets(llvm::ArrayRef<std::string> operands, Modules& modules, Diagnostics& diagnostics);

}  // namespace mgo::load
