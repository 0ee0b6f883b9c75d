// What a program records of the git repository that it was built from, by the rules of Go's -buildvcs.
#pragma once

#include "frontend/load/modules.h"

namespace mgo::tool {

using BuildSettings = std::vector<std::pair<std::string, std::string>>;

enum class Stamping : uint8_t { kNever, kIfPossible, kAlways };

struct Stamp {
  BuildSettings settings;
  std::string version;  // The main module's: a tag or a pseudo-version. It may be empty.
};

Stamp stampOf(const load::Place& main, Stamping stamping);

}  // namespace mgo::tool
