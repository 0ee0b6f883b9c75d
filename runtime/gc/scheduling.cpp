// Who does the collector's work, and when.
//
// An idle P marks or sweeps for as long as it is idle. If idle Ps supply less than a quarter of all processor time for
// marking, busy Ps make up the rest, in short turns between goroutines. If marking still falls behind the rate of
// allocation, each goroutine that allocates must *assist*: it marks in proportion to what it has allocated.
#include <algorithm>
#include <utility>

#include "runtime/gc/collector.h"
#include "runtime/gc/marking.h"
#include "runtime/gc/scavenger.h"
#include "runtime/gc/sweep.h"
#include "runtime/os/system.h"

namespace mgo::gc {
namespace {

constexpr int64_t kProgramShares = 3;  // The program gets three parts of a busy P's time, and marking gets one.
constexpr int64_t kShortestTurn = 25 * os::kMicrosecond;
constexpr int64_t kLongestTurn = 500 * os::kMicrosecond;
constexpr int64_t kLongestGap = 120 * os::kSecond;  // Between cycles, so that finalizers do run.
// A goroutine sweeps at least so many bytes of the heap for each byte that it allocates. The sweep is then over long
// before the next cycle is due.
constexpr size_t kSweptPerAllocated = 32;

void countMarkingTime(int64_t duration) { collector.markingTime.fetch_add(duration, std::memory_order_relaxed); }

// How long a busy P should mark now. Idle Ps and assists may have done the whole quarter already.
int64_t timeOwed(const Local& here, int64_t now) {
  int64_t start = collector.lastStart;
  int64_t owedByAll = (now - start) * sched::procCount() / (kProgramShares + 1) - collector.markingTime;
  return std::min({(now - std::max(here.lastMarked, start)) / kProgramShares, owedByAll, kLongestTurn});
}

struct Turn {
  Slice last;
  int64_t end;
};

// Marks in slices, for as long as there is work and goOn(now) says so.
template <typename GoOn>
Turn takeTurn(Local& here, int64_t start, GoOn goOn) {
  Turn turn{};
  MGO_TRACE(beginWork(trace::Work::kMark));
  do {
    turn.last = markSlice(here, kSliceWork);
    turn.end = os::monotonicTime();
    if (sharedGreyCount() != 0) sched::wakeIdleP();
  } while (turn.last == Slice::kWorked && !sched::stopRequested() && goOn(turn.end));
  MGO_TRACE(endWork(trace::Work::kMark));
  countMarkingTime(turn.end - start);
  here.lastMarked = turn.end;
  return turn;
}

// For an idle P that has run out of grey objects: spins briefly in case another marker shares some, which costs less
// than going to sleep and being woken.
bool greysAppear(int64_t now) {
  for (int64_t end = now + kShortestTurn; now < end && !sched::hasWork(now); now = os::monotonicTime()) {
    if (sharedGreyCount() != 0) return true;
    cpu::relax();
  }
  return false;
}

// Has the calling goroutine do `owed` units of marking. Returns false if there were too few grey objects for that.
bool assist(uint64_t owed) {
  while (owed > 0 && mgo_marking) {
    Local& here = local();
    uint64_t budget = std::min(owed, kSliceWork);
    int64_t start = os::monotonicTime();
    MGO_TRACE(beginWork(trace::Work::kAssist));
    Slice slice = markSlice(here, budget);
    MGO_TRACE(endWork(trace::Work::kAssist));
    countMarkingTime(os::monotonicTime() - start);
    if (slice == Slice::kFinished) sched::suspendAndCall([](void*) { endMarking(); }, nullptr);
    if (slice != Slice::kWorked) return false;
    collector.assistWork.fetch_add(budget, std::memory_order_relaxed);
    owed -= budget;
    if (sharedGreyCount() != 0) sched::wakeIdleP();
    sched::honourPreemption();
  }
  return true;
}

// Holds an allocating goroutine back for a moment, while other Ps get on with the cycle. It keeps its P, because if it
// parked, a thousand other goroutines could each take its place and allocate some more. Its thread sleeps rather than
// spins, since the thread that it is waiting for may need the core.
void waitForOthers() {
  MGO_TRACE(beginWork(trace::Work::kAssist));
  os::sleepThread(2 * kShortestTurn);
  MGO_TRACE(endWork(trace::Work::kAssist));
  sched::honourPreemption();
}

void payInMarking(uint64_t heapSize, uint64_t size) {
  const Pacer& pacer = collector.pacer;
  uint32_t during = cycle;
  uint64_t owed = pacer.assistWork(heapSize, collector.work.load(std::memory_order_relaxed), size);
  if (pauseIsPutOff()) owed = std::max(owed, kSliceWork);
  // Some heaps, like one long list, cannot be marked in parallel. Then the program has to wait.
  while (!assist(owed) && mgo_marking && cycle == during && pacer.overrun(collector.heapSize)) {
    waitForOthers();
  }
}

void startFromGoroutine() {
  uint32_t next = cycle + 1;
  for (;;) {
    sched::suspendAndCall([](void* number) { startCycle(*static_cast<uint32_t*>(number)); }, &next);
    if (cycle >= next) return sched::wakeIdleP();
    // The pause was put off, or another P is in the middle of it. Allocation may go on as far as the goal, but no
    // further.
    if (collector.heapSize < collector.pacer.goal()) return;
    waitForOthers();
  }
}

void payInSweeping(uint64_t size) {
  for (size_t swept = 0; swept < size * kSweptPerAllocated && sweepBatch(local());) swept += kSweepBatchBytes;
}

}  // namespace

void payForAllocation(size_t coming) {
  Local& here = local();
  uint64_t bytes = here.cache.allocated().bytes;
  uint64_t size = bytes - std::exchange(here.reportedBytes, bytes);
  uint64_t heapSize = collector.heapSize.fetch_add(size, std::memory_order_relaxed) + size + coming;
  MGO_TRACE(heapGrew(heapSize - size - coming, heapSize));
  if (sched::currentM().pins != 0) {  // It may neither pause nor wait.
    if (!mgo_marking && heapSize >= collector.pacer.trigger()) requestCycle(/*byProgram=*/false);
    return;
  }

  if (!mgo_marking && (heapSize >= collector.pacer.trigger() || cycleDue())) startFromGoroutine();
  // A large object is paid for ahead, and not again when it is reported.
  size += coming - std::min(size, std::exchange(local().prepaidBytes, 0));
  if (mgo_marking) {
    payInMarking(heapSize, size);
  } else {
    payInSweeping(size);
  }
  local().prepaidBytes = coming;
}

void takeTimeSlow() {
  if (!mgo_marking) {
    if (cycleDue()) startCycle(cycle + 1);
    if (mgo_marking) sched::wakeIdleP();
    return;
  }
  Local& here = local();
  int64_t now = os::monotonicTime();
  int64_t owed = timeOwed(here, now);
  if ((owed < kShortestTurn && !pauseIsPutOff()) || sched::timerDue(now)) return;
  Turn turn = takeTurn(here, now, [&](int64_t time) { return time < now + owed && !sched::timerDue(time); });
  if (turn.last == Slice::kFinished) endMarking();
}

bool workWhileIdle() {
  Local& here = local();
  if (mgo_marking) {
    int64_t now = os::monotonicTime();
    Turn turn =
        takeTurn(here, now, [&](int64_t time) { return time < now + 2 * kShortestTurn && !sched::hasWork(time); });
    if (turn.last != Slice::kFinished) return turn.last == Slice::kWorked || greysAppear(turn.end);
    endMarking();
    return !pauseIsPutOff();
  }
  // Stress alone starts no cycle here, or a deadlocked program would never come to rest.
  if (!cycleRequested()) return sweepBatch(here);
  startCycle(cycle + 1);
  return !pauseIsPutOff();
}

int64_t tick(int64_t now) {
  int64_t due = collector.lastStart + kLongestGap;
  if (now >= due) {
    if (collector.periodic) requestCycle(/*byProgram=*/false);
    collector.lastStart = now;
    due = now + kLongestGap;
  }
  // The P that was marking may have gone into a system call, and been left idle.
  if (collector.ended < __atomic_load_n(&cycle, __ATOMIC_RELAXED) || cycleRequested()) sched::wakeIdleP();
  return std::min(due, scavenge(now));
}

}  // namespace mgo::gc
