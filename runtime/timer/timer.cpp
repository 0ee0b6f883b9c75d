#include "runtime/timer/timer.h"

#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"

namespace mgo::sched {
namespace {

// Alarms are roots, and the collector looks at the queues only once in a cycle.
void shadeIfMarking(const Alarm* alarm) {
  if (mgo_marking) gc::shade(alarm);
}

// Makes a change to the heap, and tells those who sleep until the earliest timer if that has come forward.
template <typename Change>
bool update(TimerQueue& queue, Change change) {
  queue.lock.lock();
  int64_t before = queue.heap.earliest();
  bool result = change(queue.heap);
  int64_t after = queue.heap.earliest();
  if (after != before) queue.earliest = after;
  queue.lock.unlock();
  if (after < before) {
    wakeWatcherBy(after);
    wakeSysmonForTimer(after);
  }
  return result;
}

}  // namespace

void TimerQueue::runDue(int64_t now) {
  // The rest wait in the heap, in order, rather than overflow the run queue.
  constexpr size_t kBatch = 64;
  if (earliest.load(std::memory_order_relaxed) > now) return;
  TimerHeap::Entry due[kBatch];
  size_t count = 0;
  update(*this, [&](TimerHeap& timers) {
    while (count < kBatch && timers.earliest() <= now) {
      due[count] = timers.pop();
      __builtin_prefetch(due[count++].sleeper());
    }
    return true;
  });
  for (const TimerHeap::Entry& entry : std::span(due, count)) {
    if (Alarm* alarm = entry.alarm()) {
      shadeIfMarking(alarm);
      alarm->ring(*alarm, now);
    } else {
      wake(entry.sleeper());
    }
  }
}

void TimerQueue::shadeAlarms() {
  os::Guard guard(lock);
  for (const TimerHeap::Entry& entry : heap.entries()) {
    if (entry.alarm() != nullptr) gc::shade(entry.alarm());
  }
}

void initializeAlarm(Alarm& alarm, void (*ring)(Alarm&, int64_t)) {
  alarm.ring = ring;
  alarm.queue = &currentP().timers;
}

// A timer that is centuries away still counts as pending, so it must not look like an empty queue.
bool setAlarm(Alarm& alarm, int64_t when) {
  shadeIfMarking(&alarm);
  return update(*alarm.queue, [&](TimerHeap& heap) { return heap.set(alarm, std::min(when, os::kNever - 1)); });
}

bool cancelAlarm(Alarm& alarm) {
  shadeIfMarking(&alarm);
  return update(*alarm.queue, [&](TimerHeap& heap) { return heap.cancel(alarm); });
}

int64_t earliestTimer() {
  int64_t earliest = os::kNever;
  for (const P* p : allPs()) earliest = std::min(earliest, p->timers.earliest.load());
  return earliest;
}

bool timerDue(int64_t now) { return earliestTimerOf(currentP()) <= now; }

}  // namespace mgo::sched

void mgo_sleep_begin(int64_t duration) {
  using namespace mgo;
  using namespace mgo::sched;
  int64_t when = std::min(os::later(os::monotonicTime(), duration), os::kNever - 1);
  currentG().waitReason = WaitReason::kSleep;
  update(currentP().timers, [&](TimerHeap& heap) {
    heap.add(&currentG(), when);
    return true;
  });
}

int64_t mgo_nanotime() { return mgo::os::monotonicTime(); }
int64_t mgo_walltime() { return mgo::os::wallTime(); }
