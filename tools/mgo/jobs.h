// Runs the steps of a build side by side, each in a forked process.
//
// Threads would not do: compiling a package interns new types, and the table of types has no
// lock. A fork shares all that has been parsed and checked, and changes only its own copy.
#pragma once

#include <deque>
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
// A job may run jobs of its own, on the processors that no other is using.
void runJobs(llvm::ArrayRef<Job> jobs);

// Work that a job passes on as it goes, if a processor is spare, and otherwise does itself.
class SideJobs {
 public:
  explicit SideJobs(std::string title) : title_(std::move(title)) {}
  void add(std::function<void()> run);
  void finish();  // If one has failed, this exits.

 private:
  void advance(size_t mostWaiting);

  std::string title_;
  std::deque<std::function<void()>> waiting_;
  std::vector<int> processes_;
};

}  // namespace mgo::tool
