#include "tools/trace/replay.h"

#include "llvm/ADT/DenseMap.h"
#include "tools/trace/event_order.h"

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
  Time ready = 0;  // Of the one that is running.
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
    now_ += elapsed;
    addTime(totals_.timeWithRunning, running_, elapsed);
    addTime(totals_.timeWithProcs, procs_, elapsed);
    if (running_ > 1 && recording_.cores > 1) {
      totals_.parallel += elapsed;
    } else if (existing_ > 1) {
      totals_.concurrent += elapsed;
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

  void mark(Mark::Kind kind, GoroutineId goroutine, uint16_t victim = 0, uint16_t count = 0) {
    totals_.marks[kind] += !over_;
    if (keep(now_)) timeline_.marks.push_back({now_, goroutine, p_, victim, count, kind});
  }

  void endSpan(uint16_t p, Span::Kind kind) {
    Processor& processor = processors_[p];
    std::optional<Time> start = std::exchange(processor.spanStart[kind], std::nullopt);
    GoroutineId goroutine = kind == Span::kSyscall ? std::exchange(processor.inSyscall, 0) : processor.running;
    if (start && kind == Span::kPause) totals_.paused = std::min(totals_.paused + now_ - *start, kForever);
    if (start && keep(*start)) timeline_.spans.push_back({*start, now_, goroutine, p, kind});
  }

  // ---- Goroutines

  void countTime(const Goroutine& g) {
    if (g.system || now_ == g.since) return;
    auto time = static_cast<double>(now_ - g.since);
    if (g.state == State::kRunnable) (isQueued(g) ? totals_.runnable : totals_.heldUp) += time;
    if (g.state != State::kWaiting || g.stop == kStillRunning) return;
    Waiting& waiting = waits_[{static_cast<unsigned>(g.stop), g.site}];
    ++waiting.count;
    waiting.total += time;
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
    add(event, {.function = site(event.fields[0]),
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
    g.p = p_;
    become(g, State::kRunning);
  }

  void stop(uint16_t p, Stop why, SiteId where) {
    GoroutineId id = std::exchange(processors_[p].running, 0);
    if (id == 0) return;
    Goroutine& g = at(id);
    if (keep(g.since) && p != kSharedStream) {
      timeline_.slices.push_back({processors_[p].ready, g.since, now_, id, g.cause <= Cause::kWoken ? g.waker : 0,
                                  over_ ? 0 : where, p, g.cause, over_ ? kStillRunning : why});
    }
    g.stop = why;
    g.site = where;
    nameTask(g);
    if (isPreemption(why)) mark(Mark::kPreemption, id);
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

  // All that WaitGroup.Go starts begins in one function. The user's code in which it stops is a better name.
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
    if (cause == Cause::kNetpoll) mark(Mark::kNetpoll, id);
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
    stop(p_, kStillRunning, 0);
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
        if (at(id).state != State::kRunnable) return;
        become(at(id), State::kWaiting);
        at(id).stop = Stop::kCoroutine;
        at(id).site = at(id).origin;
        return setQueue(p_, here().queued - 1);
      case Kind::kRun:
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
        mark(Mark::kHandOff, here().inSyscall);
        return endSpan(p_, Span::kSyscall);
      case Kind::kSyscallReturn:
        if (at(id).state == State::kWaiting) leaveSyscall(id);
        return;
      case Kind::kSteal: {
        auto victim = static_cast<uint16_t>(first % kSharedStream);
        auto count = static_cast<uint8_t>(event.fields[1]);
        setQueue(victim, processors_[victim].queued - count);
        setQueue(p_, here().queued + count);
        return mark(Mark::kSteal, 0, victim, count);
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
        return;
      case Kind::kWorkEnd:
        return endSpan(p_, static_cast<Span::Kind>(first % Span::kSyscall));
      case Kind::kLeak:
        at(id).leaked = id != 0;
        return;
      case Kind::kBlocked:
        if (at(id).state != State::kRunnable || first >= static_cast<uint64_t>(Stop::kCount)) return;
        become(at(id), State::kWaiting);
        at(id).stop = static_cast<Stop>(first);
        at(id).site = site(event.fields[1]);
        return setQueue(p_, here().queued - 1);
      default:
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
  uint16_t p_ = 0;  // Whose event this is.
  std::vector<Processor> processors_{kSharedStream + 1};
  llvm::DenseMap<uint64_t, GoroutineId> alive_;
  llvm::DenseMap<GoroutineId, std::pair<Cause, GoroutineId>> earlyWakes_;
  llvm::DenseMap<std::pair<unsigned, SiteId>, Waiting> waits_;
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
