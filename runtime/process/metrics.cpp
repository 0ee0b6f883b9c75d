// The entry point behind runtime/metrics, which gathers figures from all the layers.
#include "runtime/profile/metrics.h"

#include "runtime/gc/attachment.h"
#include "runtime/gc/statistics.h"
#include "runtime/sched/scheduler.h"

using namespace mgo;
using namespace mgo::sched;
using profile::MetricGroup;

namespace {

// The goroutines go on meanwhile, so the four need not add up to their number at any one moment.
void countGoroutines(profile::Metrics& metrics) {
  uint64_t counts[static_cast<size_t>(Status::kSyscall) + 1] = {};
  auto countOf = [&](Status status) -> uint64_t& { return counts[static_cast<size_t>(status)]; };
  for (size_t slot = 0; slot < goroutineSlots(); ++slot) {
    if (const G& g = goroutineAt(slot); !g.system) ++countOf(g.getStatus());
  }
  metrics.add("/sched/goroutines/not-in-go:goroutines", countOf(Status::kSyscall));
  metrics.add("/sched/goroutines/runnable:goroutines", countOf(Status::kRunnable));
  metrics.add("/sched/goroutines/running:goroutines", countOf(Status::kRunning));
  metrics.add("/sched/goroutines/waiting:goroutines", countOf(Status::kWaiting));
}

}  // namespace

int64_t mgo_read_metrics(int64_t group, uintptr_t* words, int64_t capacity) {
  profile::Metrics metrics(words, capacity);
  switch (static_cast<MetricGroup>(group)) {
    case MetricGroup::kScheduler:
      metrics.add("/sched/gomaxprocs:threads", procCount());
      metrics.add("/sched/goroutines:goroutines", mgo_goroutine_count());
      metrics.add("/sched/threads/total:threads", mgo_thread_count());
      addWaitMetrics(metrics);
      gc::addAttachmentMetrics(metrics);
      gc::addCycleMetrics(metrics);
      break;
    case MetricGroup::kHeap:
      withWorldStopped([&] {
        uint64_t created = GoroutineCache::idsTaken();
        for (const P* p : allPs()) created -= p->deadGoroutines.idsLeft();
        metrics.add("/sched/goroutines-created:goroutines", created);
        gc::addHeapMetrics(metrics);
      });
      break;
    case MetricGroup::kGoroutines:
      countGoroutines(metrics);
  }
  return metrics.size();
}
