// The goroutines that a verdict names: the one that crashed, those that are stuck or were left unfinished, and those
// that were already waiting when the timeline begins.
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "tools/trace/verdict.h"
#include "tools/trace/words.h"

namespace mgo::trace {
namespace {

using Entry = Verdict::Entry;
using Finding = Verdict::Finding;
using Line = Verdict::Line;

constexpr size_t kMostEntries = 20;
constexpr size_t kMostHolders = 3;

class Finder {
 public:
  Finder(const Recording& recording, const History& history, Verdict& verdict)
      : recording_(recording), history_(history), verdict_(verdict) {
    for (const Hold& hold : history.holds) holds_[hold.waiter].push_back(hold);
  }

  void run() {
    findCrash();
    if (!findCycle(/*locksOnly=*/true)) findCycle(/*locksOnly=*/false);
    findStuck();
    findUnfinished();
    findEarlierWaits();
  }

 private:
  const Goroutine& at(GoroutineId id) const { return history_.goroutines[id]; }
  std::string place(SiteId site) const { return placeOf(recording_.sites[site]); }
  bool endedIn(Ending ending) const { return recording_.end && recording_.end->ending == ending; }
  static bool isWaiting(const Goroutine& g) { return g.state == State::kWaiting && !waitsFor(g.stop).empty(); }
  bool isStuck(const Goroutine& g) const {
    return g.leaked || (endedIn(Ending::kDeadlock) && !g.system && isWaiting(g));
  }

  llvm::ArrayRef<Hold> holdsOf(GoroutineId id) const {
    auto found = holds_.find(id);
    return found != holds_.end() && isWaiting(at(id)) ? llvm::ArrayRef(found->second) : llvm::ArrayRef<Hold>();
  }

  // ---- Words

  std::string who(GoroutineId id) const {
    return id == 0 ? "another goroutine"
                   : llvm::formatv("goroutine {0} ({1})", at(id).number, nameOf(at(id), recording_)).str();
  }

  Entry entryFor(GoroutineId id) const {
    Entry entry{who(id), id, {}};
    if (SiteId origin = at(id).origin) entry.lines.push_back({"started at " + place(origin), origin});
    return entry;
  }

  Line wait(Stop stop, SiteId site) const { return {"waits at " + place(site) + " for " + waitsFor(stop).str(), site}; }

  Line describeHold(const Hold& hold) const {
    Stop stop = at(hold.waiter).stop;
    if (!isLock(stop)) return {"which " + who(hold.holder) + " can still reach"};
    std::string holder = hold.holder == hold.waiter ? "that same goroutine" : who(hold.holder);
    std::string text = (stop == Stop::kReadLock ? "held, or asked for, by " : "held by ") + holder;
    if (hold.site != 0) text += ", from " + place(hold.site);
    if (hold.holder != 0 && at(hold.holder).state == State::kDead) text += "; it ended without unlocking";
    return {text, hold.site};
  }

  // Where the goroutine was when the recording ended.
  Line lastPlace(const Goroutine& g) const {
    if (isWaiting(g)) return wait(g.stop, g.site);
    if (g.stop == kStillRunning) return {g.state == State::kRunnable ? "had yet to run" : "was running"};
    // The stop of the world at an exit is what interrupts those that are running.
    bool running = g.stop == Stop::kPreemptedForRuntime || g.stop == Stop::kRuntimeCall;
    return {(running ? "was running at " : "was ready to go on from ") + place(g.site), g.site};
  }

  Entry lastEntryFor(GoroutineId id) const {
    Entry entry = entryFor(id);
    entry.lines.push_back(lastPlace(at(id)));
    for (const Hold& hold : holdsOf(id).take_front(kMostHolders)) entry.lines.push_back(describeHold(hold));
    return entry;
  }

  // ---- Goroutines that were started at one place, and are now doing the same at another, share an entry.

  struct Group {
    size_t first;
    uint64_t size;
  };
  using Groups = std::map<std::tuple<Stop, State, llvm::StringRef, uint32_t, llvm::StringRef, uint32_t>, Group>;

  void join(Groups& groups, size_t index, Stop stop, State state, SiteId origin, SiteId site) const {
    const Site& from = recording_.sites[origin];
    const Site& where = recording_.sites[site];
    ++groups.try_emplace({stop, state, from.file, from.line, where.file, where.line}, Group{index, 0})
          .first->second.size;
  }

  // `title` has a place for the number of goroutines.
  void add(Finding::Kind kind, const char* title, const Groups& groups, llvm::function_ref<Entry(size_t)> describe) {
    if (groups.empty()) return;
    auto sorted = llvm::to_vector(llvm::make_second_range(groups));
    llvm::sort(sorted, [](Group a, Group b) { return std::pair(b.size, a.first) < std::pair(a.size, b.first); });
    uint64_t total = llvm::sum_of(llvm::map_range(sorted, [](Group group) { return group.size; }));
    Finding finding{kind, llvm::formatv(title, count(total, "goroutine")), {}};
    for (auto [first, size] : llvm::ArrayRef(sorted).take_front(kMostEntries)) {
      Entry& entry = finding.entries.emplace_back(describe(first));
      if (size > 1) entry.who += llvm::formatv(" and {0:N} more like it", size - 1);
    }
    if (sorted.size() > kMostEntries)
      finding.title += llvm::formatv(", in {0} groups, of which these are the largest", sorted.size());
    verdict_.findings.push_back(std::move(finding));
  }

  void addAll(Finding::Kind kind, const char* title, llvm::function_ref<bool(const Goroutine&)> belongs) {
    Groups groups;
    for (auto [id, g] : llvm::enumerate(history_.goroutines)) {
      if (belongs(g)) join(groups, id, g.stop, g.state, g.origin, g.site);
    }
    add(kind, title, groups, [&](size_t id) { return lastEntryFor(id); });
  }

  // ---- The findings

  void findCrash() {
    if (!recording_.crash) return;
    const auto& [number, site, message] = *recording_.crash;
    GoroutineId id = history_.crashed;
    Entry entry = id != 0 ? entryFor(id) : Entry{"the runtime, outside any goroutine", 0, {}};
    if (site != 0)
      entry.lines.push_back({"crashed at " + place(site) + " in " + recording_.sites[site].function, site});
    for (const std::string& line : llvm::drop_begin(message, message.empty() ? 0 : 1)) entry.lines.push_back({line});
    verdict_.findings.push_back(
        {Finding::kCrash, "Crashed: " + (message.empty() ? "no message" : message[0]), {entry}});
  }

  // A depth-first search, with a stack of its own because a chain of goroutines may be of any length.
  bool findCycle(bool locksOnly) {
    enum Visit : uint8_t { kNew, kOnPath, kDone };
    llvm::DenseMap<GoroutineId, Visit> visits;
    std::vector<std::pair<GoroutineId, size_t>> path;  // With how many of its holds have been followed.
    auto enter = [&](GoroutineId id) {
      visits[id] = kOnPath;
      path.emplace_back(id, 0);
    };
    for (const Hold& root : history_.holds) {
      if (visits.lookup(root.waiter) == kNew) enter(root.waiter);
      while (!path.empty()) {
        auto& [id, followed] = path.back();
        if (followed == holdsOf(id).size() || (locksOnly && !isLock(at(id).stop))) {
          visits[id] = kDone;
          path.pop_back();
        } else if (GoroutineId next = holdsOf(id)[followed++].holder; visits.lookup(next) == kNew) {
          enter(next);
        } else if (visits.lookup(next) == kOnPath) {
          addCycle(llvm::ArrayRef(path).drop_until([&](auto step) { return step.first == next; }));
          return true;
        }
      }
    }
    return false;
  }

  void addCycle(std::vector<std::pair<GoroutineId, size_t>> steps) {
    std::ranges::rotate(steps, llvm::min_element(steps));  // The oldest goroutine comes first.
    Finding finding{Finding::kCycle, "A cycle, in which each waits for the next: ", {}};
    for (auto [id, followed] : llvm::ArrayRef(steps).take_front(kMostEntries)) {
      finding.title += llvm::formatv("g{0} -> ", at(id).number);
      finding.entries.push_back({who(id), id, {lastPlace(at(id)), describeHold(holdsOf(id)[followed - 1])}});
    }
    if (steps.size() > kMostEntries) finding.title += llvm::formatv("{0:N} more -> ", steps.size() - kMostEntries);
    finding.title += llvm::formatv("g{0}", at(steps[0].first).number);
    finding.leftOut = steps.size() - finding.entries.size();
    verdict_.findings.push_back(std::move(finding));
  }

  void findStuck() {
    addAll(Finding::kStuck,
           endedIn(Ending::kDeadlock) ? "Deadlock: {0} blocked, and none left to run"
                                      : "Leaked: {0} that nothing can ever wake",
           [&](const Goroutine& g) { return isStuck(g); });
  }

  void findUnfinished() {
    if (!recording_.end || endedIn(Ending::kStopped) || endedIn(Ending::kDeadlock)) return;
    addAll(Finding::kUnfinished, "Unfinished: {0} that the end of the program cut short", [&](const Goroutine& g) {
      // The goroutine that exits is the one that stops the world or, if that is not needed, is taken to be main.
      bool exits =
          endedIn(Ending::kExit) && (g.stop == Stop::kRuntimeCall || (g.stop == kStillRunning && g.number == 1));
      return !g.system && g.state != State::kDead && g.stop != kCrashed && !exits && !isStuck(g);
    });
  }

  void findEarlierWaits() {
    const Timeline& timeline = history_.timeline;
    auto earlier =
        llvm::ArrayRef(timeline.slices).take_while([&](const Slice& slice) { return slice.end < timeline.from; });
    if (earlier.empty()) return;
    llvm::DenseMap<GoroutineId, const Slice*> nextRuns;
    for (const Slice& slice : llvm::drop_begin(timeline.slices, earlier.size()))
      nextRuns.try_emplace(slice.goroutine, &slice);
    Groups groups;
    for (auto [index, slice] : llvm::enumerate(earlier)) {
      const Goroutine& g = at(slice.goroutine);
      const Slice* next = nextRuns.lookup(slice.goroutine);
      bool waits = next != nullptr ? next->ready > timeline.from : isWaiting(g) || g.since > timeline.from;
      if (waits && !g.system && !waitsFor(slice.stop).empty())
        join(groups, index, slice.stop, State::kWaiting, g.origin, slice.site);
    }
    add(Finding::kEarlier, "Already waiting when the timeline begins: {0}", groups, [&](size_t index) {
      const Slice& slice = earlier[index];
      Entry entry = entryFor(slice.goroutine);
      entry.lines.push_back(wait(slice.stop, slice.site));
      std::string until = "it never runs again";
      if (const Slice* next = nextRuns.lookup(slice.goroutine)) {
        until = "at " + formatTime(next->ready) + " it is " + describe(next->cause).str();
        if (next->waker != 0) until += " by " + who(next->waker);
      }
      entry.lines.push_back({"since " + formatTime(slice.end) + ", and " + until});
      return entry;
    });
  }

  const Recording& recording_;
  const History& history_;
  Verdict& verdict_;
  llvm::DenseMap<GoroutineId, std::vector<Hold>> holds_;  // By waiter.
};

}  // namespace

void addFindings(const Recording& recording, const History& history, Verdict& verdict) {
  Finder(recording, history, verdict).run();
}

}  // namespace mgo::trace
