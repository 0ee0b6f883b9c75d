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

int64_t timeSpent;  // By all Ps, in marking and in pauses.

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
  stats.StackSys = stats.StackInuse = stack::bytesInUse();
  stats.MCacheSys = stats.MCacheInuse;
  stats.GCSys = heap::tableBytes() - stats.MCacheSys;
  stats.Sys = stats.HeapSys + stats.StackSys + stats.MCacheSys + stats.GCSys;

  stats.NextGC = collector.pacer.goal();
  stats.GCCPUFraction = history.NumGC != 0 ? cpuFraction() : 0;
  stats.EnableGC = true;
}

}  // namespace

void recordCycle(const CycleRecord& record) {
  history.LastGC = os::wallTime();
  history.PauseTotalNs += record.paused;
  history.PauseNs[history.NumGC % kPausesKept] = record.paused;
  history.PauseEnd[history.NumGC % kPausesKept] = history.LastGC;
  history.NumGC++;
  timeSpent += record.markingTime + record.paused * sched::procCount();
  history.NumForcedGC += record.forced ? 1 : 0;
  if (collector.debug.trace) printTrace(record);
}

extern "C" void mgo_read_mem_stats(MemStats* stats) {
  sched::withWorldStopped([&] { read(*stats); });
}

}  // namespace mgo::gc
