#include "runtime/sched/thread_timers.h"

#include <csignal>
#include <ctime>
#include <utility>

#include "runtime/os/lock.h"
#include "runtime/os/thread.h"

namespace mgo::sched {
namespace {

os::Lock<os::LockRank::kScheduler> lock;
M* threads;
int64_t period;

timespec toTimespec(int64_t time) { return {time / os::kSecond, time % os::kSecond}; }

void disarm(M& m) {
  if (m.profileTimer >= 0) os::must(SYS_timer_delete, std::exchange(m.profileTimer, -1));
}

void arm(M& m) {
  if (period == 0) return;
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGPROF;
  event._sigev_un._tid = m.threadId;
  // This fails if the user's limit on pending signals is used up, and the thread then goes unsampled.
  if (os::call(SYS_timer_create, os::clockOfThread(m.threadId), &event, &m.profileTimer) < 0) return;
  // The first signal comes at a random time, or a thread that runs for less than a period would never be seen.
  itimerspec times{toTimespec(period), toTimespec(1 + static_cast<int64_t>(randomBits(currentM()) % period))};
  os::must(SYS_timer_settime, m.profileTimer, 0, &times, nullptr);
}

}  // namespace

void addTimedThread(M& m) {
  os::Guard guard(lock);
  m.nextTimed = std::exchange(threads, &m);
  arm(m);
}

void removeTimedThread(M& m) {
  os::Guard guard(lock);
  disarm(m);
  M** link = &threads;
  while (*link != &m) link = &(*link)->nextTimed;
  *link = m.nextTimed;
}

void setThreadTimers(int64_t newPeriod) {
  os::Guard guard(lock);
  period = newPeriod;
  for (M* m = threads; m != nullptr; m = m->nextTimed) {
    disarm(*m);
    arm(*m);
  }
}

}  // namespace mgo::sched
