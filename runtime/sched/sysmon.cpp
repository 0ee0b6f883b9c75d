#include "runtime/sched/sysmon.h"

#include <sys/prctl.h>

#include "runtime/sched/scheduler.h"

namespace mgo::sched {
namespace {

constexpr int64_t kShortestDelay = 20 * os::kMicrosecond;
constexpr int64_t kLongestDelay = 10 * os::kMillisecond;
constexpr int64_t kStressDelay = 50 * os::kMicrosecond;
constexpr int64_t kTimeSlice = 10 * os::kMillisecond;
// How often descriptors are polled, and the collector is let in, while the Ps are too busy to see to it.
constexpr int64_t kServiceInterval = os::kMillisecond;
// Sysmon interrupts a P for a timer only if the timer is overdue by the first of these, and the P has not checked its
// timers for the second.
constexpr int64_t kTimerGrace = 50 * os::kMicrosecond;
constexpr int64_t kTimerCheckInterval = 500 * os::kMicrosecond;
// How often a trace gets the threads' processor times. It is several of the kernel's time slices.
constexpr int64_t kProcessorTimeInterval = 25 * os::kMillisecond;
// Stack memory that goes unused for so long goes back to the system.
constexpr int64_t kIdleMemoryLifetime = os::kSecond;

os::Event wakeUp;
std::atomic<int> dumpSignal;
std::atomic<int> pWithoutThread{kNoP};
// Before it sleeps, sysmon stores to one of these and then reads the Ps' state again. Other threads change that state
// and then read these. So either sysmon sees the change, or the other thread sees that it must wake sysmon.
alignas(os::kCacheLine) std::atomic<bool> dormant;
std::atomic<int64_t> wouldMissTimersBefore;

// Measures how long one of a P's counters has had the same value.
struct Stopwatch {
  uint32_t value;
  int64_t since;

  int64_t elapsed(uint32_t current, int64_t now) {
    if (current != value || since == 0) *this = {current, now};
    return now - since;
  }
};

struct Observed {
  Stopwatch slice;
  Stopwatch run;
  Stopwatch syscall;
  int64_t urgedAt;  // When sysmon first set the attention bits that the P has yet to clear, or 0.
};
Observed observed[kMaxProcs];

class Sysmon {
 public:
  [[noreturn]] void run() {
    os::attempt(SYS_prctl, PR_SET_TIMERSLACK, 5 * os::kMicrosecond);  // Without it, we only wake a little late.
    for (;;) {
      MGO_TRACE(activity(mgo::trace::Activity::kMonitoring));
      if (int signal = dumpSignal; signal != 0) report::dumpAndExit(signal);
      if (int p = pWithoutThread.exchange(kNoP); p != kNoP) startSearcher(p);
      now_ = os::monotonicTime();
      deadline_ = os::kNever;
      wakeBy(gc::tick(now_));
      wakeBy(mgo::trace::tick(now_));
      releaseMemory();
      trace();
      idleSet.busy() == 0 ? lieDormant() : watchOver();
    }
  }

 private:
  void wakeBy(int64_t when) { deadline_ = std::min(deadline_, when); }

  void sleep() {
    if (mgo::trace::recording && now_ - timedAt_ >= kProcessorTimeInterval) {
      timedAt_ = now_;
      events::processorTimes();
    }
    MGO_TRACE(activity(mgo::trace::Activity::kAsleep));
    wakeUp.wait(deadline_);
  }

  void lieDormant() {
    dormant = true;
    if (idleSet.busy() == 0) {
      checkForDeadlock();
      // A cycle may have been asked for since gc::tick, by a goroutine whose P then went idle.
      if (__atomic_load_n(&gc::wantsTime, __ATOMIC_RELAXED)) wakeBy(now_ + kServiceInterval);
      sleep();
      delay_ = std::min(delay_, kServiceInterval);
    }
    dormant = false;
  }

  void watchOver() {
    delay_ = std::min(2 * delay_, stress_ ? kStressDelay : kLongestDelay);
    for (P* p : allPs()) inspect(*p);
    if (descriptorsUnwatched()) {
      if (now_ - polledAt_ >= kServiceInterval) {
        polledAt_ = now_;
        pollDescriptors();
        wakeIdleP();  // It will become the watcher.
      }
      wakeBy(polledAt_ + kServiceInterval);
    }
    wakeBy(now_ + delay_);
    wouldMissTimersBefore = deadline_ - kTimerCheckInterval;
    for (P* p : allPs().first(procCount())) guardTimers(*p);
    wouldMissTimersBefore = deadline_ - kTimerCheckInterval;
    sleep();
    wouldMissTimersBefore = 0;
  }

  void inspect(P& p) {
    Observed& seen = observed[p.id];
    if (idleSet.contains(p.id)) {
      seen = {};
      return;
    }
    bool othersWait = !p.queue.isEmpty() || globalQueue.size() != 0;
    if (uint32_t syscall = p.syscalls; syscall % 2 == 1) {
      int64_t elapsed = seen.syscall.elapsed(syscall, now_);
      bool wanted = othersWait || idleSet.available() + idleSet.searching() == 0 || timerDeadline(p) <= now_;
      if (elapsed >= (wanted ? kShortestDelay : kTimeSlice) && retakeFromSyscall(p, syscall)) {
        delay_ = kShortestDelay;
        return;
      }
      if (othersWait) wakeBy(now_ + std::max(kShortestDelay, delay_ / 16));
    }

    int64_t sliceUsed = seen.slice.elapsed(p.slices.load(std::memory_order_relaxed), now_);
    int64_t unbroken = seen.run.elapsed(p.switches.load(std::memory_order_relaxed), now_);
    if (p.attention == 0) seen.urgedAt = 0;
    if (stress_ || (sliceUsed >= kTimeSlice && othersWait)) {
      urge(p, kSliceOver);
    } else if (othersWait) {
      wakeBy(now_ + kTimeSlice - sliceUsed);
    }
    if (__atomic_load_n(&gc::wantsTime, __ATOMIC_RELAXED)) {
      if (unbroken >= kServiceInterval) urge(p, kCollecting);
      wakeBy(now_ + kServiceInterval);
    }
  }

  // Preempts the P. The signal may arrive where the goroutine cannot be stopped, so sysmon comes back soon to send
  // another. It waits longer each time, in case the goroutine stays in such a place.
  void urge(P& p, Attention why) {
    int64_t& urgedAt = observed[p.id].urgedAt;
    if (urgedAt == 0) urgedAt = now_;
    preempt(p, why);
    wakeBy(now_ + kStressDelay + (now_ - urgedAt) / 8);
  }

  static int64_t timerDeadline(const P& p) {
    return std::max(os::later(earliestTimerOf(p), kTimerGrace),
                    p.timersCheckedAt.load(std::memory_order_relaxed) + kTimerCheckInterval);
  }

  void guardTimers(P& p) {
    if (int64_t deadline = timerDeadline(p); deadline > now_) return wakeBy(deadline);
    if (idleSet.available() + idleSet.searching() == 0) return urge(p, kTimerDue);
    wakeIdleP();
    wakeBy(now_ + kTimerCheckInterval);
  }

  static void checkForDeadlock() {
    // The order of the tests matters: a goroutine is put in a run queue before it is taken off outsideWaits.
    if (idleSet.allIdleAnd([] { return outsideWaits == 0 && !anyWork() && earliestTimer() == os::kNever; })) {
      if (mgo::trace::recording) gc::recordWhoCouldWake();
      report::dieOfDeadlock();
    }
  }

  void releaseMemory() {
    if (releaseAt_ <= now_ && !stack::releaseSurplusCarriers()) {
      stack::releaseIdleBlocks();
      releaseAt_ = os::kNever;
    }
    if (stack::hasIdleBlocks() || stack::hasWarmCarriers()) {
      releaseAt_ = std::min(releaseAt_, now_ + kIdleMemoryLifetime);
    }
    wakeBy(releaseAt_);
  }

  void trace() {
    if (traceInterval_ == 0) return;
    if (now_ >= traceAt_) {
      os::Printer out;
      out("SCHED ", (now_ - startedAt_) / os::kMillisecond, "ms: gomaxprocs=", procCount(),
          " idleprocs=", idleSet.available(), " threads=", mgo_thread_count(), " spinningthreads=", idleSet.searching(),
          " idlethreads=", idleSet.sleeping(), " runqueue=", globalQueue.size(), " [");
      for (const P* p : allPs().first(procCount())) out(" ", p->queue.size());
      out(" ]\n");
      traceAt_ = now_ + traceInterval_;
    }
    wakeBy(traceAt_);
  }

  const bool stress_ = os::debugSetting("preemptstress") != 0;
  const int64_t traceInterval_ = std::min<int64_t>(os::debugSetting("schedtrace"), INT32_MAX) * os::kMillisecond;
  const int64_t startedAt_ = os::monotonicTime();
  int64_t now_ = 0;
  int64_t deadline_ = 0;
  int64_t delay_ = 8 * kShortestDelay;
  int64_t polledAt_ = 0;
  int64_t timedAt_ = startedAt_;
  int64_t releaseAt_ = os::kNever;
  int64_t traceAt_ = 0;
};

}  // namespace

void startSysmon() {
  startHelper([] { Sysmon().run(); });
}

void wakeSysmonIfDormant() {
  if (dormant && dormant.exchange(false)) wakeUp.signal();
}

void wakeSysmonForTimer(int64_t when) {
  if (when < wouldMissTimersBefore && wouldMissTimersBefore.exchange(0) != 0) wakeUp.signal();
}

void requestSearcher(int p) {
  pWithoutThread = p;
  wakeUp.signal();
}

void requestDump(int signal) {
  dumpSignal = signal;
  wakeUp.signal();
}

}  // namespace mgo::sched
