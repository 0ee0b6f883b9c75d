#include "tools/trace/replay.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "tools/trace/event_order.h"
#include "tools/trace/regions.h"
#include "tools/trace/threads.h"

namespace mgo::trace {
namespace {

using abi::trace::kSharedStream;
using Kind = abi::trace::Event;

// A shorter system call counts as running.
constexpr Time kLongSyscall = 100'000;
// When a P's queue holds more, the runtime moves the second number to the global one.
constexpr int64_t kQueueCapacity = 257;
constexpr int64_t kQueueSpill = 128;
constexpr uint64_t kKilobyte = 1024;

struct Processor {
  GoroutineId running = 0;
  GoroutineId inSyscall = 0;
  Time ready = 0;  // These two are of the one that is running.
  Choice choice;
  // What events have said of the next wake-up and the next stop.
  Choice selected;
  GoroutineId holder = 0;
  SiteId heldFrom = 0;
  int64_t queued = 0;
  std::optional<Time> spanStart[Span::kKinds];
};

void addTime(std::vector<Time>& times, size_t index, Time time) {
  if (times.size() <= index) times.resize(index + 1);
  times[index] += time;
}

// One that stops for the runtime's sake keeps its turn, and so joins no queue.
bool isQueued(const Goroutine& g) {
  return g.state == State::kRunnable && g.stop != Stop::kPreemptedForRuntime && g.stop != Stop::kRuntimeCall;
}

class Replay {
 public:
  Replay(const Recording& recording, Time from, Time to, size_t mostRecords)
      : recording_(recording), order_(recording), recordsLeft_(mostRecords) {
    size_t count = kSharedStream;
    while (count > 1 && recording.streams[count - 1].empty()) --count;
    timeline_.from = from;
    timeline_.to = to;
    timeline_.queues.resize(count);
    history_.goroutines.push_back({.system = true, .state = State::kDead});
  }

  History run() && {
    while (auto step = order_.next([&](const Event& event) { return isPossible(event); })) {
      advanceTo(step->tick);
      p_ = step->stream;
      step->event ? apply(*step->event) : loseSight();
      sample(timeline_.existing, existing_);
      sample(timeline_.running, running_);
      sample(timeline_.globalQueue, std::max<int64_t>(runnable_ - queued_, 0));
    }
    for (GoroutineId id = 1; id < history_.goroutines.size(); ++id) countTime(at(id));
    for (const auto& [key, waiting] : waits_) totals_.waits[{static_cast<Stop>(key.first), key.second}] = waiting;
    totals_.lockWaits = {lockWaits_.begin(), lockWaits_.end()};
    threads_.finish();
    regions_.finish();
    findHolders();
    if (recording_.cores == 1) totals_.parallel = 0;
    totals_.concurrent -= totals_.parallel;
    totals_.end = now_;
    totals_.damaged = recording_.damaged || order_.anyDamaged();
    timeline_.to = std::min(timeline_.to, now_);
    return std::move(history_);
  }

 private:
  Goroutine& at(GoroutineId id) { return history_.goroutines[id]; }
  Processor& here() { return processors_[p_]; }
  SiteId site(uint64_t number) const { return number < recording_.sites.size() ? number : 0; }
  static uint64_t keyOf(uint64_t number) { return number % (uint64_t{1} << 62); }  // DenseMap reserves the largest.
  GoroutineId find(const Event& event) const { return alive_.lookup(keyOf(event.goroutine)); }

  // ---- Time

  // The leak finder runs after the end. Its events happen in no time, and are not shown.
  void advanceTo(uint64_t tick) {
    over_ = over_ || (recording_.end && tick > recording_.end->tick);
    Time elapsed = std::max<Time>(recording_.timeOf(over_ ? recording_.end->tick : tick) - now_, 0);
    threads_.advance(elapsed, running_ > 1);
    now_ += elapsed;
    addTime(totals_.timeWithRunning, running_, elapsed);
    addTime(totals_.timeWithProcs, procs_, elapsed);
    if (existing_ > 1) totals_.concurrent += elapsed;  // What was parallel is taken off at the end.
    if (now_ >= timeline_.from && !earlier_.empty()) {
      llvm::append_range(timeline_.slices, llvm::make_second_range(earlier_));
      earlier_.shrink_and_clear();
      llvm::sort(timeline_.slices, [](const Slice& a, const Slice& b) {
        return std::pair(a.end, a.goroutine) < std::pair(b.end, b.goroutine);
      });
    }
  }

  // Whether something that began at `start`, and ends now, goes into the timeline.
  bool keep(Time start) {
    if (now_ < timeline_.from || start > timeline_.to || (over_ && start == now_)) return false;
    if (--recordsLeft_ == 0) timeline_.to = std::min(timeline_.to, now_);
    return true;
  }

  void sample(Series& series, int64_t value) {
    if (over_ || now_ > timeline_.to) return;
    Time time = std::max(now_, timeline_.from);
    if (!series.empty() && series.back().time == time) {
      series.pop_back();
      recordsLeft_ += now_ >= timeline_.from;
    }
    bool changed = value != (series.empty() ? 0 : series.back().value);
    if (changed && (now_ < timeline_.from || keep(now_))) series.push_back({time, value});
  }

  void addSlice(const Slice& slice) {
    Goroutine& g = at(slice.goroutine);
    if (now_ < timeline_.from) {
      slice.stop == Stop::kExit ? void(earlier_.erase(slice.goroutine)) : void(earlier_[slice.goroutine] = slice);
    } else if (slice.start > timeline_.to ? g.created <= timeline_.to && !std::exchange(g.ranAfterTimeline, true)
                                          : keep(slice.start)) {
      timeline_.slices.push_back(slice);
    }
  }

  // Returns the mark if it goes into the timeline.
  Mark* mark(Mark made) {
    totals_.marks[made.kind] += !over_;
    made.time = now_;
    made.p = p_;
    return keep(now_) ? &timeline_.marks.emplace_back(made) : nullptr;
  }

  void endSpan(uint16_t p, Span::Kind kind) {
    Processor& processor = processors_[p];
    std::optional<Time> start = std::exchange(processor.spanStart[kind], std::nullopt);
    GoroutineId goroutine = kind == Span::kSyscall ? std::exchange(processor.inSyscall, 0) : processor.running;
    if (start && kind == Span::kPause) totals_.paused = std::min(totals_.paused + now_ - *start, kForever);
    if (start && keep(*start)) timeline_.spans.push_back({*start, now_, goroutine, threads_.on(p), p, kind});
    if (kind == Span::kSyscall) threads_.setInKernel(p, false);
  }

  // ---- Goroutines

  void countTime(const Goroutine& g) {
    if (g.system || now_ == g.since) return;
    auto time = static_cast<double>(now_ - g.since);
    if (g.state == State::kRunnable) (isQueued(g) ? totals_.runnable : totals_.heldUp) += time;
    if (g.state != State::kWaiting || g.stop >= kStillRunning) return;
    Waiting& waiting = waits_[{static_cast<unsigned>(g.stop), g.site}];
    ++waiting.count;
    waiting.total += time;
    if (g.heldFrom != 0) lockWaits_[{g.site, g.heldFrom}] += time;
  }

  void become(Goroutine& g, State next) {
    countTime(g);
    runnable_ -= isQueued(g);
    if (!g.system) {
      running_ += (next == State::kRunning) - (g.state == State::kRunning);
      existing_ += (next != State::kDead) - (g.state != State::kDead);
      totals_.mostAlive = std::max(totals_.mostAlive, existing_);
    }
    g.state = next;
    g.since = now_;
    runnable_ += isQueued(g);
  }

  // Only a run tells the true length of a queue. Between runs we reckon it.
  void setQueue(uint16_t p, int64_t length) {
    if (p >= timeline_.queues.size()) return;
    length = std::clamp<int64_t>(length > kQueueCapacity ? length - kQueueSpill : length, 0, kQueueCapacity);
    queued_ += length - std::exchange(processors_[p].queued, length);
    sample(timeline_.queues[p], length);
  }

  GoroutineId add(const Event& event, Goroutine g) {
    g.number = event.goroutine;
    g.created = now_;
    g.state = State::kDead;
    totals_.goroutines += !g.system;
    become(history_.goroutines.emplace_back(g), State::kRunnable);
    return alive_[keyOf(event.goroutine)] = history_.goroutines.size() - 1;
  }

  void create(const Event& event) {
    GoroutineId parent = here().running;
    SiteId delegate = delegates_.lookup(parent);
    delegates_.erase(parent);
    add(event, {.function = delegate != 0 ? delegate : site(event.fields[0]),
                .origin = site(event.fields[1]),
                .parent = parent,
                .system = (event.fields[2] & abi::trace::kSystem) != 0,
                .waker = parent});
    setQueue(p_, here().queued + 1);
  }

  void start(GoroutineId id) {
    stop(p_, kStillRunning, 0);
    if (at(id).state == State::kRunning) stop(at(id).p, kStillRunning, 0);
    Goroutine& g = at(id);
    if (g.state != State::kRunnable) {
      g.cause = Cause::kUnknown;
      become(g, State::kRunnable);
    }
    here().running = id;
    here().ready = g.since;
    here().choice = std::exchange(g.choice, {});
    threads_.stopSpinning(p_);
    threads_.setRunning(p_, !g.system);
    g.p = p_;
    g.thread = threads_.on(p_);
    become(g, State::kRunning);
  }

  void stop(uint16_t p, Stop why, SiteId where) {
    Processor& processor = processors_[p];
    GoroutineId id = std::exchange(processor.running, 0);
    if (id == 0) return;
    Goroutine& g = at(id);
    threads_.setRunning(p, false);
    GoroutineId holder = std::exchange(processor.holder, 0);
    g.heldFrom = std::exchange(processor.heldFrom, 0);
    if (p != kSharedStream) {
      addSlice({processor.ready, g.since, now_, id, g.cause <= Cause::kWoken ? g.waker : 0, where, holder, g.heldFrom,
                g.thread, p, g.cause, over_ ? kStillRunning : why, processor.choice});
    }
    g.stop = why;
    g.site = where;
    nameTask(g);
    if (isPreemption(why)) mark({.kind = Mark::kPreemption, .goroutine = id});
    if (why == Stop::kExit) {
      alive_.erase(keyOf(g.number));
      become(g, State::kDead);
    } else if (parks(why) && std::exchange(g.wokenEarly, false)) {
      std::tie(g.cause, g.waker) = earlyWakes_.lookup(id);
      earlyWakes_.erase(id);
      become(g, State::kRunnable);
    } else {
      g.cause = Cause::kResumed;
      become(g, parks(why) || why >= Stop::kSyscall ? State::kWaiting : State::kRunnable);
    }
  }

  // Version 1 names all that WaitGroup.Go starts after one wrapper. The user's code in which it stops is a better name.
  void nameTask(Goroutine& g) const {
    const Site& function = recording_.sites[g.function];
    if (function.library && g.site != 0 && llvm::StringRef(function.function).starts_with("sync.(*WaitGroup).Go")) {
      g.function = g.site;
    }
  }

  void wake(GoroutineId id) {
    Goroutine& g = at(id);
    GoroutineId waker = here().running;
    Cause cause = Cause::kWoken;
    if (waker == 0) {
      bool semaphore = g.state == State::kWaiting && g.stop == Stop::kSemaphore;
      cause = g.stop == Stop::kIo || p_ == kSharedStream ? Cause::kNetpoll
              : semaphore                                ? Cause::kCollector
                                                         : Cause::kTimer;
    }
    if (cause == Cause::kNetpoll) mark({.kind = Mark::kNetpoll, .goroutine = id});
    g.choice = std::exchange(here().selected, {});
    if (g.state != State::kWaiting) {
      g.wokenEarly = true;
      earlyWakes_[id] = {cause, waker};
      return;
    }
    g.cause = cause;
    g.waker = waker;
    become(g, State::kRunnable);
    setQueue(p_, here().queued + 1);
  }

  void enterSyscall(const Event& event) {
    const std::optional<Event>& next = order_.peek(p_);
    if (next && next->kind == Kind::kSyscallEnd && recording_.timeOf(next->tick - event.tick) < kLongSyscall) return;
    here().inSyscall = here().running;
    here().spanStart[Span::kSyscall] = now_;
    stop(p_, Stop::kSyscall, site(event.fields[0]));
    threads_.setInKernel(p_, true);
  }

  // Sysmon takes Ps from system calls, and so does a P that is stopping the world.
  void handOff() {
    auto stopper = llvm::find_if(llvm::ArrayRef(processors_).take_front(timeline_.queues.size()),
                                 [](const Processor& p) { return p.spanStart[Span::kPause]; });
    size_t p = stopper - processors_.data();
    mark({.kind = Mark::kHandOff,
          .goroutine = here().inSyscall,
          .thread = p < timeline_.queues.size() ? threads_.on(p) : threads_.sysmon(),
          .victim = threads_.on(p_)});
    endSpan(p_, Span::kSyscall);
    threads_.handOff(p_);
  }

  void leaveSyscall(GoroutineId id) {
    at(id).cause = Cause::kSyscall;
    become(at(id), State::kRunnable);
  }

  void endSyscall() {
    GoroutineId id = here().inSyscall;
    endSpan(p_, Span::kSyscall);
    if (at(id).state != State::kWaiting) return;
    leaveSyscall(id);
    start(id);
  }

  void loseSight() {
    for (size_t kind = 0; kind < Span::kKinds; ++kind) endSpan(p_, static_cast<Span::Kind>(kind));
    if (const auto& crash = recording_.crash;
        crash && here().running != 0 && at(here().running).number == crash->goroutine) {
      history_.crashed = here().running;
      markCrash();
      return stop(p_, kCrashed, crash->site);
    }
    if (recording_.crash && recording_.crash->goroutine == 0 && p_ == kSharedStream) markCrash();
    stop(p_, kStillRunning, 0);
  }

  void markCrash() {
    const Recording::Crash& crash = *recording_.crash;
    mark({.kind = Mark::kCrash,
          .goroutine = history_.crashed,
          .site = crash.site,
          .text = regions_.intern(llvm::join(crash.message, " "))});
  }

  // For one that waits from the moment when we hear of it.
  void block(GoroutineId id, Stop why, SiteId where) {
    Goroutine& g = at(id);
    if (g.state != State::kRunnable) return;
    become(g, State::kWaiting);
    g.stop = why;
    g.site = where;
    setQueue(p_, here().queued - 1);
  }

  void held(const Event& event) {
    if (p_ == kSharedStream) return lastHolds_.push_back({{find(event), 0, site(event.fields[1])}, event.fields[0]});
    here().holder = alive_.lookup(keyOf(event.fields[0]));
    here().heldFrom = site(event.fields[1]);
  }

  // A goroutine may have ended with a lock held, so `alive_` would not do.
  void findHolders() {
    llvm::DenseMap<uint64_t, GoroutineId> ids;
    for (uint64_t number : llvm::make_second_range(lastHolds_)) ids[keyOf(number)] = 0;
    for (GoroutineId id = 1; id < history_.goroutines.size() && !ids.empty(); ++id) {
      if (auto found = ids.find(keyOf(at(id).number)); found != ids.end()) found->second = id;
    }
    for (auto [hold, number] : lastHolds_) history_.holds.push_back({hold.waiter, ids[keyOf(number)], hold.site});
  }

  void log(const Event& event) {
    Mark* made = mark({.kind = Mark::kLog, .goroutine = here().running, .site = site(event.fields[1])});
    if (made == nullptr) return;
    auto [category, message] = event.texts;
    std::string text = (category + (category.empty() ? "" : ": ") + message).str();
    if (llvm::StringRef task = regions_.typeOf(event.fields[0]); !task.empty()) text += " (in " + task.str() + ")";
    made->text = regions_.intern(text);
  }

  // ---- Events

  // The rules of a consistent trace. Above all, a goroutine runs only once something has made it runnable, and so on
  // one P at a time.
  bool isPossible(const Event& event) {
    switch (event.kind) {
      case Kind::kCreate:
        return find(event) == 0;
      case Kind::kCoroutine:
      case Kind::kRun:
        return at(find(event)).state == State::kRunnable;
      case Kind::kWake: {
        const Goroutine& g = at(find(event));
        if (g.state == State::kWaiting) return parks(g.stop);
        return !g.wokenEarly && (g.state == State::kRunning || (g.state == State::kRunnable && isPreemption(g.stop)));
      }
      case Kind::kSyscallReturn:
        return at(find(event)).state == State::kWaiting && at(find(event)).stop == Stop::kSyscall;
      default:
        return true;
    }
  }

  bool fitsP(const Event& event) {
    if (event.kind == Kind::kRun || event.kind == Kind::kHandOff) return here().running == 0;
    return here().running != 0 || (event.kind != Kind::kStop && event.kind != Kind::kSyscall);
  }

  void apply(const Event& event) {
    ++totals_.events;
    // Where the streams end, one may lack the causes of what is in another.
    if (event.tick < recording_.completeUntil && (!isPossible(event) || !fitsP(event))) ++totals_.inconsistencies;
    GoroutineId id = find(event);
    uint64_t first = event.fields[0];
    switch (event.kind) {
      case Kind::kCreate:
        return create(event);
      case Kind::kCoroutine:
        return block(id, Stop::kCoroutine, at(id).origin);
      case Kind::kRun:
      case Kind::kRunLast:  // The reader has made it a kRun.
        start(id != 0 ? id : add(event, {.cause = Cause::kUnknown}));
        return setQueue(p_, static_cast<int64_t>(std::min<uint64_t>(first, kQueueCapacity)));
      case Kind::kStop:
        return stop(p_, static_cast<Stop>(event.fields[1]), site(first));
      case Kind::kWake:
        if (id != 0) wake(id);
        return;
      case Kind::kSyscall:
        return enterSyscall(event);
      case Kind::kSyscallEnd:
        return endSyscall();
      case Kind::kHandOff:
        return handOff();
      case Kind::kSyscallReturn:
        if (at(id).state != State::kWaiting) return;
        threads_.returnFromKernel(at(id).thread);
        return leaveSyscall(id);
      case Kind::kSteal: {
        auto victim = static_cast<uint16_t>(first % kSharedStream);
        auto count = static_cast<uint8_t>(event.fields[1]);
        setQueue(victim, processors_[victim].queued - count);
        setQueue(p_, here().queued + count);
        mark({.kind = Mark::kSteal, .victim = victim, .count = count});
        return;
      }
      case Kind::kProcs:
        procs_ = first = std::min<uint64_t>(first, kSharedStream);
        timeline_.queues.resize(std::max<size_t>(timeline_.queues.size(), first));
        for (size_t retired = first; retired < timeline_.queues.size(); ++retired) setQueue(retired, 0);
        return sample(timeline_.procs, static_cast<int64_t>(first));
      case Kind::kHeap:
        return sample(timeline_.heap, bytes(first));
      case Kind::kPhase:
        totals_.collections += first == static_cast<uint64_t>(Phase::kMarking);
        sample(timeline_.goal, bytes(event.fields[1]));
        return sample(timeline_.phase, static_cast<int64_t>(first % 3));
      case Kind::kWork:
        here().spanStart[first % Span::kSyscall] = now_;
        return threads_.stopSpinning(p_);
      case Kind::kWorkEnd:
        return endSpan(p_, static_cast<Span::Kind>(first % Span::kSyscall));
      case Kind::kLeak:
        at(id).leaked = id != 0;
        return;
      case Kind::kBlocked: {
        auto why = static_cast<Stop>(first);
        if (id == 0 || first >= static_cast<uint64_t>(Stop::kCount) || (!parks(why) && why != Stop::kSyscall)) return;
        block(id, why, site(event.fields[1]));
        return addSlice({now_, now_, now_, id, 0, at(id).site, 0, 0, 0, kSharedStream, Cause::kUnknown, why, {}});
      }
      case Kind::kTask:
        return regions_.beginTask(first, event.fields[1], here().running, site(event.fields[2]), event.texts[0]);
      case Kind::kTaskEnd:
        return regions_.endTask(first);
      case Kind::kRegion:
        if (event.fields[1] != 0)
          return regions_.endRegion(first, here().running, site(event.fields[2]), event.texts[0]);
        return regions_.beginRegion(first, here().running, site(event.fields[2]), event.texts[0]);
      case Kind::kLog:
        return log(event);
      case Kind::kThread:
        return threads_.begin(threads_.find(first),
                              static_cast<Activity>(std::min(event.fields[1], static_cast<uint64_t>(Activity::kCount))),
                              p_);
      case Kind::kProcessorTime:
        return threads_.processorTime(threads_.find(first), event.fields[1]);
      case Kind::kSignal: {
        auto why = static_cast<Stop>(event.fields[1]);
        if (isPreemption(why))
          mark({.kind = Mark::kSignal, .why = why, .thread = threads_.on(p_), .victim = threads_.find(first)});
        return;
      }
      case Kind::kResident:
        if (auto released = static_cast<uint32_t>(event.fields[1])) {
          totals_.released += released;
          mark({.kind = Mark::kRelease, .goroutine = here().running, .thread = threads_.on(p_), .count = released});
        }
        return sample(timeline_.resident, bytes(first));
      case Kind::kSelected:
        if (first < event.fields[1] && event.fields[1] <= UINT16_MAX) {
          here().selected = {static_cast<uint16_t>(first + 1), static_cast<uint16_t>(event.fields[1]),
                             static_cast<uint8_t>(event.fields[2])};
        }
        return;
      case Kind::kHeld:
        return held(event);
      case Kind::kDelegate:
        delegates_[here().running] = site(first);
        return;
    }
  }

  // With the collector off, the goal is as good as infinite. That shows as none.
  static int64_t bytes(uint64_t kilobytes) {
    return kilobytes < uint64_t{1} << 40 ? static_cast<int64_t>(kilobytes * kKilobyte) : 0;
  }

  const Recording& recording_;
  EventOrder order_;
  History history_;
  Timeline& timeline_ = history_.timeline;
  Totals& totals_ = history_.totals;
  size_t recordsLeft_;

  Time now_ = 0;
  bool over_ = false;
  Threads threads_{history_, now_, [this](Time start) { return keep(start); }};
  Regions regions_{timeline_, now_, [this](Time start) { return keep(start); }};
  uint16_t p_ = 0;  // Whose event this is.
  std::vector<Processor> processors_{kSharedStream + 1};
  llvm::DenseMap<uint64_t, GoroutineId> alive_;
  llvm::DenseMap<GoroutineId, std::pair<Cause, GoroutineId>> earlyWakes_;
  llvm::DenseMap<std::pair<unsigned, SiteId>, Waiting> waits_;
  llvm::DenseMap<std::pair<SiteId, SiteId>, double> lockWaits_;
  llvm::DenseMap<GoroutineId, Slice> earlier_;        // The last of each goroutine, until the timeline begins.
  llvm::DenseMap<GoroutineId, SiteId> delegates_;     // What the next goroutine that each starts is to be named after.
  std::vector<std::pair<Hold, uint64_t>> lastHolds_;  // With the holder's number.
  uint64_t procs_ = 0;
  uint64_t running_ = 0;
  uint64_t existing_ = 0;
  int64_t runnable_ = 0;
  int64_t queued_ = 0;  // On Ps. The other runnable goroutines are in the global queue.
};

}  // namespace

History replay(const Recording& recording, Time from, Time to, size_t mostRecords) {
  return Replay(recording, from, to, mostRecords).run();
}

}  // namespace mgo::trace
