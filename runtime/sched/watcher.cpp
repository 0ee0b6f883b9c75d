// The watcher: the one idle thread that waits for timers and descriptors, in a single system call. The other idle
// threads sleep until they are recruited.
//
// Why no timer is missed. The watcher first sets `watchingUntil` to "never", and then reads each P's earliestTimer.
// Whoever adds a timer first stores earliestTimer, and then reads `watchingUntil`, to interrupt a watcher that would
// sleep too long. All four accesses are sequentially consistent, so at least one of the two sees what the other has
// stored. If there are timers and no watcher, some P is busy, and sysmon looks after them.
#include "runtime/sched/scheduler.h"

namespace mgo::sched {
namespace {

constexpr int64_t kNoWatcher = 0;
alignas(os::kCacheLine) std::atomic<int64_t> watchingUntil{kNoWatcher};

}  // namespace

os::Poller poller;
alignas(os::kCacheLine) std::atomic<int64_t> descriptorWaits;

bool descriptorsUnwatched() { return descriptorWaits != 0 && watchingUntil == kNoWatcher; }

bool needsWatcher() {
  return policy == nullptr && watchingUntil == kNoWatcher && (descriptorWaits != 0 || earliestTimer() != os::kNever);
}

void wakeWatcherBy(int64_t when) {
  if (when < watchingUntil) poller.interrupt();
}

bool pollDescriptors() {
  if (!descriptorsUnwatched()) return false;
  os::Poller::Report reports[os::Poller::kMaxReports];
  return netpoll::deliver({reports, poller.wait(reports, 0)});
}

bool watch(M& m) {
  int64_t vacant = kNoWatcher;
  // If the watcher could get no P, it could not run a timer that is due, and would wake for it again and again.
  if (idleSet.available() == 0 || stopRequested() || !needsWatcher()) return false;
  if (!watchingUntil.compare_exchange_strong(vacant, os::kNever)) return false;
  int64_t until = earliestTimer();
  watchingUntil = std::max<int64_t>(until, 1);
  os::Poller::Report reports[os::Poller::kMaxReports];
  MGO_TRACE(activity(trace::Activity::kWatching));
  size_t count = poller.wait(reports, until - os::monotonicTime());
  watchingUntil = kNoWatcher;

  if (int p = idleSet.acquire(); p != kNoP) attachP(m, p);
  if (m.p == nullptr) MGO_TRACE(activity(trace::Activity::kAsleep));
  if (!netpoll::deliver({reports, count}) && m.p != nullptr) {
    idleSet.forceSearch();  // The timer that woke us may be another P's, and a searcher runs anyone's.
    m.searching = true;
  }
  return true;
}

}  // namespace mgo::sched
