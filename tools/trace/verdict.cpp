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
// Threads that get less than this share of the cores which they could use are said to be short of them.
constexpr double kFairShare = 0.8;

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

// Empty unless the goroutines that were on Ps together got much less than a core each, as far as there were cores.
std::string explainShortage(const Totals& totals, uint64_t cores) {
  double wanted = 0;
  for (size_t onPs = 2; onPs < totals.timeWithRunning.size(); ++onPs) {
    wanted += static_cast<double>(totals.timeWithRunning[onPs]) * static_cast<double>(std::min<uint64_t>(onPs, cores));
  }
  if (!totals.timed || cores == 1 || shareOf(totals.together, totals) < kSome ||
      totals.hadTogether >= kFairShare * wanted)
    return "";
  return formatv(
      "For {0} of the run several goroutines had Ps, but between them their threads then got only {1:F1} of the {2} "
      "cores. The rest went to other processes, or was withheld by a quota.",
      percent(shareOf(totals.together, totals)), totals.hadTogether / static_cast<double>(totals.together), cores);
}

void judgeParallelism(const Totals& totals, uint64_t cores, Verdict& verdict) {
  double parallel = shareOf(totals.parallel, totals);
  double concurrent = shareOf(totals.concurrent, totals);
  if (std::string shortage = explainShortage(totals, cores); !shortage.empty()) {
    verdict.headline =
        parallel < kMuch ? "Short of cores, and so hardly parallel" : "Short of cores, and so only partly parallel";
    verdict.explanation = shortage;
  } else if (parallel >= kSome) {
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

// Where the lock had been taken, for most of the time that goroutines waited for it at this line.
std::string describeHolder(const Recording& recording, const Totals& totals, const Site& line) {
  std::map<std::string, double> byPlace;
  for (const auto& [sites, time] : totals.lockWaits) {
    const Site& site = recording.sites[sites.first];
    if (site.line == line.line && site.file == line.file) byPlace[placeOf(recording.sites[sites.second])] += time;
  }
  if (byPlace.empty()) return "";
  return (byPlace.size() == 1 ? ", held from " : ", mostly held from ") +
         llvm::max_element(byPlace, llvm::less_second())->first;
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
  for (Row& row : verdict.lines) row.detail += describeHolder(recording, totals, recording.sites[row.site]);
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

std::string describeActivity(const Recording& recording, const Totals& totals, const Verdict& verdict) {
  std::vector<std::string> parts;
  for (auto [kind, number] : llvm::enumerate(llvm::ArrayRef(totals.marks).take_front(Mark::kSignal))) {
    parts.push_back(count(number, describe(static_cast<Mark::Kind>(kind))));
  }
  std::string text = llvm::join(parts, ", ") + " and " + count(totals.collections, "collection") + ".";
  if (totals.paused != 0) text += " The world was stopped for " + formatTime(totals.paused) + " in all.";
  if (totals.released != 0)
    text += formatv(" {0:F1} MB went back to the system.", static_cast<double>(totals.released) / 1024);
  auto found = [&](Verdict::Finding::Kind kind) {
    return llvm::any_of(verdict.findings, [&](const Verdict::Finding& finding) { return finding.kind == kind; });
  };
  if (found(Verdict::Finding::kStuck)) return text;
  if (!recording.end || !recording.end->soughtLeaks) return text + " Leaks were not looked for.";
  return found(Verdict::Finding::kUnfinished) ? text : text + " No leak was found: every goroutine finished.";
}

}  // namespace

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

Verdict judge(const Recording& recording, const History& history) {
  const Totals& totals = history.totals;
  Verdict verdict;
  verdict.title =
      formatv("{0} ran for {1}, with {2} on {3} and {4}", recording.program, formatTime(totals.end),
              count(totals.goroutines, "goroutine"), count(mostProcs(totals), "P"), count(recording.cores, "core"));
  judgeParallelism(totals, recording.cores, verdict);
  judgeWaits(recording, totals, verdict);
  addNotes(recording, history, verdict);
  addFindings(recording, history, verdict);
  verdict.activity = describeActivity(recording, totals, verdict);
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

  for (const Verdict::Finding& finding : verdict.findings) {
    out << "\n" << finding.title << (finding.kind <= Verdict::Finding::kCycle ? "\n" : ":\n");
    for (const Verdict::Entry& entry : finding.entries) {
      out << "  " << entry.who << "\n";
      for (const Verdict::Line& line : entry.lines) out << "    " << line.text << "\n";
    }
  }
  out << "\n";
  printWrapped(verdict.activity, out);
}

}  // namespace mgo::trace
