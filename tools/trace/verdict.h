// What a run comes to, in plain words. The terminal and the page show the same.
#pragma once

#include "llvm/Support/raw_ostream.h"
#include "tools/trace/replay.h"

namespace mgo::trace {

struct Verdict {
  struct Row {
    std::string amount;
    double share;  // From 0 to 1.
    std::string what;
    std::string detail;
    SiteId site = 0;
  };

  // Goroutines that were started at one place, and are blocked for good at another.
  struct Stuck {
    std::string who;
    std::string waitsFor;
    SiteId origin;
    SiteId site;
    GoroutineId example;
  };

  std::string title;
  std::string headline;
  std::string explanation;
  std::vector<Row> shares;  // Of the run: parallel, only concurrent, and neither.
  std::vector<Row> reasons;
  std::vector<Row> lines;
  std::string activity;
  std::string stuckTitle;
  std::vector<Stuck> stuck;
  std::vector<std::string> notes;
};

Verdict judge(const Recording& recording, const History& history);
void print(const Verdict& verdict, const Recording& recording, llvm::raw_ostream& out);

}  // namespace mgo::trace
