// How long goroutines wait: the profiles of blocking and of mutexes, and the metrics of the same.
//
// A goroutine notes the time as it parks, and its waker accounts for the wait. Blocking is charged to the stack of the
// goroutine that waited, and contention for a mutex to the stack of the one that let it go.
#include "runtime/profile/metrics.h"
#include "runtime/profile/profile.h"

namespace mgo::profile {
namespace {

using namespace sched;

struct Waits {
  int64_t count;
  int64_t time;
};

struct WaitProfile {
  std::atomic<int64_t> rate;
  Table<Waits> table;

  void add(const CallStack& calls, int64_t count, int64_t time) {
    os::Guard guard(table.lock);
    Waits& waits = table.find(calls.frames());
    waits.count += count;
    waits.time += time;
  }
};
constinit WaitProfile blocking{};
constinit WaitProfile mutexes{};

WaitProfile& profileOf(Kind kind) { return kind == Kind::kBlocking ? blocking : mutexes; }

std::atomic<bool> keepsMetrics;
std::atomic<int64_t> mutexWaitTime;
constinit Histogram latencies{};
// Reading the clock twice costs as much as a switch, so only one wait in a run queue of so many is timed.
constexpr int64_t kLatencyRate = 16;

int64_t randomBelow(int64_t limit) { return static_cast<int64_t>(randomBits(currentM()) % limit); }

bool isForMutex(WaitReason reason) { return reason >= WaitReason::kMutex && reason <= WaitReason::kWriteLock; }
bool isBlocking(WaitReason reason) { return reason >= WaitReason::kMutex && reason <= WaitReason::kSelect; }

void startTiming(G& g) {
  notesOf(g).since = os::monotonicTime();
  g.timed = true;
}

int64_t stopTiming(G& g) {
  g.timed = false;
  return std::max<int64_t>(os::monotonicTime() - notesOf(g).since, 1);
}

// A wait that is shorter than the rate is sampled in proportion to its length, and stands for all those that were not.
template <typename TakeStack>
void sampleBlocking(int64_t time, TakeStack takeStack) {
  int64_t rate = blocking.rate;
  if (rate == 0 || randomBelow(rate) >= time) return;
  int64_t count = time >= rate ? 1 : rate / time + (randomBelow(time) < rate % time ? 1 : 0);
  blocking.add(takeStack(), count, std::max(time, rate));
}

void account(G& g, WaitReason reason, int64_t time) {
  sampleBlocking(time, [&] {
    CallStack calls;
    StackLock lock(g);
    calls.addCallers(&g.stack.frame()->link, g.stack.view());
    return calls;
  });
  if (!isForMutex(reason)) return;
  mutexWaitTime += time;
  if (int64_t rate = mutexes.rate; rate != 0 && randomBelow(rate) == 0) mutexes.add(currentStack(), rate, rate * time);
}

}  // namespace

std::atomic<bool> timesWaits;

void noteParking(G& g) {
  WaitReason reason = g.waitReason;
  if (isBlocking(reason) && (isForMutex(reason) || blocking.rate != 0)) startTiming(g);
}

void noteRunnable(G& g, WaitReason reason) {
  if (g.timed) account(g, reason, stopTiming(g));
  if (keepsMetrics && randomBelow(kLatencyRate) == 0) startTiming(g);
}

void noteRunning(G& g) { latencies.add(stopTiming(g)); }

int64_t setWaitRate(Kind kind, int64_t rate) {
  if (rate > 0) timesWaits = true;
  return rate < 0 ? profileOf(kind).rate.load() : profileOf(kind).rate.exchange(rate);
}

void readWaits(Kind kind, Records& records) {
  Table<Waits>& table = profileOf(kind).table;
  os::Guard guard(table.lock);
  // The library drops the frames inside package sync, and only then cuts the stack short.
  table.forEach([&](const Waits& waits, auto frames, size_t) {
    records.add({waits.count, waits.time}, frames, nullptr, kTakenDepth);
  });
}

void addWaitMetrics(Metrics& metrics) {
  metrics.add("/sched/latencies:seconds", latencies);
  metrics.add("/sync/mutex/wait/total:seconds", mutexWaitTime);
}

extern "C" {

void mgo_start_metrics() { timesWaits = keepsMetrics = true; }

void mgo_profile_blocking(int64_t duration) { sampleBlocking(std::max<int64_t>(duration, 1), currentStack); }

}  // extern "C"
}  // namespace mgo::profile
