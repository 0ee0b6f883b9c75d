// Writes the main package of a test program, which hands package testing the functions to run.
#pragma once

#include "frontend/load/loader.h"

namespace mgo::tool {

struct TestSettings {
  std::string coverMode;             // Empty without coverage.
  std::string coverSuffix;           // What follows "of statements".
  std::vector<std::string> covered;  // The import paths that the percentage and the profile are about.
  bool fuzzCounters = false;
  bool checkGodebug = false;
};

std::string writeTestMain(const load::TestPackages& packages, const load::Place& place, const TestSettings& settings,
                          const SourceManager& sources, Diagnostics& diagnostics);

}  // namespace mgo::tool
