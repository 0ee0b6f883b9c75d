// Replays a recording's events in order, to learn who ran where and when, and who waited for what.
#pragma once

#include <map>

#include "tools/trace/recording.h"

namespace mgo::trace {

using SiteId = uint32_t;       // An index of Recording::sites.
using GoroutineId = uint32_t;  // An index of History::goroutines, where 0 is nobody.
using ThreadId = uint32_t;     // An index of History::threads, where 0 is unknown.
using TextId = uint32_t;       // An index of Timeline::texts, where 0 is empty.

// The two ways in which the end of a recording ends a run.
constexpr Stop kStillRunning = Stop::kCount;
constexpr auto kCrashed = static_cast<Stop>(static_cast<int>(Stop::kCount) + 1);
inline bool isLock(Stop stop) { return stop >= Stop::kMutex && stop <= Stop::kWriteLock; }
inline bool parks(Stop stop) { return stop <= Stop::kAssist; }
inline bool isPreemption(Stop stop) { return stop >= Stop::kPreemptedForOthers && stop <= Stop::kPreemptedForRuntime; }

// What made a goroutine runnable.
enum class Cause : uint8_t { kStarted, kWoken, kTimer, kNetpoll, kCollector, kResumed, kSyscall, kUnknown };
enum class State : uint8_t { kRunnable, kRunning, kWaiting, kDead };

// The case of a select that ended a wait.
struct Choice {
  uint16_t number = 0;  // From 1, or 0 if the wait was no select's.
  uint16_t count = 0;
  uint8_t flags = 0;  // SelectFlags.
};

struct Goroutine {
  uint64_t number = 0;  // As tracebacks show it.
  SiteId function = 0;
  SiteId origin = 0;
  GoroutineId parent = 0;
  bool system = false;
  bool leaked = false;
  Time created = 0;

  // The rest change as it goes, and so are its last.
  Time since = 0;
  State state = State::kRunnable;
  Stop stop = kStillRunning;
  Cause cause = Cause::kStarted;
  bool wokenEarly = false;
  bool ranAfterTimeline = false;
  Choice choice = {};
  uint16_t p = 0;
  GoroutineId waker = 0;
  SiteId site = 0;
  SiteId heldFrom = 0;
  ThreadId thread = 0;
};

struct Thread {
  uint32_t id = 0;  // The kernel's.
  bool isSysmon = false;
  Time wanted = 0;  // For so long it held a P, outside long system calls,
  double had = 0;   // and for so much of that it had a core.
};

// At the end of the recording, a goroutine waits for a lock that another holds, or for something that it can reach.
struct Hold {
  GoroutineId waiter;
  GoroutineId holder;
  SiteId site;  // Where it took the lock.
};

// One unbroken run of a goroutine. One whose P is kSharedStream stands for the last run before the recording began.
struct Slice {
  Time ready;
  Time start;
  Time end;
  GoroutineId goroutine;
  GoroutineId waker;
  SiteId site;  // Where it stopped.
  // If that was for a lock: who held it then, unless that goroutine had ended, and where it had taken it.
  GoroutineId holder;
  SiteId heldFrom;
  ThreadId thread;
  uint16_t p;
  Cause cause;
  Stop stop;
  Choice choice;
};

// Anything else that takes a P's time. The first kinds are those of Work.
struct Span {
  enum Kind : uint8_t { kPause, kMark, kAssist, kSyscall, kKinds };
  Time start;
  Time end;
  GoroutineId goroutine;
  ThreadId thread;
  uint16_t p;
  Kind kind;
};

// A stretch of a thread's life.
struct Stint {
  enum Kind : uint8_t { kHoldsP, kSpinning, kAsleep, kWatching, kMonitoring, kInKernel, kKinds };
  Time start;
  Time end;
  ThreadId thread;
  uint16_t p;
  Kind kind;
};

// A task or a region of runtime/trace.
struct Region {
  enum Kind : uint8_t { kTask, kRegion, kKinds };
  Time start;
  Time end;
  GoroutineId goroutine;
  SiteId site;
  TextId text;
  TextId within;  // The type of its task, or of its parent.
  Kind kind;
};

struct Mark {
  enum Kind : uint8_t { kSteal, kPreemption, kHandOff, kNetpoll, kSignal, kRelease, kLog, kCrash, kKinds };
  Kind kind;
  Stop why = {};   // Of a signal.
  uint16_t p = 0;  // Or kSharedStream.
  Time time = 0;
  GoroutineId goroutine = 0;
  ThreadId thread = 0;  // That did it.
  uint32_t victim = 0;  // The P of a steal, or the thread that gets a signal or loses its P.
  uint32_t count = 0;   // Of the goroutines stolen, or the kilobytes released.
  SiteId site = 0;
  TextId text = 0;
};

struct Sample {
  Time time;
  int64_t value;  // Until the next.
};
using Series = std::vector<Sample>;

// All that there is to see between two times.
struct Timeline {
  Time from = 0;
  Time to = kForever;
  // These four are in order of their ends. So that a wait has a beginning and a cause, the slices include each
  // goroutine's last before `from` and its first after `to`.
  std::vector<Slice> slices;
  std::vector<Span> spans;
  std::vector<Stint> stints;
  std::vector<Region> regions;
  std::vector<std::string> texts = {""};
  std::vector<Mark> marks;
  std::vector<Series> queues;  // One for each P.
  Series globalQueue, existing, running, procs, phase, heap, goal, resident;
};

// Times that are added up over goroutines are doubles, which cannot overflow.
struct Waiting {
  uint64_t count = 0;
  double total = 0;
};

// These cover the whole run, and only the program's own goroutines.
struct Totals {
  Time end = 0;
  uint64_t events = 0;
  uint64_t inconsistencies = 0;  // Events that cannot follow from those before.
  bool damaged = false;
  uint64_t goroutines = 0;
  uint64_t mostAlive = 0;
  std::vector<Time> timeWithProcs;    // By GOMAXPROCS.
  std::vector<Time> timeWithRunning;  // By how many were on a P.
  Time together = 0;                  // Several were on Ps.
  bool timed = false;                 // Whether the trace has the threads' processor times.
  double hadTogether = 0;             // What their threads got of that meanwhile.
  Time parallel = 0;                  // Several were on Ps, and their threads were on cores.
  Time concurrent = 0;                // Not so, but several existed.
  double runnable = 0;
  double heldUp = 0;  // Ready, and on a P, which was busy with the runtime's own work.
  std::map<std::pair<Stop, SiteId>, Waiting> waits;
  std::map<std::pair<SiteId, SiteId>, double> lockWaits;  // By where they waited, and where the lock had been taken.
  uint64_t released = 0;                                  // Kilobytes.
  uint64_t marks[Mark::kKinds] = {};
  uint64_t collections = 0;
  Time paused = 0;
};

struct History {
  std::vector<Goroutine> goroutines;
  std::vector<Thread> threads;
  std::vector<Hold> holds;
  GoroutineId crashed = 0;
  Timeline timeline;
  Totals totals;
};

// A timeline ends early once it has so many slices, marks, samples and the like: about what a browser handles well.
constexpr size_t kMostRecords = 3'000'000;

History replay(const Recording& recording, Time from = 0, Time to = kForever, size_t mostRecords = kMostRecords);

}  // namespace mgo::trace
