// The search for a schedule that fails, and then for the shortest that fails in the same way.
#pragma once

#include <set>

#include "tools/mgo/explore_server.h"

namespace mgo::tool {

enum class Failure : uint8_t { kNone, kStatus, kCrash, kTest, kRace, kDeadlock, kLeak, kEndless, kHang };

// Tells failures from what a correct program may also do.
class Judge {
 public:
  // A program may give up on a goroutine that is too slow, and a test may fail if it does. So a failure counts only if
  // the schedule has stalled goroutines for no longer than the kind of failure allows, or than `stall` if that is set.
  Judge(const Subject& subject, std::optional<int64_t> stall) : isTest_(!subject.folder.empty()), stall_(stall) {}

  // A goroutine that the plain schedule leaves behind is meant to last, and so are all from its go statement.
  void learnFromPlain(const Trial& plain);

  Failure failureOf(const Trial& trial) const;
  bool isTimeout(const Trial& trial) const;
  // Even one that is suspect does not count if the clock was hurried, since that may be all that is wrong.
  bool isSuspect(const Trial& trial) const { return failureOf(trial) != Failure::kNone && !isTimeout(trial); }
  bool counts(const Trial& trial) const { return isSuspect(trial) && !trial.result.hurried; }
  // Whether `lines` starts with a goroutine that has leaked.
  bool isLeak(llvm::ArrayRef<exchange::Line> lines) const;
  std::string checkOf(const Trial& trial) const;

 private:
  bool isTest_;
  std::optional<int64_t> stall_;
  std::set<std::pair<std::string, uint32_t>> lasting_;
};

struct Finding {
  uint64_t schedules = 0;  // Up to the one that failed.
  uint64_t timeouts = 0;   // Those among them that failed, but do not count.
  int64_t leastTimeout = INT64_MAX;
  uint64_t unsettled = 0;  // Those that failed with the clock hurried, and were too long to run without.
  std::optional<Trial> failed = {};
  bool repeats = true;
  Trial plain = {};
};

constexpr uint64_t kMostSteps = 100'000'000;
// Returns the limit beyond which a schedule is taken not to end, given that the plain one took so many steps.
inline uint64_t stepLimitAfter(uint64_t plain) { return std::max<uint64_t>(5'000'000, 100 * plain); }

// What it finds does not depend on the number of cores. `title` goes with the progress on a terminal.
Finding search(const Subject& subject, Judge& judge, uint64_t schedules, llvm::StringRef title);

}  // namespace mgo::tool
