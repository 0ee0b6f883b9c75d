#include "tools/mgo/explore_story.h"

#include <sys/syscall.h>

#include <map>

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "tools/trace/words.h"

namespace mgo::tool {
namespace {

using exchange::Line;

// What matters in a long turn, or a long story, is mostly how it ends, and where it leaves the plain schedule.
constexpr size_t kFirstRows = 2;
constexpr size_t kLastRows = 5;
constexpr size_t kTurnsOfShortStory = 14;
constexpr size_t kLastTurns = 5;
constexpr size_t kMostSwitches = 12;
constexpr size_t kMostGoroutines = 10;

std::string placeOf(const Line& line) {
  return (llvm::sys::path::filename(line.file) + ":" + llvm::Twine(line.line)).str();
}

std::string at(const Line& line) { return line.line == 0 ? "" : " at " + placeOf(line); }

// What one goroutine does until another takes over, or else a move of the clock.
struct Turn {
  uint32_t goroutine;
  std::string heading;
  bool departs = false;  // It ends in a pause, or is a stall.
  std::vector<std::pair<const Line*, std::string>> rows = {};
};

std::string verbOf(const Line& line) {
  if (line.kind == Line::kWait) return "waits";
  if (line.kind == Line::kPause) return line.words[0] == 0 ? "is paused after" : "is paused before";
  if (line.kind != Line::kCase) return line.words;
  return line.value == 0 ? "takes the default" : llvm::formatv("{0} {1}", line.words, line.value).str();
}

std::vector<Turn> turnsOf(llvm::ArrayRef<Line> lines) {
  std::vector<Turn> turns;
  std::map<uint32_t, std::string> origins;
  int64_t elapsed = 0;
  for (const Line& line : lines) {
    if (line.kind == Line::kStart && line.line != 0) origins[line.goroutine] = ", started" + at(line);
    if (line.kind == Line::kClock || line.kind == Line::kStall) {
      if (turns.empty() || turns.back().goroutine != 0) {
        turns.push_back({0, ""});
        elapsed = 0;
      }
      bool stalls = turns.back().departs |= line.kind == Line::kStall;
      elapsed += line.value;
      turns.back().heading = trace::formatTime(static_cast<double>(elapsed)) + " pass" +
                             (stalls ? ", although a goroutine could run" : "");
    }
    std::string verb = line.kind <= Line::kWait && line.line != 0 ? verbOf(line) : "";
    if (verb.empty()) continue;
    if (turns.empty() || turns.back().goroutine != line.goroutine) {
      std::string origin = std::exchange(origins[line.goroutine], "");
      turns.push_back({line.goroutine, llvm::formatv("goroutine {0}{1}", line.goroutine, origin)});
    }
    // One call may take many steps, of which the last says the most.
    auto& rows = turns.back().rows;
    if (!rows.empty() && rows.back().first->line == line.line && placeOf(*rows.back().first) == placeOf(line)) {
      if (verb == "is paused before" && rows.back().second == "calls") verb = "is paused in";
      if (verb != "is paused before") rows.pop_back();
    }
    rows.emplace_back(&line, verb);
    turns.back().departs = line.kind == Line::kPause;
  }
  return turns;
}

// The first turn is always told.
std::vector<bool> chooseTurns(llvm::ArrayRef<Turn> turns, bool ends) {
  std::vector<bool> told(turns.size(), turns.size() <= kTurnsOfShortStory);
  size_t switches = 0;
  for (size_t i = turns.size(); i-- > 0;) {
    if (i == 0 || (ends ? i + kLastTurns >= turns.size() : i < kTurnsOfShortStory)) told[i] = true;
    if (!turns[i].departs || switches++ >= kMostSwitches) continue;
    for (size_t near = std::max<size_t>(i, 1) - 1; near <= i + 1 && near < turns.size(); ++near) told[near] = true;
  }
  return told;
}

class Teller {
 public:
  explicit Teller(llvm::raw_ostream& out) : out_(out) {}

  void tellTurns(const Trial& trial) {
    std::vector<Turn> turns = turnsOf(trial.lines);
    if (turns.empty()) return;
    size_t width = 0;
    for (const Turn& turn : turns) {
      for (const auto& row : turn.rows) width = std::max(width, placeOf(*row.first).size());
    }
    auto printRow = [&](const std::pair<const Line*, std::string>& row) {
      std::string text = llvm::formatv("    {0}  {1,-18}  {2}", llvm::left_justify(placeOf(*row.first), width),
                                       row.second, sourceOf(*row.first));
      out_ << llvm::StringRef(text).rtrim() << "\n";
    };
    out_ << "\nWhat happened:\n";
    std::vector<bool> told = chooseTurns(turns, trial.result.ending != exchange::Ending::kEndless);
    for (auto [index, turn] : llvm::enumerate(turns)) {
      if (!told[index] && told[index - 1]) out_ << "  ...\n";
      if (!told[index]) continue;
      out_ << "  " << turn.heading << "\n";
      llvm::ArrayRef rows = turn.rows;
      if (rows.size() > kFirstRows + kLastRows + 1) {
        llvm::for_each(rows.take_front(kFirstRows), printRow);
        out_ << "    ... " << rows.size() - kFirstRows - kLastRows << " more steps\n";
        rows = rows.take_back(kLastRows);
      }
      llvm::for_each(rows, printRow);
    }
  }

  void tellWaits(llvm::ArrayRef<Line> lines, const Judge& judge) {
    size_t count = 0;
    for (; !lines.empty(); lines = lines.drop_front()) {
      const Line& line = lines[0];
      if (line.kind != Line::kBlocked && !judge.isLeak(lines)) continue;
      auto holders = lines.drop_front(2).take_while([](const Line& each) { return each.kind == Line::kHolder; });
      for (const Line& holder : holders) waitsFor_[line.goroutine].push_back(holder.goroutine);
      if (line.kind == Line::kBlocked && line.line == 0) continue;  // Such as package testing's own.
      if (count++ == 0) out_ << (line.kind == Line::kBlocked ? "\nWho is left:\n" : "\nWho has leaked:\n");
      if (count > kMostGoroutines && holders.empty()) continue;
      out_ << "  goroutine " << line.goroutine << " [" << line.words << "]" << at(line)
           << (lines[1].line != 0 ? ", started" : "") << at(lines[1]) << "\n";
      for (const Line& holder : holders) {
        out_ << "    waits for goroutine " << holder.goroutine << ", which took the lock" << at(holder) << "\n";
      }
    }
    if (count > kMostGoroutines) out_ << "  ... " << count << " in all\n";
    std::set<uint32_t> seen;
    std::vector<uint32_t> path;
    for (uint32_t goroutine : llvm::make_first_range(waitsFor_)) tellCycles(goroutine, seen, path);
  }

 private:
  void tellCycles(uint32_t goroutine, std::set<uint32_t>& seen, std::vector<uint32_t>& path) {
    if (auto start = llvm::find(path, goroutine); start != path.end()) {
      out_ << "  The cycle: ";
      for (uint32_t each : llvm::make_range(start, path.end())) out_ << "goroutine " << each << " -> ";
      out_ << "goroutine " << goroutine << "\n";
    }
    auto holders = waitsFor_.find(goroutine);
    if (!seen.insert(goroutine).second || holders == waitsFor_.end()) return;
    path.push_back(goroutine);
    for (uint32_t holder : holders->second) tellCycles(holder, seen, path);
    path.pop_back();
  }

  llvm::StringRef sourceOf(const Line& line) {
    constexpr size_t kWidest = 70;
    auto [entry, isNew] = files_.try_emplace(line.file);
    if (isNew) {
      if (auto file = llvm::MemoryBuffer::getFile(line.file)) entry->second = std::move(*file);
    }
    llvm::StringRef text = entry->second ? entry->second->getBuffer() : "";
    for (uint32_t i = 1; i < line.line; ++i) text = text.split('\n').second;
    return text.split('\n').first.trim().take_front(kWidest);
  }

  llvm::raw_ostream& out_;
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> files_;
  std::map<uint32_t, std::vector<uint32_t>> waitsFor_;
};

std::string nameOfCall(uint32_t number) {
#define MGO_CALL(name) \
  {                    \
    SYS_##name, #name  \
  }
  static const std::map<uint32_t, const char*> kNames = {
      MGO_CALL(read),    MGO_CALL(write),    MGO_CALL(pread64),    MGO_CALL(pwrite64), MGO_CALL(openat),
      MGO_CALL(close),   MGO_CALL(fstat),    MGO_CALL(newfstatat), MGO_CALL(lseek),    MGO_CALL(getdents64),
      MGO_CALL(mkdirat), MGO_CALL(unlinkat), MGO_CALL(renameat),   MGO_CALL(socket),   MGO_CALL(bind),
      MGO_CALL(listen),  MGO_CALL(connect),  MGO_CALL(accept4),    MGO_CALL(recvfrom), MGO_CALL(sendto),
      MGO_CALL(recvmsg), MGO_CALL(sendmsg),  MGO_CALL(writev),     MGO_CALL(pipe2),    MGO_CALL(getpid),
      MGO_CALL(waitid),  MGO_CALL(wait4),    MGO_CALL(kill),       MGO_CALL(execve),   MGO_CALL(flock)};
#undef MGO_CALL
  auto found = kNames.find(number);
  return found != kNames.end() ? found->second : "number " + std::to_string(number);
}

}  // namespace

void tellStory(const Trial& trial, const Judge& judge, llvm::raw_ostream& out) {
  Teller teller(out);
  teller.tellTurns(trial);
  teller.tellWaits(trial.lines, judge);
}

std::string describeCall(const Trial& trial, size_t index) {
  auto first = llvm::find_if(
      trial.lines, [&](const Line& line) { return line.kind == Line::kCall && std::cmp_equal(line.value, index); });
  return nameOfCall(trial.result.calls[index].number) + (first != trial.lines.end() ? at(*first) : "") +
         (index + 1 == exchange::Result::kMostCalls ? ", or a later one," : "");
}

}  // namespace mgo::tool
