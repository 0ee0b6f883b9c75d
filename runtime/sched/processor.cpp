// The set of Ps, and handing them from thread to thread.
#include "runtime/sched/processor.h"

#include <new>

#include "runtime/os/thread.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"

namespace mgo::sched {
namespace {

P* table[kMaxProcs];
std::atomic<int> created;  // Raised after `table` is filled in.
std::atomic<int> active;

void moveWorkToGlobalQueue(P& p) {
  if (G* g = p.queue.takeNext()) globalQueue.push(g);
  while (G* g = p.queue.pop()) globalQueue.push(g);
}

}  // namespace

std::span<P* const> allPs() { return {table, static_cast<size_t>(created.load(std::memory_order_acquire))}; }
int procCount() { return active.load(std::memory_order_relaxed); }

int cpuCount() {
  static int count;  // The first call comes before there are other threads.
  if (count == 0) count = os::cpuCount();
  return count;
}

// As in Go, a quota never brings it below two, so that a program can still do two things at once in bursts.
int defaultProcCount() {
  int count = os::cpuCount();
  int quota = count > 2 ? os::cpuQuota() : 0;
  return quota == 0 ? count : std::min(count, std::max(quota, 2));
}

void setProcCount(int count) {
  for (int id = created; id < count; ++id) {
    table[id] = new (os::mapOrDie(sizeof(P))) P;
    table[id]->id = id;
    table[id]->heap = gc::newLocal();
    created.store(id + 1, std::memory_order_release);
  }
  for (P* retired : allPs().subspan(count)) {
    moveWorkToGlobalQueue(*retired);
    retired->attention |= kStopping;
  }
  active = count;
  MGO_TRACE(procs(count));
  idleSet.resize(count);
}

void attachP(M& m, int id) {
  m.p = table[id];
  m.p->thread = &m;
  gc::attach(m.p->heap);
  MGO_TRACE(attach(m));
  wakeSysmonIfDormant();
}

void releaseP(P& p) {
  if (p.id >= procCount()) moveWorkToGlobalQueue(p);
  MGO_TRACE(detach(p));
  p.thread = nullptr;
  idleSet.release(p.id);
}

void handOffP(P& p) {
  releaseP(p);
  if (anyWork() || needsWatcher() || __atomic_load_n(&gc::wantsTime, __ATOMIC_RELAXED)) wakeIdleP();
}

int64_t earliestTimerOf(const P& p) {
  int64_t earliest = os::kNever;
  for (int id = p.id; id < created.load(std::memory_order_acquire); id += procCount()) {
    earliest = std::min(earliest, table[id]->earliestTimer.load());
  }
  return earliest;
}

void runTimersOf(P& p, int64_t now) {
  p.timersCheckedAt.store(now, std::memory_order_relaxed);
  for (int id = p.id; id < created.load(std::memory_order_acquire); id += procCount()) timer::runDue(*table[id], now);
}

int64_t earliestTimer() {
  int64_t earliest = os::kNever;
  for (const P* p : allPs()) earliest = std::min(earliest, p->earliestTimer.load());
  return earliest;
}

bool timerDue(int64_t now) { return earliestTimerOf(currentP()) <= now; }

}  // namespace mgo::sched

using namespace mgo::sched;

int64_t mgo_set_procs(int64_t count) {
  auto wanted = static_cast<int>(std::clamp<int64_t>(count, 0, kMaxProcs));
  int old = procCount();
  if (wanted == 0 || wanted == old) return old;
  withWorldStopped([&] {
    old = procCount();
    setProcCount(wanted);
  });
  return old;
}

int64_t mgo_default_procs() { return defaultProcCount(); }
int64_t mgo_cpu_count() { return cpuCount(); }
int64_t mgo_processor_id() { return currentP().id; }
uint64_t mgo_random() { return randomBits(currentM()); }

bool mgo_can_spin() { return cpuCount() > 1 && idleSet.busy() - idleSet.searching() > 1 && currentP().queue.isEmpty(); }
