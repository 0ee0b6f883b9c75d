// Stopping the world: bringing every other P to a halt in the scheduler.
//
// `epoch` is odd from the request to stop until the restart. A busy P stops in the scheduler: its thread copies the
// epoch to P::stoppedIn, keeps the P, and waits for the epoch to change. An idle P counts as stopped, because the idle
// set hands out none meanwhile. A P whose thread is in a system call is taken from it, and so becomes idle. A pause
// lasts microseconds, far less than it takes to wake a sleeping thread, so both sides spin before they sleep.
#include <climits>

#include "runtime/sched/scheduler.h"

namespace mgo::sched {
namespace {

constexpr int64_t kSpinTime = 50 * os::kMicrosecond;
// A goroutine that allocates or switches sees the request within this time, at less cost than a signal.
constexpr int64_t kFirstSignal = 3 * os::kMicrosecond;
constexpr int64_t kSignalInterval = 10 * os::kMicrosecond;

alignas(os::kCacheLine) std::atomic<uint32_t> epoch;
std::atomic<uint32_t> sleepers;
std::atomic<bool> frozen;

bool hasStopped(const P& p, uint32_t stop) { return p.stoppedIn == stop || idleSet.contains(p.id); }

// Returns whether all the others have stopped. If `urge`, also signals those that have not.
bool othersStopped(uint32_t stop, bool urge) {
  bool all = true;
  for (P* p : allPs()) {
    if (p == currentM().p || hasStopped(*p, stop)) continue;
    uint32_t syscall = p->syscalls;
    if (syscall % 2 == 1 && (frozen || retakeFromSyscall(*p, syscall))) continue;
    if (urge) preempt(*p, kStopping);
    all = false;
  }
  return all;
}

// Asks every other P to stop, and waits until they have. Returns false if that takes longer than `patience`.
bool awaitOthers(uint32_t stop, int64_t patience) {
  for (P* p : allPs()) {
    if (p != currentM().p) p->attention |= kStopping;
  }
  int64_t start = os::monotonicTime();
  int64_t nextUrge = start + kFirstSignal;
  for (int64_t now = start; now - start < patience; now = os::monotonicTime()) {
    bool urge = now >= nextUrge;
    if (othersStopped(stop, urge)) return true;
    if (urge) nextUrge = os::monotonicTime() + kSignalInterval;
    // A thread that is slow to answer may be waiting for our processor.
    now - start < kSpinTime ? cpu::relax() : os::sleepThread(kSignalInterval);
  }
  return false;
}

}  // namespace

bool stopRequested() { return epoch.load() % 2 == 1; }

void waitWhileStopped(P& p) {
  if (os::kChecked)
    os::check(runningG(currentM()) == nullptr && os::holdsNoLock(), "S1: a P stops outside the scheduler");
  for (uint32_t stop = epoch; stop % 2 == 1; stop = epoch) {
    p.stoppedIn = stop;
    // Spinning on a processor that other threads need would only make the pause longer.
    int64_t until = procCount() > cpuCount() ? 0 : os::monotonicTime() + kSpinTime;
    while (epoch == stop && os::monotonicTime() < until) cpu::relax();
    if (epoch != stop) continue;
    ++sleepers;
    os::futexWait(epoch, stop);
    --sleepers;
  }
}

bool stopTheWorld(int64_t patience) {
  uint32_t running = 0;
  do {
    waitWhileStopped(currentP());
    running = epoch & ~1U;
  } while (!epoch.compare_exchange_strong(running, running + 1));
  MGO_TRACE(beginWork(trace::Work::kPause));
  idleSet.setClosed(true);
  return awaitOthers(running + 1, patience);
}

bool anyoneIsLate() {
  return std::ranges::any_of(allPs(), [](const P* p) {
    return p != &currentP() && (p->attention & kStopping) != 0 && !idleSet.contains(p->id) && p->syscalls % 2 == 0;
  });
}

int64_t startTheWorld() {
  if (frozen) return os::monotonicTime();
  MGO_TRACE(endWork(trace::Work::kPause));
  idleSet.setClosed(false);
  ++epoch;
  if (sleepers != 0) os::futexWake(epoch, INT_MAX);
  int64_t now = os::monotonicTime();
  if (idleSet.wantsSearcher() && (anyWork() || needsWatcher())) wakeIdleP();
  return now;
}

void freezeTheWorld() {
  constexpr int64_t kPatience = 100 * os::kMillisecond;
  frozen = true;
  awaitOthers(epoch |= 1, kPatience);
}

}  // namespace mgo::sched
