// The explorer: runs the program under a schedule that a seed decides, for `mgo run -explore` and `-seed`.
//
// Goroutines can tell one schedule from another only by the order of their channel operations, locks and atomics. So
// in a program that is built for exploring, each of those is a *step*: it first calls mgo_explore_step, which may let
// another goroutine go first. Only one goroutine runs at a time, the clock is a variable, and random numbers come from
// the seed. Thus nothing is left to chance but what the kernel answers.
//
// The *plain* schedule lets a goroutine run until it waits, and then takes the one that has been runnable for longest.
// Any other is recorded as the list of its departures from that one, which mgo can shorten and hand back as a script.
//
// Where to read
//   explorer.cpp   steps, the candidates for the next one, fairness and the clock
//   strategy.cpp   choosing among the candidates
//   ending.cpp     deadlocks and leaks
//   outside.cpp    system calls
//   story.cpp      lines of source, and the record from which mgo tells the story
//   server.cpp     forking a process for each schedule
//
// Locks:   none. All of this belongs to the thread that holds the only P.
// Context: on that P, never in a signal handler.
#pragma once

#include <optional>
#include <span>

#include "runtime/abi/explore_exchange.h"
#include "runtime/sched/goroutine.h"
#include "runtime/stack/frames.h"

namespace mgo::explore {

using namespace abi::explore;
using sched::G;
using Site = const abi::SourcePosition*;

// What the explorer knows of a goroutine. The one whose id is Switch::kClock stands for the clock.
struct Runner {
  G* g;
  Runner* next;      // In the queue of those that can run.
  uintptr_t object;  // What its next step acts on, or 0 if that may be anything.
  Site site;         // Where that step is.
  Site origin;       // Its go statement.
  uint32_t steps;
  uint32_t rank;  // The strategy's priority or weight, or 0 if that has yet to be drawn.
  uint8_t kind;   // Of its next step: one of the constants of stdlib/internal/abi/steps.mg.
  bool inLibrary;
  bool retired;  // It is never to run again.
  bool leaked;

  uint32_t id() const;
  // Whether its next step only looks, as the steps of a spin loop do.
  bool onlyLooks() const { return kind >= go::kStepLoad && kind <= go::kStepYield; }
};

// SplitMix64's finaliser, by Steele, Lea and Flood.
inline uint64_t mix(uint64_t hash, uint64_t value) {
  uint64_t bits = hash * 0x9e3779b97f4a7c15 + value + 1;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// ---- explorer.cpp

// Takes over the scheduler if mgo has started the process in order to explore it. The reference is weak, so that a
// program which takes no steps is linked without any of this.
[[gnu::weak]] bool start();
Runner& runnerOf(const G& g);

// ---- server.cpp

extern Exchange* exchange;
// Until the first fork these are private, and ask for the plain schedule.
extern Request request;
extern Result* result;

bool connect();
// To be called before anything that the seed decides, or that the processes must not share. The first call returns
// once for each schedule, in a new process. So the work before it is done only once.
void forkSchedules();
bool hasForked();

// ---- strategy.cpp

void seedStrategy();
// The choices from here on depend on the seed and the key, and not on how many have been made.
void restartDraws(uint64_t key);
int64_t stallLimit();
// The first candidate is the plain schedule's choice. `last` is the goroutine that took the last step.
Runner& pick(std::span<Runner* const> candidates, const Runner& last);
// For fairness: after the first a goroutine is the last to be picked, and after the second the first.
void demote(Runner& runner);
void promote(Runner& runner);

// ---- ending.cpp

// Goroutines that exist now are part of the program's set-up, and have not leaked if they last.
void excuseGoroutines();
// For a program that is exiting with status 0. Returns whether there are goroutines that might leak, and if so
// silences the program, which is then to run on without its main goroutine.
bool beginAftermath();
// Reports the leaks. `atRest` says that nothing could ever run again.
[[noreturn]] void endAftermath(bool atRest);
[[noreturn]] void endStuck(Ending ending);

// ---- outside.cpp

std::optional<int64_t> makeCall(const cpu::SyscallRequest& call, bool mayWait);
// Wakes the goroutines whose descriptors are ready, if a call since the last time may have made some so.
void pollAfterCalls();
// For an idle program whose next timer is due after `limit`. Returns whether something outside has woken a goroutine,
// and adds to `clock` the time that it should see pass.
bool awaitOutside(int64_t limit, int64_t& clock);

// ---- story.cpp

struct Place {
  Site site;       // The newest line of the program's own code, or null.
  bool quiet;      // The step is a private matter of the library, and switching there would only dilute the search.
  bool inLibrary;  // The program did not ask for this very step, but called something that takes it.
};
Place placeOf(const stack::FrameWalker& frames);
Place currentPlace();
Site siteOfCall(uintptr_t returnAddress);

void addLine(Line::Kind kind, uint32_t goroutine, Site site, std::string_view words = "", int64_t value = 0);
// Adds a line only if mgo has asked for the story, and that is not over.
inline bool narrating() { return request.narrates && !result->testFailed && !result->exited; }
std::string_view verbOf(int kind);

}  // namespace mgo::explore
