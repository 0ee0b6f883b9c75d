// The flags that every compiling command shares.
#pragma once

#include "codegen/compile.h"
#include "frontend/load/loader.h"
#include "tools/mgo/command_line.h"
#include "tools/mgo/link.h"
#include "tools/mgo/version_control.h"

namespace mgo::tool {

struct CoverOptions {
  std::string mode;                   // set, count or atomic.
  std::vector<std::string> patterns;  // Those of -coverpkg.
};

struct BuildOptions {
  load::Options load;
  codegen::Options codegen;  // For the user's packages. The library takes only the modes.
  bool allErrors = false;
  bool listPackages = false;                   // Print the name of each that is compiled.
  std::string salt;                            // Keeps the user's packages apart from those of other builds.
  std::map<std::string, std::string> presets;  // The values of -X, by symbol.
  Strip strip = Strip::kDebugInfo;
  Stamping stamping = Stamping::kNever;
  BuildSettings recorded;  // The flags, as debug.ReadBuildInfo gives them.
  std::optional<CoverOptions> cover;
};

// The flags of every command that finds packages, after `own`.
std::vector<Flag> withLoadFlags(std::vector<Flag> own = {});
BuildOptions loadOptions(const Arguments& arguments);

// The flags of every command that compiles, after `own`.
std::vector<Flag> withBuildFlags(std::vector<Flag> own = {});
BuildOptions buildOptions(const Arguments& arguments);
codegen::Stage chooseStage(llvm::StringRef name);
std::vector<std::string> runtimeFiles(codegen::Modes modes);  // What a program is linked with, besides its packages.

inline constexpr Flag kAllErrorsFlag{"--all-errors", "",
                                     "Print every error, even on a terminal, which otherwise gets ten"};

}  // namespace mgo::tool
