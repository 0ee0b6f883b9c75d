#include "runtime/gc/statistics.h"

#include <algorithm>
#include <array>

#include "runtime/gc/collector.h"
#include "runtime/os/print.h"
#include "runtime/os/system.h"

namespace mgo::gc {
namespace {

constexpr size_t kPausesKept = 256;

// The part of MemStats that is kept up as cycles end.
struct History {
  uint64_t lastGC;
  uint64_t pauseTotalNs;
  std::array<uint64_t, kPausesKept> pauseNs;
  std::array<uint64_t, kPausesKept> pauseEnd;
  uint32_t numGC;
  uint32_t numForcedGC;
} history;

int64_t timeSpent;  // By all Ps, in marking and in pauses.

// runtime.MemStats, whose layout Go's API fixes.
struct MemStats {
  uint64_t alloc, totalAlloc, sys, lookups, mallocs, frees;
  uint64_t heapAlloc, heapSys, heapIdle, heapInuse, heapReleased, heapObjects;
  uint64_t stackInuse, stackSys, mSpanInuse, mSpanSys, mCacheInuse, mCacheSys, buckHashSys, gcSys, otherSys;
  uint64_t nextGC;
  History history;
  double gcCPUFraction;
  bool enableGC, debugGC;
  struct {
    uint32_t size;
    uint64_t mallocs, frees;
  } bySize[61];
};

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
  stats.totalAlloc += allocated.bytes;
  stats.heapAlloc += allocated.bytes - local.freed.bytes;
  stats.mCacheInuse += sizeof local;
  for (size_t sizeClass = 0; sizeClass < heap::kClassCount; sizeClass++) {
    stats.mallocs += allocated.objects[sizeClass];
    stats.frees += local.freed.objects[sizeClass];
    if (sizeClass == 0 || sizeClass >= std::size(stats.bySize)) continue;
    stats.bySize[sizeClass].size = heap::kClassSizes[sizeClass];
    stats.bySize[sizeClass].mallocs += allocated.objects[sizeClass];
    stats.bySize[sizeClass].frees += local.freed.objects[sizeClass];
  }
}

void read(MemStats& stats) {
  flushCaches();
  stats = {};
  forEachLocal([&](Local& each) { addTallies(stats, each); });
  stats.alloc = stats.heapAlloc;
  stats.heapObjects = stats.mallocs - stats.frees;

  heap::PageUsage pages = heap::pageUsage();
  stats.heapSys = pages.mapped;
  stats.heapInuse = pages.inSpans;
  stats.heapIdle = pages.mapped - pages.inSpans;
  stats.heapReleased = pages.mapped - pages.resident;
  stats.stackSys = stats.stackInuse = stack::bytesInUse();
  stats.mCacheSys = stats.mCacheInuse;
  stats.gcSys = heap::tableBytes() - stats.mCacheSys;
  stats.sys = stats.heapSys + stats.stackSys + stats.mCacheSys + stats.gcSys;

  stats.nextGC = collector.pacer.goal();
  stats.history = history;
  stats.gcCPUFraction = history.numGC != 0 ? cpuFraction() : 0;
  stats.enableGC = true;
}

}  // namespace

void recordCycle(const CycleRecord& record) {
  history.lastGC = os::wallTime();
  history.pauseTotalNs += record.paused;
  history.pauseNs[history.numGC % kPausesKept] = record.paused;
  history.pauseEnd[history.numGC % kPausesKept] = history.lastGC;
  history.numGC++;
  timeSpent += record.markingTime + record.paused * sched::procCount();
  history.numForcedGC += record.forced ? 1 : 0;
  if (collector.debug.trace) printTrace(record);
}

extern "C" void mgo_read_mem_stats(void* stats, uint64_t size) {
  if (size != sizeof(MemStats)) os::fatal("runtime.MemStats does not match its mirror");
  sched::withWorldStopped([&] { read(*static_cast<MemStats*>(stats)); });
}

}  // namespace mgo::gc
