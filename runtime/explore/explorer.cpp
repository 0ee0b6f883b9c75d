#include "runtime/explore/explorer.h"

#include <array>
#include <bit>
#include <utility>

#include "runtime/report/goroutines.h"
#include "runtime/sched/scheduler.h"

namespace mgo::explore {
namespace {

constexpr size_t kMostGoroutines = 1 << 24;
// Only so many of the goroutines that have been runnable for longest are candidates, which bounds the cost of a step.
constexpr size_t kWindow = 32;
// A goroutine that only looks for so many steps is taken to spin, and the oldest may be passed over only so often.
constexpr uint32_t kMostLooks = 50;
constexpr uint32_t kMostPassedOver = 1000;
// The clock may go first so often. A ticker would otherwise use up the schedule's whole stall, a tick at a time.
constexpr uint32_t kMostStalls = 20;

constexpr int64_t kStepTime = 100;
// The clock is never hurried until the program has taken so many steps without a rest.
constexpr int64_t kLeastPatience = 3000;
constexpr int64_t kStartOf2026 = 1'767'225'600 * os::kSecond;
constexpr int64_t kHorizon = os::kNever / 2;  // A timer beyond this was set so as never to fire.

// A ticker never lets a program come to rest, so the search for leaks gives it only so long.
constexpr uint64_t kAftermathSteps = 5000;
// Moving the clock counts as so many steps, so that a deadlock beside a ticker soon reaches the limit.
constexpr uint64_t kStepsPerJump = 10;

constexpr uintptr_t kNoObject = 1;

Runner* runners;  // By id.
Runner* last;     // The goroutine that took the last step. It is in the queue only once another has been chosen.
bool lastCanRun;
Runner* decided;  // Chosen at a step, for the scheduler to switch to.
Runner* oldest;
Runner* newest;

uint32_t looks;
uint32_t passedOver;
uint32_t stalls;
int64_t busySteps;  // Since all goroutines last waited.
uint64_t stepLimit = UINT64_MAX;
bool anyRetired;

int64_t now = os::kSecond;
// A time.Timer that nobody waits for yet is in no queue, but it too may expire early. These are the latest few.
std::array<int64_t, 8> deadlines;
size_t deadlineCount;

int64_t readClock(bool wall) {
  // Programs seed their own generators with the time of day.
  return wall ? kStartOf2026 + now + static_cast<int64_t>(request.seed % os::kMillisecond) : now;
}

Runner& clock() { return runners[Switch::kClock]; }

int64_t nextDeadline() {
  int64_t next = sched::earliestTimer();
  for (int64_t deadline : deadlines) next = deadline > now ? std::min(next, deadline) : next;
  return next;
}

void enqueue(Runner& runner) {
  runner.next = nullptr;
  (oldest == nullptr ? oldest : newest->next) = &runner;
  newest = &runner;
}

void dequeue(Runner& runner) {
  Runner* previous = nullptr;
  for (Runner* each = oldest; each != &runner; each = each->next) previous = each;
  (previous == nullptr ? oldest : previous->next) = runner.next;
  if (newest == &runner) newest = previous;
}

void admit(G& g) {
  Runner& runner = runnerOf(g);
  runner.g = &g;
  if (runner.retired) {
    anyRetired = anyRetired || runner.kind != go::kStepExited;
  } else if (&runner == last) {
    lastCanRun = true;
  } else {
    enqueue(runner);
  }
}

// Takes in the goroutines that have become runnable.
void gather() {
  pollAfterCalls();
  auto& queue = sched::currentP().queue;
  while (G* g = queue.pop()) admit(*g);
  for (G* g = nullptr; sched::globalQueue.size() != 0 && sched::globalQueue.pop({&g, 1}) != 0;) admit(*g);
  if (G* g = queue.takeNext()) admit(*g);
}

// Some goroutine must be able to run.
Runner& decide() {
  Runner* candidates[kWindow + 2];
  size_t count = 0;
  bool givesWay = oldest != nullptr && (last->kind == go::kStepYield || looks >= kMostLooks);
  if (lastCanRun && givesWay) demote(*last);
  if (oldest != nullptr && passedOver >= kMostPassedOver) {
    promote(*oldest);
    return *oldest;
  }
  if (lastCanRun && !givesWay) candidates[count++] = last;
  for (Runner* each = oldest; each != nullptr && count <= kWindow; each = each->next) candidates[count++] = each;
  if (result->exited) return *candidates[0];
  int64_t gap = nextDeadline() - now;
  if (count > 1 || gap <= kLongestStall) forkSchedules();
  if (stalls < kMostStalls && gap <= stallLimit() - result->stall) candidates[count++] = &clock();
  if (count == 1) return *candidates[0];

  ++result->choices;
  Runner& choice = pick({candidates, count}, *last);
  if (&choice != candidates[0] && result->switchCount++ < Exchange::kMostSwitches)
    exchange->switches[result->switchCount - 1] = {last->id(), last->steps, choice.id()};
  return choice;
}

void moveClock(Line::Kind why, int64_t to) {
  if (narrating()) addLine(why, 0, nullptr, "", to - now);
  now = to;
  result->steps += kStepsPerJump;
}

// A program that spins or works until some time would take ten million steps to see a second pass. So once it has been
// busy for long, each step takes longer than the last: a second passes in 10,000 more steps, and a minute in 40,000.
// That also cuts short any finite work under a timeout, so mgo believes a failure only if it recurs without the hurry.
void hurryClock(const Runner& runner) {
  if (++busySteps <= kLeastPatience || result->exited) return;
  if (runner.kind != go::kStepClock && nextDeadline() > kHorizon) return;
  forkSchedules();
  // One seed in 8 waits 4 times as long, one in 64 waits 16 times, and so on.
  int level = std::min(std::countr_one(request.seed >> kScaleBits) / 3, 4);
  int64_t excess = std::min<int64_t>(busySteps - (kLeastPatience << 2 * level), 100'000);
  if (excess <= 0 || request.unhurried) return;
  now += excess * excess / 300;
  result->hurried = true;
}

// A long wait takes more choices if it is not hurried. Drawing afresh after it makes the same failure likely to recur.
void forgetLongWait() {
  if (busySteps <= kLeastPatience || !sched::timerDue(now)) return;
  restartDraws(sched::earliestTimer());
  last->rank = 0;
  for (Runner* each = oldest; each != nullptr; each = each->next) each->rank = 0;
}

void tell(Line::Kind kind, const Runner& runner) {
  if (!narrating() || runner.kind == go::kStepResume) return;
  bool isAfter = runner.kind <= go::kStepGo;  // What it did has been told already.
  addLine(kind, runner.id(), runner.site, isAfter ? "" : verbOf(runner.inLibrary ? go::kStepCall : runner.kind));
}

// Lets the goroutine take its next step.
void proceed(Runner& runner) {
  passedOver = oldest == nullptr || oldest == &runner ? 0 : passedOver + 1;
  if (&runner != last) {
    dequeue(runner);
    if (lastCanRun) {
      tell(Line::kPause, *last);
      enqueue(*last);
    }
    last = &runner;
    looks = 0;
  }
  if (runner.steps == 0 && narrating()) addLine(Line::kStart, runner.id(), runner.origin);
  tell(Line::kStep, runner);

  looks = runner.onlyLooks() ? looks + 1 : 0;
  now += kStepTime;
  hurryClock(runner);

  ++result->steps;
  if (!result->exited) result->fingerprint = mix(result->fingerprint, uint64_t{runner.id()} << 8 | runner.kind);
  // A goroutine's random numbers do not depend on the others, so they stay the same while a schedule is shortened.
  sched::currentM().randomState = mix(mix(request.seed, runner.id()), ++runner.steps);
  runner.kind = go::kStepResume;
  runner.object = kNoObject;
}

bool isOverLimit() { return result->steps > std::min(stepLimit, request.stepLimit); }

// With nothing to run, waits for the world outside, or moves the clock to the next timer, or else ends the process.
void idle() {
  busySteps = 0;
  int64_t next = sched::earliestTimer();
  if (next > kHorizon) next = os::kNever;
  bool waitsOutside = sched::outsideWaits != 0;
  if (sched::globalQueue.size() != 0) return;  // A goroutine joins that before it is taken off outsideWaits.
  if (waitsOutside && !result->exited && awaitOutside(next == os::kNever ? next : next - now, now)) return;
  if (next != os::kNever) return moveClock(Line::kClock, next);
  if (result->exited) endAftermath(/*atRest=*/!waitsOutside && !anyRetired);
  endStuck(waitsOutside ? Ending::kEndless : Ending::kDeadlock);
}

void tellWhyLastStopped() {
  const G* g = last->g;
  if (g == nullptr || g->id != last->id() || g->getStatus() != sched::Status::kWaiting) return;
  addLine(Line::kWait, last->id(), placeOf({g->stack.frame(), g->stack.view()}).site, report::describeState(*g));
}

G& choose() {
  if (narrating()) tellWhyLastStopped();
  lastCanRun = false;
  for (;;) {
    if (isOverLimit()) result->exited ? endAftermath(/*atRest=*/false) : endStuck(Ending::kEndless);
    // The collector works to the end at once, or else the time that it takes would decide when finalizers run.
    while (gc::workWhileIdle()) continue;
    forgetLongWait();
    while (sched::timerDue(now)) sched::runTimersOf(sched::currentP(), now);
    gather();
    if (!lastCanRun && oldest == nullptr) {
      idle();
      continue;
    }
    Runner& choice = decided != nullptr ? *std::exchange(decided, nullptr) : decide();
    if (&choice != &clock()) {
      proceed(choice);
      return *choice.g;
    }
    int64_t next = std::max(nextDeadline(), now);
    ++stalls;
    result->stall += next - now;
    moveClock(Line::kStall, next);
  }
}

// Returns whether the goroutine must go through the scheduler.
bool step(Runner& self, int kind, uintptr_t object) {
  Place place = currentPlace();
  bool isQuiet = place.quiet && kind != go::kStepYield;
  if ((isQuiet || sched::currentM().pins != 0) && kind != go::kStepExit) {
    if (kind == go::kStepClock) ++now;
    return false;
  }
  self.kind = kind;
  self.object = kind == go::kStepAfter || kind == go::kStepGo || kind == go::kStepClock ? kNoObject : object;
  self.site = place.site;
  self.inLibrary = place.inLibrary;
  if (kind == go::kStepGo) {
    if (narrating()) addLine(Line::kStep, self.id(), place.site, verbOf(kind));
    gather();
    if (newest != nullptr && newest->steps == 0 && newest->origin == nullptr) newest->origin = place.site;
  }
  if (sched::timerDue(now) || gc::wantsTime || isOverLimit()) return true;
  gather();
  lastCanRun = true;
  if (Runner& choice = decide(); &choice != &self) {
    decided = &choice;
    return true;
  }
  proceed(self);
  return false;
}

// For what is no step, but is worth knowing.
bool note(Runner& self, int kind, uintptr_t value) {
  if (narrating() && !verbOf(kind).empty()) {
    Place place = currentPlace();
    if (kind != go::kStepChosen) addLine(Line::kStep, self.id(), place.site, verbOf(kind));
    if (kind == go::kStepChosen && !place.inLibrary)
      addLine(Line::kCase, self.id(), place.site, verbOf(kind), static_cast<int64_t>(value));
  }
  switch (kind) {
    case go::kStepBegin:
      forkSchedules();
      excuseGoroutines();
      return false;
    case go::kStepRandom:
      forkSchedules();
      return false;
    case go::kStepDeadline:
      if (self.g->bubble == 0) deadlines[deadlineCount++ % deadlines.size()] = static_cast<int64_t>(value);
      return false;
    case go::kStepFail:
      result->testFailed = result->testFailed || !result->exited;
      return false;
    case go::kStepPanic:
      result->misusedChannel = value != 0;
      return false;
    case go::kStepExited:
      forkSchedules();
      if (!std::exchange(result->exited, true)) {
        if (!beginAftermath()) return false;
        stepLimit = result->steps + kAftermathSteps;
      }
      self.kind = kind;
      return self.retired = true;
    default:
      return false;
  }
}

constexpr sched::Policy kPolicy{choose, makeCall};

}  // namespace

uint32_t Runner::id() const { return this - runners; }

Runner& runnerOf(const G& g) {
  if (g.id >= kMostGoroutines) os::fatal("too many goroutines to explore");
  return runners[g.id];
}

bool start() {
  if (!connect()) return false;
  runners = static_cast<Runner*>(os::mapOrDie(kMostGoroutines * sizeof(Runner)));
  os::avoidHugePages(runners, kMostGoroutines * sizeof(Runner));
  last = &clock();
  os::replaceClocks(readClock);
  trace::clockIsVirtual = true;
  sched::policy = &kPolicy;
  return true;
}

}  // namespace mgo::explore

bool mgo_explore_step(int32_t kind, uintptr_t object) {
  using namespace mgo;
  using namespace mgo::explore;
  // A test may start its own program again, and that is not explored.
  if (sched::policy == nullptr || sched::currentM().crashing) return kind == go::kStepYield;
  Runner& self = runnerOf(sched::currentG());
  return kind < go::kStepBegin ? step(self, kind, object) : note(self, kind, object);
}
