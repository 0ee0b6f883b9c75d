// The cached output of tests that passed, by the rules that `go help test` gives.
//
// Package testing logs the files and environment variables that the tests consult. That log is kept under a key of the
// program and its arguments, and the output under a key that adds the state of all that the log names.
#pragma once

#include "frontend/load/targets.h"
#include "tools/mgo/cache.h"

namespace mgo::tool {

class TestResults {
 public:
  // Whether such a run may be cached at all. `words` are the program's arguments.
  static bool apply(const load::Target& target, llvm::ArrayRef<std::string> words);
  static void forgetAll(const Cache& cache);

  TestResults(const Cache& cache, const std::string& program, llvm::ArrayRef<std::string> words, std::string folder);

  std::optional<std::string> find() const;
  void store(llvm::StringRef log, llvm::StringRef output) const;

 private:
  std::optional<std::string> keyOfOutput(llvm::StringRef log) const;

  const Cache& cache_;
  std::string folder_;  // Where the tests run.
  KeyBuilder run_;
};

}  // namespace mgo::tool
