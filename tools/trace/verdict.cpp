#include "tools/trace/verdict.h"

#include <cmath>
#include <cstring>

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "tools/trace/words.h"

namespace mgo::trace {
namespace {

using llvm::formatv;
using Row = Verdict::Row;

// Shares of the run. Even goroutines that only sleep overlap for the moment in which they start.
constexpr double kMuch = 0.25;
constexpr double kSome = 0.05;
constexpr double kMoment = 0.01;
constexpr size_t kMostRows = 6;
constexpr size_t kMostStuck = 20;

std::string count(uint64_t number, llvm::StringRef noun) {
  return formatv("{0:N} {1}{2}", number, noun, number == 1 ? "" : "s");
}

std::string percent(double share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : std::to_string(std::lround(100 * share)) + "%";
}

double shareOf(Time time, const Totals& totals) { return static_cast<double>(time) / std::max<Time>(totals.end, 1); }

// The highest number, from 1 up, that was reached for this share of the run.
uint64_t highest(const std::vector<Time>& timeWith, double share, const Totals& totals) {
  Time time = 0;
  for (size_t number = timeWith.size(); number-- > 2;) {
    time += timeWith[number];
    if (shareOf(time, totals) >= share) return number;
  }
  return 1;
}

uint64_t mostRunning(const Totals& totals) { return highest(totals.timeWithRunning, kMoment, totals); }
// A program that sets GOMAXPROCS has had the default until then.
uint64_t mostProcs(const Totals& totals) { return highest(totals.timeWithProcs, kSome, totals); }

std::string explainParallel(const Totals& totals, uint64_t cores) {
  uint64_t onPs = mostRunning(totals);
  std::string text = formatv("Up to {0} goroutines ran at the same instant", std::min(onPs, cores));
  if (onPs < cores) return text + formatv(", on a machine with {0} cores.", cores).str();
  text += formatv(", one on each of the {0} cores.", cores);
  if (onPs > cores) text += formatv(" As many as {0} had a P at once, but Ps beyond the cores only take turns.", onPs);
  return text;
}

std::string explainConcurrent(const Totals& totals, uint64_t cores) {
  std::string text = formatv("Up to {0} existed at once, but ", count(totals.mostAlive, "goroutine"));
  double idle = totals.timeWithRunning.empty() ? 0 : shareOf(totals.timeWithRunning[0], totals);
  if (idle >= 0.5) return text + "for " + percent(idle) + " of the run none was running. Waiting takes no core.";
  if (cores == 1) return text + "there was only one core, so they took turns.";
  if (mostProcs(totals) == 1) return text + "GOMAXPROCS was 1, so they took turns.";
  return text + "they took turns: two were seldom running at the same instant.";
}

void judgeParallelism(const Totals& totals, uint64_t cores, Verdict& verdict) {
  double parallel = shareOf(totals.parallel, totals);
  double concurrent = shareOf(totals.concurrent, totals);
  if (parallel >= kSome) {
    bool allCores = mostRunning(totals) >= cores;
    verdict.headline = parallel < kMuch ? "Parallel only now and then"
                       : allCores       ? "Parallel, up to the core count"
                                        : "Parallel";
    verdict.explanation = explainParallel(totals, cores);
  } else if (parallel + concurrent >= kSome) {
    verdict.headline = "Concurrent, not parallel";
    verdict.explanation = explainConcurrent(totals, cores);
  } else {
    verdict.headline = "Sequential";
    verdict.explanation = totals.mostAlive > 1 ? "For nearly all of the run there was only one goroutine."
                                               : "There was only ever one goroutine.";
  }
  double alone = shareOf(totals.end - totals.parallel - totals.concurrent, totals);
  verdict.shares = {{percent(parallel), parallel, "parallel", "several goroutines ran at the same instant"},
                    {percent(concurrent), concurrent, "only concurrent", "several existed, but at most one ran"},
                    {percent(alone), alone, "sequential", "there was only one"}};
}

void keepLargest(std::vector<Row>& rows) {
  llvm::sort(rows, [](const Row& a, const Row& b) { return std::tie(b.share, a.what) < std::tie(a.share, b.what); });
  while (rows.size() > kMostRows || (rows.size() > 1 && rows.back().share < kMoment / 10)) rows.pop_back();
}

void judgeWaits(const Recording& recording, const Totals& totals, Verdict& verdict) {
  double all = totals.runnable + totals.heldUp;
  std::map<Stop, double> byReason;
  std::map<std::tuple<Stop, llvm::StringRef, uint32_t>, std::pair<SiteId, Waiting>> byLine;  // Inlining copies sites.
  for (const auto& [key, waiting] : totals.waits) {
    auto [stop, site] = key;
    all += waiting.total;
    byReason[stop] += waiting.total;
    auto& [example, sum] = byLine[{stop, recording.sites[site].file, recording.sites[site].line}];
    example = site;
    sum = {sum.count + waiting.count, sum.total + waiting.total};
  }
  if (all == 0) return;
  verdict.reasons.push_back({formatTime(totals.runnable), totals.runnable / all, "a free P, while ready to run", ""});
  verdict.reasons.push_back(
      {formatTime(totals.heldUp), totals.heldUp / all, "the collector, or a stop of the world", ""});
  for (auto [stop, total] : byReason)
    verdict.reasons.push_back({formatTime(total), total / all, waitsFor(stop).str(), ""});
  for (const auto& [key, line] : byLine) {
    auto [site, sum] = line;
    verdict.lines.push_back({formatTime(sum.total), sum.total / all, placeOf(recording.sites[site]),
                             formatv("{0} for {1}", count(sum.count, "wait"), waitsFor(std::get<Stop>(key))), site});
  }
  keepLargest(verdict.reasons);
  keepLargest(verdict.lines);
}

void findStuck(const Recording& recording, const History& history, Verdict& verdict) {
  bool deadlock = recording.end && recording.end->ending == Ending::kDeadlock;
  struct Group {
    GoroutineId first;
    uint64_t size;
  };
  std::map<std::tuple<Stop, std::string, std::string>, Group> groups;
  uint64_t total = 0;
  for (auto [id, g] : llvm::enumerate(history.goroutines)) {
    if (!g.leaked && (!deadlock || g.system || g.state != State::kWaiting)) continue;
    auto key = std::tuple(g.stop, placeOf(recording.sites[g.origin]), placeOf(recording.sites[g.site]));
    ++groups.try_emplace(key, Group{static_cast<GoroutineId>(id), 0}).first->second.size;
    ++total;
  }
  if (total == 0) return;
  verdict.stuckTitle = deadlock ? "Deadlock: " + count(total, "goroutine") + " blocked, and none left to run"
                                : "Leaked: " + count(total, "goroutine") + " that nothing can ever wake";
  auto sorted = llvm::to_vector(llvm::make_second_range(groups));
  llvm::sort(sorted, [](Group a, Group b) { return std::pair(b.size, a.first) < std::pair(a.size, b.first); });
  for (auto [first, size] : llvm::ArrayRef(sorted).take_front(kMostStuck)) {
    const Goroutine& g = history.goroutines[first];
    std::string who = formatv("goroutine {0} ({1})", g.number, nameOf(g, recording));
    if (size > 1) who += formatv(" and {0:N} more like it", size - 1);
    verdict.stuck.push_back({who, waitsFor(g.stop).str(), g.origin, g.site, first});
  }
  if (sorted.size() > kMostStuck) {
    verdict.notes.push_back(
        formatv("Only the largest {0} of {1} groups of blocked goroutines are listed.", kMostStuck, sorted.size()));
  }
}

std::string describeEnd(const std::optional<Recording::End>& end) {
  if (!end) return "The trace is cut short: the program was killed or is still running, or part of the file is lost.";
  switch (end->ending) {
    case Ending::kExit:
      return end->code == 0 ? "" : formatv("The program exited with status {0}.", end->code).str();
    case Ending::kPanic:
      return "The program ended in a panic.";
    case Ending::kFatalError:
      return "The program ended in a fatal error.";
    case Ending::kDeadlock:
      return "The program ended in a deadlock.";
    case Ending::kStopped:
      return "The program stopped the recording, and ran on.";
    case Ending::kSignal:
      break;
  }
  return formatv("The program was ended by signal {0} ({1}).", end->code, strsignal(static_cast<int>(end->code)));
}

void addNotes(const Recording& recording, const History& history, Verdict& verdict) {
  const Totals& totals = history.totals;
  if (totals.damaged) verdict.notes.emplace_back("The file is damaged. This is what could be read of it.");
  if (std::string end = describeEnd(recording.end); !end.empty() && (recording.end || !totals.damaged))
    verdict.notes.push_back(end);
  if (totals.inconsistencies != 0) {
    verdict.notes.push_back("The trace is inconsistent: " + count(totals.inconsistencies, "event") +
                            " cannot follow from the rest.");
  }
  if (history.timeline.from > 0 || history.timeline.to < totals.end) {
    verdict.notes.push_back(
        formatv("The timeline covers {0} to {1}, and the verdict the whole run. "
                "--from and --to choose another part.",
                formatTime(history.timeline.from), formatTime(history.timeline.to)));
  }
}

std::string describeActivity(const Recording& recording, const Totals& totals, bool anyStuck) {
  std::vector<std::string> parts;
  for (auto [kind, number] : llvm::enumerate(totals.marks)) {
    parts.push_back(count(number, describe(static_cast<Mark::Kind>(kind))));
  }
  std::string text = llvm::join(parts, ", ") + " and " + count(totals.collections, "collection") + ".";
  if (totals.paused != 0) text += " The world was stopped for " + formatTime(totals.paused) + " in all.";
  if (anyStuck) return text;
  return text + (recording.end && recording.end->soughtLeaks ? " No leak was found." : " Leaks were not looked for.");
}

void printWrapped(llvm::StringRef text, llvm::raw_ostream& out) {
  constexpr size_t kWidth = 80;
  size_t column = 0;
  for (llvm::StringRef word : llvm::split(text, ' ')) {
    bool fits = column + word.size() < kWidth;
    if (column != 0) out << (fits ? " " : "\n");
    column = (fits && column != 0 ? column + 1 : 0) + word.size();
    out << word;
  }
  out << "\n";
}

}  // namespace

Verdict judge(const Recording& recording, const History& history) {
  const Totals& totals = history.totals;
  Verdict verdict;
  verdict.title =
      formatv("{0} ran for {1}, with {2} on {3} and {4}", recording.program, formatTime(totals.end),
              count(totals.goroutines, "goroutine"), count(mostProcs(totals), "P"), count(recording.cores, "core"));
  judgeParallelism(totals, recording.cores, verdict);
  judgeWaits(recording, totals, verdict);
  addNotes(recording, history, verdict);
  findStuck(recording, history, verdict);
  verdict.activity = describeActivity(recording, totals, !verdict.stuck.empty());
  return verdict;
}

void print(const Verdict& verdict, const Recording& recording, llvm::raw_ostream& out) {
  out << verdict.title << ".\n";
  for (const std::string& note : verdict.notes) printWrapped(note, out);
  out << "\nVerdict: " << verdict.headline << ".\n";
  printWrapped(verdict.explanation, out);
  for (const Row& row : verdict.shares) out << formatv("{0,9}  {1,-15}  {2}\n", row.amount, row.what, row.detail);

  if (!verdict.reasons.empty()) out << "\nWhat the goroutines waited for, all added up:\n";
  for (const Row& row : verdict.reasons)
    out << formatv("{0,9}  {1,4}  {2}\n", row.amount, percent(row.share), row.what);
  if (!verdict.lines.empty()) out << "\nWhere they waited most:\n";
  for (const Row& row : verdict.lines) {
    out << formatv("{0,9}  {1} in {2}: {3}\n", row.amount, row.what, recording.sites[row.site].function, row.detail);
  }

  if (!verdict.stuck.empty()) out << "\n" << verdict.stuckTitle << ":\n";
  for (const Verdict::Stuck& stuck : verdict.stuck) {
    out << "  " << stuck.who << "\n";
    if (stuck.origin != 0) out << "    started at " << placeOf(recording.sites[stuck.origin]) << "\n";
    out << "    waits at " << placeOf(recording.sites[stuck.site]) << " for " << stuck.waitsFor << "\n";
  }
  out << "\n";
  printWrapped(verdict.activity, out);
}

}  // namespace mgo::trace
