#include "runtime/gc/statistics.h"

#include <algorithm>
#include <array>

#include "runtime/gc/collector.h"
#include "runtime/os/print.h"
#include "runtime/os/system.h"

namespace mgo::gc {
namespace {

using go::MemStats;

MemStats history;  // Only the fields that are kept up as cycles end. The others stay zero.
constexpr size_t kPausesKept = std::size(history.PauseNs);

// Of all Ps together, as of the end of the last cycle.
int64_t timeSpent;  // In marking and in pauses.
int64_t timePaused;
int64_t timeAvailable;
int64_t lastEnd;

uint64_t liveBytes;
constinit profile::Histogram pauses{};

// The share of the Ps' time that has gone to marking and pauses.
double cpuFraction() {
  int64_t available = (os::monotonicTime() - collector.programStart + 1) * sched::procCount();
  return static_cast<double>(timeSpent) / static_cast<double>(available);
}

void printThousandths(os::Printer& print, int64_t value) {
  print(value / 1000, ".", value / 100 % 10, value / 10 % 10, value % 10);
}

void printTrace(const CycleRecord& record) {
  os::Printer print;
  print("gc ", record.number, " @");
  printThousandths(print, (record.start - collector.programStart) / os::kMillisecond);
  print("s ", static_cast<int>(100 * cpuFraction()), "%: ");
  printThousandths(print, record.firstPause / os::kMicrosecond);
  print("+");
  printThousandths(print, std::max<int64_t>(record.end - record.start - record.paused, 0) / os::kMicrosecond);
  print("+");
  printThousandths(print, (record.paused - record.firstPause) / os::kMicrosecond);
  print(" ms clock, ", 100 * record.outcome.assistWork / (record.outcome.work + 1), "% by assists, ");
  print(record.heapAtStart >> 20, "->", record.heapAtEnd >> 20, "->", record.outcome.live >> 20, " MB, ");
  print(record.goal >> 20, " MB goal, ", sched::procCount(), " P", record.forced ? " (forced)\n" : "\n");
}

void addTallies(MemStats& stats, const Local& local) {
  const heap::Tally& allocated = local.cache.allocated();
  stats.TotalAlloc += allocated.bytes;
  stats.HeapAlloc += allocated.bytes - local.freed.bytes;
  stats.MCacheInuse += sizeof local;
  for (size_t sizeClass = 0; sizeClass < heap::kClassCount; sizeClass++) {
    stats.Mallocs += allocated.objects[sizeClass];
    stats.Frees += local.freed.objects[sizeClass];
    if (sizeClass == 0 || sizeClass >= std::size(stats.BySize)) continue;
    stats.BySize[sizeClass].Size = heap::kClassSizes[sizeClass];
    stats.BySize[sizeClass].Mallocs += allocated.objects[sizeClass];
    stats.BySize[sizeClass].Frees += local.freed.objects[sizeClass];
  }
}

void read(MemStats& stats) {
  flushCaches();
  stats = history;
  forEachLocal([&](Local& each) { addTallies(stats, each); });
  stats.Alloc = stats.HeapAlloc;
  stats.HeapObjects = stats.Mallocs - stats.Frees;

  heap::PageUsage pages = heap::pageUsage();
  stats.HeapSys = pages.mapped;
  stats.HeapInuse = pages.inSpans;
  stats.HeapIdle = pages.mapped - pages.inSpans;
  stats.HeapReleased = pages.mapped - pages.resident;
  stats.StackInuse = stack::bytesInUse();
  stats.StackSys = stats.StackInuse + sched::threadBytes();
  stats.MSpanInuse = pages.recordsInUse;
  stats.MSpanSys = pages.records;
  stats.MCacheSys = stats.MCacheInuse;
  stats.BuckHashSys = profile::tableBytes;
  stats.GCSys = heap::tableBytes() - stats.MSpanSys - stats.MCacheSys - stats.BuckHashSys;
  stats.OtherSys = sched::goroutineSlots() * sizeof(sched::G);
  stats.Sys = stats.HeapSys + stats.StackSys + heap::tableBytes() + stats.OtherSys;

  stats.NextGC = collector.pacer.goal();
  stats.GCCPUFraction = history.NumGC != 0 ? cpuFraction() : 0;
  stats.EnableGC = true;
}

// A size class is a bucket. The last is that of large objects, which the tallies count as class 0.
template <typename TallyOf>
void addBySize(profile::Metrics& metrics, std::string_view name, TallyOf tallyOf) {
  metrics.add(name, heap::kClassCount, [&](size_t bucket) {
    uint64_t count = 0;
    forEachLocal([&](Local& each) { count += tallyOf(each).objects[(bucket + 1) % heap::kClassCount]; });
    return std::pair(heap::kClassSizes[bucket] + 1, count);
  });
}

}  // namespace

void recordPause(int64_t duration) { pauses.add(duration); }

void addCycleMetrics(profile::Metrics& metrics) {
  metrics.add("/gc/gogc:percent", collector.pacer.settings.percent);
  metrics.add("/gc/gomemlimit:bytes", collector.pacer.settings.limit);
  metrics.add("/gc/heap/goal:bytes", collector.pacer.goal());
  metrics.add("/gc/pauses:seconds", pauses);
  metrics.add("/sched/pauses/total/gc:seconds", pauses);
}

void addHeapMetrics(profile::Metrics& metrics) {
  MemStats stats;
  read(stats);
  metrics.add("/cpu/classes/gc/pause:cpu-seconds", timePaused);
  metrics.add("/cpu/classes/gc/total:cpu-seconds", timeSpent);
  metrics.add("/cpu/classes/total:cpu-seconds", timeAvailable);
  metrics.add("/gc/cycles/automatic:gc-cycles", stats.NumGC - stats.NumForcedGC);
  metrics.add("/gc/cycles/forced:gc-cycles", stats.NumForcedGC);
  metrics.add("/gc/cycles/total:gc-cycles", stats.NumGC);
  addBySize(metrics, "/gc/heap/allocs-by-size:bytes", [](Local& each) -> auto& { return each.cache.allocated(); });
  metrics.add("/gc/heap/allocs:bytes", stats.TotalAlloc);
  metrics.add("/gc/heap/allocs:objects", stats.Mallocs);
  addBySize(metrics, "/gc/heap/frees-by-size:bytes", [](Local& each) -> auto& { return each.freed; });
  metrics.add("/gc/heap/frees:bytes", stats.TotalAlloc - stats.HeapAlloc);
  metrics.add("/gc/heap/frees:objects", stats.Frees);
  metrics.add("/gc/heap/live:bytes", liveBytes);
  metrics.add("/gc/heap/objects:objects", stats.HeapObjects);
  metrics.add("/gc/heap/tiny/allocs:objects", 0);  // No object shares a slot. Readers add this to the allocations.
  metrics.add("/memory/classes/heap/free:bytes", stats.HeapIdle - stats.HeapReleased);
  metrics.add("/memory/classes/heap/objects:bytes", stats.HeapAlloc);
  metrics.add("/memory/classes/heap/released:bytes", stats.HeapReleased);
  metrics.add("/memory/classes/heap/stacks:bytes", stats.StackInuse);
  metrics.add("/memory/classes/heap/unused:bytes", stats.HeapInuse - stats.HeapAlloc);
  metrics.add("/memory/classes/metadata/mcache/free:bytes", stats.MCacheSys - stats.MCacheInuse);
  metrics.add("/memory/classes/metadata/mcache/inuse:bytes", stats.MCacheInuse);
  metrics.add("/memory/classes/metadata/mspan/free:bytes", stats.MSpanSys - stats.MSpanInuse);
  metrics.add("/memory/classes/metadata/mspan/inuse:bytes", stats.MSpanInuse);
  metrics.add("/memory/classes/metadata/other:bytes", stats.GCSys);
  metrics.add("/memory/classes/os-stacks:bytes", stats.StackSys - stats.StackInuse);
  metrics.add("/memory/classes/other:bytes", stats.OtherSys);
  metrics.add("/memory/classes/profiling/buckets:bytes", stats.BuckHashSys);
  metrics.add("/memory/classes/total:bytes", stats.Sys);
}

void recordCycle(const CycleRecord& record) {
  history.LastGC = os::wallTime();
  history.PauseTotalNs += record.paused;
  history.PauseNs[history.NumGC % kPausesKept] = record.paused;
  history.PauseEnd[history.NumGC % kPausesKept] = history.LastGC;
  history.NumGC++;
  timeSpent += record.markingTime + record.paused * sched::procCount();
  timePaused += record.paused * sched::procCount();
  timeAvailable +=
      (record.end - std::max(std::exchange(lastEnd, record.end), collector.programStart)) * sched::procCount();
  liveBytes = record.outcome.live;
  history.NumForcedGC += record.forced ? 1 : 0;
  if (collector.debug.trace) printTrace(record);
}

extern "C" void mgo_read_mem_stats(MemStats* stats) {
  sched::withWorldStopped([&] { read(*stats); });
}

}  // namespace mgo::gc
