// One run of a test program, summed up in Go's format.
#pragma once

#include "frontend/load/targets.h"
#include "tools/mgo/cache.h"
#include "tools/mgo/test_report.h"

namespace mgo::tool {

struct TestRun {
  const load::Target& target;
  std::string program;
  std::vector<std::string> words;              // The arguments that its result depends on.
  std::vector<std::string> scratchWords = {};  // Those that name temporary files.
  std::vector<std::string> launcher = {};      // From -exec.
  std::string coverFolder = {};                // For $GOCOVERDIR.
  const Cache* results = nullptr;              // Null if it must really run.
  bool live = false;                           // Show all its output as it comes, even if it passes.
  bool json = false;
  bool showStatus = false;  // Print the exit status after a failure.
};

bool runTests(TestRun run, TestReport& report);  // Returns whether they passed.

}  // namespace mgo::tool
