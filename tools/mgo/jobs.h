// Runs the steps of a build side by side, each in a forked process.
//
// Threads would not do: compiling a package interns new types, and the table of types has no
// lock. A fork shares all that has been parsed and checked, and changes only its own copy.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "llvm/ADT/ArrayRef.h"

namespace mgo::tool {

struct Job {
  std::string title;          // Such as "compiling fmt".
  std::vector<size_t> after;  // The indices of the jobs that it waits for.
  std::function<void()> run;  // Leaves its results in the cache, or fails.
  // If it is set, the job's failure stops no other, and what it wrote to standard output is handed over here.
  std::function<void(bool succeeded, llvm::StringRef output)> finished = nullptr;
};

void limitJobs(size_t most);  // In place of the number of processors.

// Shows progress on a terminal. If a job fails, no more are started and this exits.
// A job that runs jobs of its own does so on its share of the processors.
void runJobs(llvm::ArrayRef<Job> jobs);

}  // namespace mgo::tool
