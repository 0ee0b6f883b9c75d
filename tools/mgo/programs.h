// Running other programs: Go's tools, git, and those that mgo has built.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

namespace mgo::tool {

void startEchoing();                 // For -x.
void echo(const llvm::Twine& line);  // To standard error, once that has been called.

// Replaces this process, so that signals and the exit status are the program's own. A bare name is looked for in $PATH.
[[noreturn]] void become(const std::string& executable, llvm::ArrayRef<std::string> arguments);

struct Captured {
  bool succeeded = false;
  std::string output;
  std::string errors;
};
Captured capture(llvm::ArrayRef<std::string> words, const std::string& inputFile = "");

// The path of one of the tools that come with mgo: asm, covdata, cover, gofmt or test2json. Otherwise it is empty.
std::string bundledTool(llvm::StringRef name);
std::string requireTool(llvm::StringRef name);  // Exits if it is missing.

// The root of a Go that has its compiler, which an installed mgo's lacks. Exits if there is none for `purpose`.
std::string wholeGo(const llvm::Twine& purpose);

}  // namespace mgo::tool
