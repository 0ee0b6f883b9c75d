// Replays a recording's events in order, to learn who ran where and when, and who waited for what.
#pragma once

#include <map>

#include "tools/trace/recording.h"

namespace mgo::trace {

using SiteId = uint32_t;       // An index of Recording::sites.
using GoroutineId = uint32_t;  // An index of History::goroutines, where 0 is nobody.

constexpr Stop kStillRunning = Stop::kCount;  // When the recording ends.
inline bool parks(Stop stop) { return stop <= Stop::kAssist; }
inline bool isPreemption(Stop stop) { return stop >= Stop::kPreemptedForOthers && stop <= Stop::kPreemptedForRuntime; }

// What made a goroutine runnable.
enum class Cause : uint8_t { kStarted, kWoken, kTimer, kNetpoll, kCollector, kResumed, kSyscall, kUnknown };
enum class State : uint8_t { kRunnable, kRunning, kWaiting, kDead };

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
  GoroutineId waker = 0;
  SiteId site = 0;
  uint16_t p = 0;
};

// One unbroken run of a goroutine.
struct Slice {
  Time ready;
  Time start;
  Time end;
  GoroutineId goroutine;
  GoroutineId waker;
  SiteId site;  // Where it stopped.
  uint16_t p;
  Cause cause;
  Stop stop;
};

// Anything else that takes a P's time. The first kinds are those of Work.
struct Span {
  enum Kind : uint8_t { kPause, kMark, kAssist, kSyscall, kKinds };
  Time start;
  Time end;
  GoroutineId goroutine;
  uint16_t p;
  Kind kind;
};

struct Mark {
  enum Kind : uint8_t { kSteal, kPreemption, kHandOff, kNetpoll, kKinds };
  Time time;
  GoroutineId goroutine;
  uint16_t p;  // Or kSharedStream.
  uint16_t victim;
  uint16_t count;
  Kind kind;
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
  std::vector<Slice> slices;  // In order of their ends, as the spans are.
  std::vector<Span> spans;
  std::vector<Mark> marks;
  std::vector<Series> queues;  // One for each P.
  Series globalQueue, existing, running, procs, phase, heap, goal;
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
  Time parallel = 0;                  // Several were running, and there were the cores for it.
  Time concurrent = 0;                // Not so, but several existed.
  double runnable = 0;
  double heldUp = 0;  // Ready, and on a P, which was busy with the runtime's own work.
  std::map<std::pair<Stop, SiteId>, Waiting> waits;
  uint64_t marks[Mark::kKinds] = {};
  uint64_t collections = 0;
  Time paused = 0;
};

struct History {
  std::vector<Goroutine> goroutines;
  Timeline timeline;
  Totals totals;
};

// A timeline ends early once it has so many slices, spans, marks and samples: about what a browser handles well.
constexpr size_t kMostRecords = 3'000'000;

History replay(const Recording& recording, Time from = 0, Time to = kForever, size_t mostRecords = kMostRecords);

}  // namespace mgo::trace
