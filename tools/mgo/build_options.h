// The flags that every compiling command shares.
#pragma once

#include "codegen/compile.h"
#include "frontend/load/loader.h"
#include "tools/mgo/command_line.h"

namespace mgo::tool {

struct BuildOptions {
  load::Options load;
  codegen::Options codegen;  // For the user's packages. The library takes only the modes.
  bool allErrors = false;
};

// The flags of every command that compiles, after `own`.
std::vector<Flag> withBuildFlags(std::vector<Flag> own = {});
BuildOptions buildOptions(const Arguments& arguments);
codegen::Stage chooseStage(llvm::StringRef name);
std::vector<std::string> runtimeFiles(codegen::Modes modes);  // What a program is linked with, besides its packages.

inline constexpr Flag kAllErrorsFlag{"--all-errors", "",
                                     "Print every error, even on a terminal, which otherwise gets ten"};
inline constexpr Flag kTagsFlag{"--tags", "A,B", "More build tags to satisfy"};

}  // namespace mgo::tool
