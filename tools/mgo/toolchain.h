// Where this installation keeps its parts. All are found from the executable, so the tree can be moved.
#pragma once

#include <string>

namespace mgo::tool {

struct Toolchain {
  std::string id;               // Changes when the compiler does, and not when it moves.
  std::string librarySources;   // lib/mgo/stdlib, or $MGO_STDLIB.
  std::string goRoot;           // lib/mgo/go: Go's library, its assembler and the go command.
  std::string goVersion;        // Such as go1.26.3.
  std::string compiledLibrary;  // A build cache that is only read.
  std::string runtimeArchive;
  std::string debugRuntimeArchive;  // The same with DWARF.
  std::string folder;               // lib/mgo, in which runtime/ holds the sources of that.
};

const Toolchain& toolchain();

}  // namespace mgo::tool
