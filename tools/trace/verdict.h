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

  struct Line {
    std::string text;
    SiteId site = 0;  // The place that it names.
  };

  // A goroutine, which may stand for others like it.
  struct Entry {
    std::string who;
    GoroutineId example;
    std::vector<Line> lines;
  };

  struct Finding {
    enum Kind : uint8_t { kCrash, kCycle, kStuck, kUnfinished, kEarlier };
    Kind kind;
    std::string title;
    std::vector<Entry> entries;
    size_t leftOut = 0;  // Of the steps of a cycle.
  };

  std::string title;
  std::string headline;
  std::string explanation;
  std::vector<Row> shares;  // Of the run: parallel, only concurrent, and neither.
  std::vector<Row> reasons;
  std::vector<Row> lines;
  std::string activity;
  std::vector<Finding> findings;
  std::vector<std::string> notes;
};

Verdict judge(const Recording& recording, const History& history);
void addFindings(const Recording& recording, const History& history, Verdict& verdict);
void print(const Verdict& verdict, const Recording& recording, llvm::raw_ostream& out);
void printWrapped(llvm::StringRef text, llvm::raw_ostream& out);

}  // namespace mgo::trace
