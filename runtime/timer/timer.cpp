#include "runtime/timer/timer.h"

#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"
#include "runtime/timer/bubble.h"

namespace mgo::timer {
namespace {

TimerQueue queues[sched::kMaxProcs];  // One for each P, by its number.

TimerQueue& queueFor(sched::BubbleId bubble) {
  return bubble == 0 ? queues[sched::currentP().id] : bubbleAt(bubble).timers;
}

void shadeAlarmsOf(TimerQueue& queue) {
  os::Guard guard(queue.lock);
  for (const TimerHeap::Entry& entry : queue.heap.entries()) {
    if (entry.alarm() != nullptr) gc::shade(entry.alarm());
  }
}

// An alarm that is set is a root, and the collector scans the queues only once in a cycle. So an alarm that joins or
// leaves a queue while it marks needs this write barrier.
void shadeIfMarking(const Alarm* alarm) {
  if (mgo_marking) gc::shade(alarm);
}

// Calls change(heap) under the lock. If the earliest timer has come forward, tells the watcher and sysmon, which may be
// sleeping until the old time.
template <typename Change>
bool update(TimerQueue& queue, Change change) {
  queue.lock.lock();
  int64_t before = queue.heap.earliest();
  bool result = change(queue.heap);
  int64_t after = queue.fake ? before : queue.heap.earliest();
  if (after != before) sched::allPs()[&queue - queues]->earliestTimer = after;
  queue.lock.unlock();
  if (after < before) {
    sched::wakeWatcherBy(after);
    sched::wakeSysmonForTimer(after);
  }
  return result;
}

}  // namespace

void runDue(sched::P& owner, int64_t now) {
  if (owner.earliestTimer.load(std::memory_order_relaxed) <= now) fireBatch(queues[owner.id], now);
}

size_t fireBatch(TimerQueue& queue, int64_t now) {
  // Any more stay in the heap for the next call. Woken all at once they would overflow the run queue, and run out of
  // order.
  constexpr size_t kBatch = 64;
  constexpr size_t kMostPops = 64 * kBatch;  // With those of alarms that were put off. A pause may be waiting.
  TimerHeap::Entry due[kBatch];
  size_t count = 0;
  size_t pops = 0;
  int64_t limit = std::min(now, os::kNever - 1);
  update(queue, [&](TimerHeap& timers) {
    for (; pops < kMostPops && count < kBatch && timers.earliest() <= limit; ++pops) {
      std::optional<TimerHeap::Entry> entry = timers.pop();
      if (!entry) continue;
      due[count] = *entry;
      __builtin_prefetch(due[count++].sleeper());
    }
    return true;
  });
  // On a fake clock these are all due at the same instant. A test must not come to rely on their order.
  for (size_t i = 1; queue.fake && i < count; ++i) std::swap(due[i], due[sched::randomBelow(sched::currentM(), i + 1)]);
  for (const TimerHeap::Entry& entry : std::span(due, count)) {
    if (Alarm* alarm = entry.alarm()) {
      shadeIfMarking(alarm);
      alarm->ring(*alarm, now);
    } else {
      sched::wake(entry.sleeper());
    }
  }
  return pops;
}

void discardAlarms(TimerQueue& queue) {
  while (!queue.heap.entries().empty()) cancelAlarm(*queue.heap.entries().back().alarm());
  os::Guard guard(queue.lock);
  queue.heap.release();
}

void shadeAlarms() {
  for (TimerQueue& queue : std::span(queues, sched::allPs().size())) shadeAlarmsOf(queue);
  for (Bubble& bubble : allBubbles()) shadeAlarmsOf(bubble.timers);
}

void initializeAlarm(Alarm& alarm, void (*ring)(Alarm&, int64_t), sched::BubbleId bubble) {
  alarm.ring = ring;
  alarm.queue = &queueFor(bubble);
}

// `when` is kept below kNever, which stands for an empty queue. A program that waits for ever on a timer is not
// deadlocked.
bool setAlarm(Alarm& alarm, int64_t when) {
  shadeIfMarking(&alarm);
  return update(*alarm.queue, [&](TimerHeap& heap) { return heap.set(alarm, std::min(when, os::kNever - 1)); });
}

bool cancelAlarm(Alarm& alarm) {
  shadeIfMarking(&alarm);
  return update(*alarm.queue, [&](TimerHeap& heap) { return heap.cancel(alarm); });
}

bool cancelSleep(const sched::G& g) {
  return std::ranges::any_of(std::span(queues, sched::allPs().size()), [&](TimerQueue& queue) {
    return update(queue, [&](TimerHeap& heap) { return heap.cancel(&g); });
  });
}

}  // namespace mgo::timer

void mgo_sleep_begin(int64_t duration) {
  using namespace mgo;
  using namespace mgo::sched;
  using namespace mgo::timer;
  BubbleId bubble = currentG().bubble;
  int64_t when = std::min(os::later(timeIn(bubble), duration), os::kNever - 1);
  currentG().waitReason = WaitReason::kSleep;
  update(queueFor(bubble), [&](TimerHeap& heap) {
    heap.add(&currentG(), when);
    return true;
  });
}

int64_t mgo_nanotime() { return mgo::os::monotonicTime(); }
int64_t mgo_walltime() { return mgo::os::wallTime(); }
