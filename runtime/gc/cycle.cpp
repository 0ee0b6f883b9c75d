// The two pauses of a cycle. Their work grows with the number of Ps and of the kinds of object that
// each is allocating, but not with the heap or the number of goroutines.
//
// That work takes microseconds. What makes a pause long is waiting for one P whose thread is in a page fault, or has
// been descheduled by the kernel, while all the others stand still. So an attempt to stop the world that does not
// succeed at once is given up. The other Ps run on, and the pause is tried again once the late P has responded.
#include <algorithm>
#include <utility>

#include "runtime/gc/collector.h"
#include "runtime/gc/marking.h"
#include "runtime/gc/reachability.h"
#include "runtime/gc/scavenger.h"
#include "runtime/gc/statistics.h"
#include "runtime/gc/sweep.h"
#include "runtime/os/system.h"
#include "runtime/sync/semaphore.h"

bool mgo_marking;

namespace mgo::gc {

uint32_t cycle;
bool wantsTime;
constinit Collector collector{};

namespace {

// The most marking that the second pause may do. What is left in the shade buffers usually leads to few objects, and
// marking them there costs less than stopping the world once more.
constexpr uint64_t kMostWorkInPause = 2048;

// A signal stops a running thread well within this time.
constexpr int64_t kPatience = 25 * os::kMicrosecond;
// On a crowded machine there may be no moment at which every thread is running. So after this many attempts, or this
// long, the next attempt waits for as long as it takes.
constexpr int kMostGivenUp = 3;
constexpr int64_t kLongestPutOff = 20 * os::kMillisecond;

std::atomic<bool> changingPhase;  // Whoever sets it may stop the world, and may change the next four.
CycleRecord record;
int64_t paused;            // In the cycle so far, including stops that were given up.
std::atomic<int> givenUp;  // Since the last stop that succeeded,
int64_t firstGivenUpAt;    // starting at this time.

// Free slots that the program had no use for before the last cycle ended. They count against GOMEMLIMIT.
uint64_t strandedBytes;

std::atomic<uint32_t> requested;        // The last cycle that has been asked for.
std::atomic<uint32_t> requestedByHand;  // The last that the program has asked for.
std::atomic<int64_t> stressDue;

std::atomic<uint32_t> waiters;  // For the end of marking.
uint32_t waitersSemaphore;

void updateWantsTime() {
  __atomic_store_n(&wantsTime, mgo_marking || requested > cycle || collector.debug.stress, __ATOMIC_SEQ_CST);
}

// Ends a pause that began at `start`, and returns the time.
int64_t endPause(int64_t start) {
  int64_t now = sched::startTheWorld();
  paused += now - start;
  recordPause(now - start);
  return now;
}

// Stops the world, or returns false if the pause has been put off. It is never put off while a goroutine is waiting for
// the cycle to end: every P might then go idle, and leave it waiting.
bool beginPause(int64_t now) {
  bool overdue = givenUp != 0 && (givenUp == kMostGivenUp || now - firstGivenUpAt >= kLongestPutOff);
  bool insist = overdue || waiters != 0;
  if (!insist && givenUp != 0 && sched::anyoneIsLate()) return false;
  if (sched::stopTheWorld(insist ? os::kNever : kPatience)) {
    givenUp = 0;
    return true;
  }
  endPause(now);
  if (givenUp++ == 0) firstGivenUpAt = now;
  return false;
}

// Sums up the cycle, and readies the Ps' totals for the next.
Pacer::Outcome takeOutcome() {
  Pacer::Outcome outcome{};
  outcome.allocated = collector.heapSize - record.heapAtStart;
  outcome.live = outcome.allocated;  // G3
  outcome.work = collector.work.exchange(0);
  outcome.assistWork = collector.assistWork.exchange(0);
  forEachLocal([&](Local& each) {
    outcome.live += std::exchange(each.marker.markedBytes, 0);
    outcome.work += std::exchange(each.marker.work, 0);  // What its write barrier has done since its last slice.
    outcome.roots += std::exchange(each.rootBytes, 0);
  });
  return outcome;
}

void switchToSweeping() {
  if (os::kChecked) forEachLocal([](Local& each) { os::check(!each.marker.hasGreys(), "G5: a P holds grey objects"); });
  mgo_marking = false;
  flushCaches();
  if (collector.debug.checkMark) checkMarks();
  startSweep();

  Pacer::Outcome outcome = takeOutcome();
  record.heapAtEnd = collector.heapSize.exchange(outcome.live);
  record.outcome = outcome;
  record.markingTime = collector.markingTime.exchange(0);
  uint64_t inSpans = heap::pageUsage().inSpans;
  strandedBytes = inSpans - std::min(inSpans, record.heapAtEnd);
  collector.pacer.endCycle(outcome);
  planNextCycle();
  collector.ended = cycle;
  MGO_TRACE(phase(trace::Phase::kSweeping, outcome.live, collector.pacer.goal()));
  updateWantsTime();
}

}  // namespace

void flushCaches() {
  forEachLocal([](Local& each) {
    each.cache.flush();
    uint64_t bytes = each.cache.allocated().bytes;
    collector.heapSize += bytes - std::exchange(each.reportedBytes, bytes);
  });
}

void planNextCycle() {
  uint64_t outsideArena = 0;
  uint64_t limit = collector.pacer.settings.limit;
  if (limit != Pacer::kNever) outsideArena = heap::tableBytes() + stack::bytesInUse();
  collector.pacer.plan(outsideArena + strandedBytes);
  setResidentTargets(collector.pacer.goal(), limit - std::min(limit, outsideArena));
}

uint32_t requestCycle(bool byProgram) {
  uint32_t next = __atomic_load_n(&cycle, __ATOMIC_RELAXED) + 1;
  if (byProgram) requestedByHand = next;
  // Sysmon is not stopped with the world, so its idea of the next cycle may be out of date.
  for (uint32_t old = requested; old < next && !requested.compare_exchange_weak(old, next);) {
  }
  __atomic_store_n(&wantsTime, true, __ATOMIC_SEQ_CST);
  return next;
}

bool cycleRequested() { return !mgo_marking && requested > cycle; }

bool cycleDue() {
  return !mgo_marking && (requested > cycle || (collector.debug.stress && os::monotonicTime() >= stressDue));
}

bool pauseIsPutOff() { return givenUp != 0 && waiters == 0; }

void startCycle(uint32_t number) {
  // Marking cannot start until every span has been swept. A batch that another P has claimed will be done by the time
  // that P stops.
  while (sweepBatch(local())) {
    if (sched::stopRequested()) return;
  }
  if (changingPhase.exchange(true)) return;
  if (int64_t start = os::monotonicTime(); !mgo_marking && cycle + 1 == number && beginPause(start)) {
    flushCaches();  // For G3: the free slots of the runs that the Ps hold are white.
    record = {.number = number, .forced = requestedByHand == number, .start = start};
    record.heapAtStart = collector.heapSize;
    record.goal = collector.pacer.goal();
    collector.pacer.startCycle(record.heapAtStart);
    collector.lastStart = start;
    prepareRoots();
    // A P that never idles would keep its spare for good, however deep. Marking trims those in the pool.
    for (sched::P* p : sched::allPs()) p->stacks.giveCarrier(0);
    __atomic_store_n(&cycle, number, __ATOMIC_RELAXED);
    mgo_marking = true;
    MGO_TRACE(phase(trace::Phase::kMarking, record.heapAtStart, record.goal));
    updateWantsTime();
    endPause(start);
    record.firstPause = paused;
  }
  changingPhase = false;
}

void endMarking() {
  if (changingPhase.exchange(true)) return;
  int64_t start = os::monotonicTime();
  if (!mgo_marking || !beginPause(start)) {
    changingPhase = false;
    return;
  }
  bool finished = markSlice(local(), kMostWorkInPause) == Slice::kFinished;  // G4, G5
  if (finished) switchToSweeping();
  uint32_t waiting = finished ? waiters.exchange(0) : 0;
  record.end = endPause(start);

  // The world cannot stop again until this P is back in the scheduler, so nobody sees half a record.
  if (finished) {
    record.paused = std::exchange(paused, 0);
    recordCycle(record);
    stressDue = record.end + 2 * record.paused;  // The program still gets two thirds of the time.
  }
  changingPhase = false;
  for (; waiting > 0; waiting--) {
    sync::release(&waitersSemaphore);
    sched::endOutsideWaits(1);
  }
}

bool awaitsMarking(const sched::G& g) {
  return g.waitReason == sched::WaitReason::kSemaphore && g.semaphoreWait.counter == &waitersSemaphore;
}

extern "C" {

uint32_t mgo_gc_request(bool fresh) { return fresh ? requestCycle(/*byProgram=*/true) : cycle; }

uint32_t* mgo_gc_await(uint32_t number) {
  if (collector.ended >= number) return nullptr;
  waiters++;
  ++sched::outsideWaits;  // If the goroutine is locked to its thread, every P may be idle for a moment.
  return &waitersSemaphore;
}

bool mgo_gc_sweep(uint32_t number) {
  sweepBatch(local());
  return cycle > number || sweepDone();
}

}  // extern "C"
}  // namespace mgo::gc
