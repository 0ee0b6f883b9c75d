// -explore and -seed, for `mgo run`, `mgo test` and `mgo trace`. runtime/explore/explorer.h is the other half.
//
//   explore_seed.h    the text of a seed
//   explore_server.h  running one schedule
//   explore_search.h  running many, judging them, and shortening one that fails
//   explore_story.h   telling it
#pragma once

#include "frontend/load/targets.h"
#include "tools/mgo/command_line.h"

namespace mgo::tool {

inline constexpr Flag kSeedFlag{"-seed", "S", "Run under the one schedule that this seed decides"};
std::vector<Flag> withExploreFlags(std::vector<Flag> own);

// Whether the command line has -explore or -seed. Exits if the flags that go with those are wrong.
bool explores(const Arguments& arguments);

// In trace_command.cpp. The nanoseconds of a flag such as -from=1.5s.
int64_t timeFlag(const Arguments& arguments, llvm::StringRef flag, int64_t otherwise);

// Returns the exit status.
int exploreProgram(const Arguments& arguments, const std::string& executable, llvm::ArrayRef<std::string> words);
// Explores each test by itself, reports as `mgo test` does, and returns whether all passed.
bool exploreTests(const Arguments& arguments, const std::string& executable, llvm::ArrayRef<std::string> words,
                  const load::Target& target);

}  // namespace mgo::tool
