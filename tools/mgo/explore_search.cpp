#include "tools/mgo/explore_search.h"

#include <sys/wait.h>

#include <bit>
#include <deque>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::tool {
namespace {

using exchange::Line;
using Clock = std::chrono::steady_clock;

constexpr int kRaceStatus = 66;
constexpr int kCrashStatus = 2;

// A search may spend about so many steps on running schedules again without hurrying the clock.
constexpr uint64_t kLeastRetrialSteps = 30'000'000;
constexpr uint64_t kRetrialStepsPerSchedule = 3000;

class Progress {
 public:
  explicit Progress(llvm::StringRef title) : title_(title) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { llvm::errs() << (shown_ ? "\r\033[K" : ""); }

  void show(const llvm::Twine& state) {
    constexpr std::chrono::milliseconds kInterval(100);
    if (!onTerminal_ || Clock::now() - shownAt_ < kInterval) return;
    llvm::errs() << ("\r\033[Kexploring " + title_ + ": " + state).str();
    shownAt_ = Clock::now();
    shown_ = true;
  }

 private:
  llvm::StringRef title_;
  bool onTerminal_ = llvm::sys::Process::StandardErrIsDisplayed();
  bool shown_ = false;
  Clock::time_point shownAt_ = Clock::now();
};

// The same schedule, but with the goroutine left to run plainly, and each switch to it going to where it switched next.
std::vector<exchange::Switch> bypass(llvm::ArrayRef<exchange::Switch> switches, uint32_t goroutine) {
  std::vector<exchange::Switch> others;
  for (const exchange::Switch& each : switches) {
    if (each.from != goroutine) {
      others.push_back(each);
    } else if (!others.empty() && others.back().to == goroutine) {
      others.back().to = each.to;
    }
  }
  return others;
}

class Search {
 public:
  Search(const Subject& subject, Judge& judge, llvm::StringRef title)
      : subject_(subject), judge_(judge), progress_(title) {}

  Finding run(uint64_t schedules) {
    servers_.emplace_back(subject_);
    stepsForRetrials_ = kLeastRetrialSteps + schedules * kRetrialStepsPerSchedule;
    found_.plain = runAlone({});
    found_.schedules = 1;
    judge_.learnFromPlain(found_.plain);
    if (judge_.isSuspect(found_.plain)) {
      found_.plain = settle(found_.plain);
      judge_.learnFromPlain(found_.plain);
    }
    if (judge_.counts(found_.plain)) found_.failed = found_.plain;
    if (!found_.failed) stepLimit_ = stepLimitAfter(found_.plain.result.steps);
    if (!found_.failed && !llvm::StringRef(found_.plain.output).contains("testing: warning: no tests to run\n")) {
      unsigned cores = llvm::hardware_concurrency().compute_thread_count();
      while (servers_.size() < std::min<uint64_t>(cores, schedules)) servers_.emplace_back(subject_);
      runUntil(schedules);
    }
    if (found_.failed && servers_.size() > 1 && !repeats()) {
      // Schedules that run side by side may have fought over a file or a port.
      while (servers_.size() > 1) servers_.pop_back();
      found_.failed.reset();
      --found_.schedules;
      runUntil(schedules);
    }
    if (found_.failed) found_.repeats = repeats();
    if (found_.failed && found_.repeats) simplify(*found_.failed);
    return std::move(found_);
  }

 private:
  Seed seedAt(uint64_t index) const {
    return Seed::numbered(index << exchange::kScaleBits | std::bit_width(found_.plain.result.choices));
  }

  Trial runAlone(Seed seed) {
    constexpr uint64_t kStepsPerFork = 2000;
    Trial trial = servers_.front().run(std::move(seed), stepLimit_);
    spent_ += trial.result.steps + kStepsPerFork;
    return trial;
  }

  bool failsAs(const Trial& trial, const Trial& model) const {
    return judge_.counts(trial) && judge_.failureOf(trial) == judge_.failureOf(model) && trial.status == model.status;
  }

  bool repeats() { return found_.failed->hung || failsAs(runAlone(found_.failed->seed), *found_.failed); }

  // Returns what comes of a suspect's seed if the clock is not hurried, or the suspect itself if that is no clearer.
  Trial settle(Trial suspect) {
    if (!suspect.result.hurried) return suspect;
    Seed seed = suspect.seed;
    seed.unhurried = true;
    Trial trial = servers_.front().run(seed, kMostSteps);
    stepsForRetrials_ -= std::min(stepsForRetrials_, trial.result.steps);
    Failure failure = judge_.failureOf(trial);
    if (failure == Failure::kEndless && judge_.failureOf(suspect) != failure) {
      ++found_.unsettled;  // It may only be working until a distant time.
      return suspect;
    }
    if (failure != Failure::kEndless && judge_.counts(trial)) stepLimit_ = kMostSteps;
    return trial;
  }

  void runUntil(uint64_t schedules) {
    while (!found_.failed && found_.schedules < schedules) {
      std::optional<Trial> suspect = findSuspect(schedules);
      if (!suspect) return;
      if (Trial trial = settle(*suspect); judge_.counts(trial)) found_.failed = std::move(trial);
    }
  }

  // Stops after the one with the lowest number, which need not be the first to come in.
  std::optional<Trial> findSuspect(uint64_t schedules) {
    uint64_t next = found_.schedules;
    size_t running = 0;
    std::optional<Trial> suspect;
    std::vector<std::pair<uint64_t, int64_t>> timeouts;
    std::vector<uint64_t> unsettled;
    auto feed = [&](Server& server) {
      if (next >= schedules) return;
      server.begin(seedAt(next++), stepLimit_);
      ++running;
    };
    llvm::SmallVector<Server*> servers(llvm::make_pointer_range(servers_));
    for (Server* server : servers) feed(*server);
    for (; running != 0; --running) {
      Server& server = *servers[Server::awaitAny(servers)];
      Trial trial = server.end();
      uint64_t index = trial.seed.number >> exchange::kScaleBits;
      if (judge_.isTimeout(trial)) timeouts.emplace_back(index, trial.result.stall);
      if (index < schedules && judge_.isSuspect(trial)) {
        if (trial.result.hurried && stepsForRetrials_ == 0) {
          unsettled.push_back(index);
        } else {
          schedules = index + 1;
          suspect = std::move(trial);
        }
      }
      progress_.show(llvm::Twine(next - running + 1) + " of " + llvm::Twine(schedules) + " schedules");
      feed(server);
    }
    found_.schedules = schedules;
    for (auto [index, stall] : timeouts) {
      if (index >= schedules) continue;
      ++found_.timeouts;
      found_.leastTimeout = std::min(found_.leastTimeout, stall);
    }
    found_.unsettled += llvm::count_if(unsettled, [&](uint64_t index) { return index < schedules; });
    return suspect;
  }

  // The budget is in steps and not in time, so that the same seed comes out on every machine, unless the program waits
  // for real.
  bool hasBudget() const {
    constexpr uint64_t kBudget = 20'000'000;
    bool mayWait = found_.plain.result.callCount != 0;
    return spent_ < kBudget && (!mayWait || Clock::now() - foundAt_ < std::chrono::seconds(30));
  }

  // Often no one switch can go, and yet another schedule needs fewer. So a few more failures are shortened too.
  void simplify(Trial& best) {
    constexpr uint64_t kMoreSchedules = 300;
    constexpr int kMoreFailures = 12;
    spent_ = 0;
    foundAt_ = Clock::now();
    shorten(best);
    int failures = 0;
    for (uint64_t i = 0; i < kMoreSchedules && failures < kMoreFailures && best.switches.size() > 1 && hasBudget();
         ++i) {
      Seed seed = seedAt(found_.schedules + i);
      seed.unhurried = best.seed.unhurried;
      Trial other = runAlone(seed);
      if (!failsAs(other, best)) continue;
      ++failures;
      shorten(other);
      if (other.result.switchCount < best.result.switchCount) best = std::move(other);
    }
  }

  // Leaves out runs of switches, first long ones and then short, for as long as the failure stays.
  void shorten(Trial& best) {
    constexpr size_t kLongestSeed = 40;
    Trial original = best;
    auto attempt = [&](uint64_t number, std::vector<exchange::Switch> switches) {
      Trial trial = runAlone({number, /*scripted=*/true, original.seed.unhurried, std::move(switches)});
      progress_.show("shortening a schedule of " + llvm::Twine(best.switches.size()) + " switches");
      if (!failsAs(trial, original)) return false;
      best = std::move(trial);
      best.seed.switches = best.switches;  // Some may have come to mean nothing.
      return true;
    };
    if (best.hung || best.switches.size() != best.result.switchCount || !attempt(best.seed.number, best.switches))
      return;
    for (size_t before = SIZE_MAX; best.switches.size() < before;) {
      before = best.switches.size();
      for (size_t length = std::bit_ceil(before); length > 0; length /= 2) {
        for (size_t at = 0; at < best.switches.size() && hasBudget();) {
          std::vector<exchange::Switch> fewer = best.switches;
          auto first = fewer.begin() + static_cast<ptrdiff_t>(at);
          fewer.erase(first, first + static_cast<ptrdiff_t>(std::min(length, fewer.size() - at)));
          if (!attempt(best.seed.number, std::move(fewer))) at += std::max<size_t>(length / 2, 1);
        }
      }
    }
    for (size_t i = 0; i < best.switches.size() && hasBudget(); ++i)
      attempt(best.seed.number, bypass(best.switches, best.switches[i].from));
    if (best.switches.size() > kLongestSeed) best = original;
  }

  const Subject& subject_;
  Judge& judge_;
  Progress progress_;
  std::deque<Server> servers_;
  uint64_t stepLimit_ = kMostSteps;
  Finding found_;
  uint64_t stepsForRetrials_ = 0;
  uint64_t spent_ = 0;
  Clock::time_point foundAt_;
};

}  // namespace

void Judge::learnFromPlain(const Trial& plain) {
  for (auto [line, origin] : llvm::zip(plain.lines, llvm::drop_begin(plain.lines, !plain.lines.empty()))) {
    if (line.kind == Line::kStranded || line.kind == Line::kLasting) lasting_.emplace(origin.file, origin.line);
  }
}

bool Judge::isLeak(llvm::ArrayRef<Line> lines) const {
  return lines[0].kind == Line::kLeaked ||
         (lines[0].kind == Line::kStranded && !lasting_.contains({lines[1].file, lines[1].line}));
}

Failure Judge::failureOf(const Trial& trial) const {
  const exchange::Result& result = trial.result;
  int status = WIFEXITED(trial.status) ? WEXITSTATUS(trial.status) : kCrashStatus;
  if (result.exited) {
    for (llvm::ArrayRef lines = trial.lines; !lines.empty(); lines = lines.drop_front()) {
      if (isLeak(lines)) return Failure::kLeak;
    }
    return Failure::kNone;
  }
  if (trial.hung) return Failure::kHang;
  if (result.ending == exchange::Ending::kDeadlock) return Failure::kDeadlock;
  if (result.ending == exchange::Ending::kEndless) return Failure::kEndless;
  if (status == kRaceStatus) return Failure::kRace;
  if (status == kCrashStatus) return Failure::kCrash;
  return status == 0 ? Failure::kNone : isTest_ ? Failure::kTest : Failure::kStatus;
}

bool Judge::isTimeout(const Trial& trial) const {
  Failure failure = failureOf(trial);
  // No timeout, however fair, may cause one of these.
  if (failure == Failure::kNone || failure == Failure::kLeak || failure == Failure::kRace) return false;
  if (trial.result.misusedChannel && !trial.result.testFailed) return false;
  bool byTest = failure == Failure::kTest || trial.result.testFailed;
  return trial.result.stall > stall_.value_or(byTest ? exchange::kShortStall : exchange::kLongStall);
}

std::string Judge::checkOf(const Trial& trial) const {
  auto digits = [](uint64_t hash) { return llvm::utohexstr(hash % 4093, /*LowerCase=*/true, Seed::kCheckDigits); };
  // A schedule that does not end is cut off wherever the limit happens to be.
  Failure failure = failureOf(trial);
  std::string check = digits((failure == Failure::kEndless ? 0 : trial.result.fingerprint) + static_cast<int>(failure));
  for (const exchange::OutsideCall& call : llvm::ArrayRef(trial.result.calls, trial.result.callCount))
    check += digits(call.hash + call.number);
  return check;
}

Finding search(const Subject& subject, Judge& judge, uint64_t schedules, llvm::StringRef title) {
  return Search(subject, judge, title).run(schedules);
}

}  // namespace mgo::tool
