// time.Timer, time.Ticker and time.AfterFunc.
//
// A timer never puts a value into its channel. It only knows when the next is due, and a receiver that comes after
// that time makes the value itself. So Stop and Reset cannot leave a stale one behind. The alarm is set only while a
// receiver is waiting, so a timer that the program has dropped is garbage even if it is still running.
//
// Locks: the channel's guards `when` and `period`. A function's timer has no state but whether its alarm is set.
#include "runtime/chan/channel.h"
#include "runtime/sched/scheduler.h"

namespace mgo::chan {

struct Timer {
  // The collector follows these three.
  Channel* channel;
  void* location;
  const abi::Closure* function;

  sched::Alarm alarm;
  int64_t when;  // Or 0 if it is stopped.
  int64_t period;
  int64_t ringsAt;  // What the alarm was last set to, or 0.
  uintptr_t createdAt;
};

namespace {

constexpr struct {
  abi::Layout layout{sizeof(Timer), 3};
  uint64_t mask = 0b111;
} kTimerLayout;

// A time.Time as time.Now makes it.
struct TimeValue {
  static constexpr int64_t kHasMonotonic = int64_t{1} << 62;
  int64_t wall;
  int64_t monotonic;
  void* location;
};

Timer& timerOf(sched::Alarm& alarm) {
  return *reinterpret_cast<Timer*>(reinterpret_cast<char*>(&alarm) - offsetof(Timer, alarm));
}

bool isDue(const Timer& timer, int64_t now) { return timer.when != 0 && timer.when <= now; }

// The value is the time at which it was due. A ticker drops the ticks that nobody came for.
void tick(Timer& timer, int64_t now, void* destination) {
  int64_t late = now - timer.when;
  if (destination != nullptr) {
    TimeValue value{os::wallTime() - late, timer.when + TimeValue::kHasMonotonic, timer.location};
    timer.channel->copy(destination, &value);
  }
  timer.when = timer.period == 0 ? 0 : os::later(now - late % timer.period, timer.period);
}

void ringChannel(sched::Alarm& alarm, int64_t now) {
  Timer& timer = timerOf(alarm);
  Channel& channel = *timer.channel;
  channel.lock.lock();
  Waiter* receiver = isDue(timer, now) ? channel.receivers.take() : nullptr;
  if (receiver != nullptr) tick(timer, now, receiver->value);
  timer.ringsAt = -1;  // It may have been set again since it rang.
  channel.updateAlarm();
  channel.lock.unlock();
  if (receiver != nullptr) complete(*receiver, kDone);
}

void ringFunction(sched::Alarm& alarm, int64_t) {
  Timer& timer = timerOf(alarm);
  if (timer.function == nullptr) os::fatal("go of nil func value");
  sched::makeRunnable(sched::newGoroutine(timer.function, timer.createdAt));
}

Timer& newTimer(void (*ring)(sched::Alarm&, int64_t)) {
  Timer& timer = *static_cast<Timer*>(mgo_alloc(sizeof(Timer), &kTimerLayout.layout));
  sched::initializeAlarm(timer.alarm, ring);
  return timer;
}

bool reschedule(Timer& timer, int64_t when, int64_t period) {
  if (timer.channel == nullptr) return when != 0 ? sched::setAlarm(timer.alarm, when) : sched::cancelAlarm(timer.alarm);
  os::Guard guard(timer.channel->lock);
  bool wasActive = timer.when != 0;
  timer.when = when;
  timer.period = period;
  timer.channel->updateAlarm();
  return wasActive;
}

}  // namespace

bool Channel::receiveTick(void* value) {
  int64_t now = timer->when == 0 ? 0 : os::monotonicTime();
  if (!isDue(*timer, now)) return false;
  tick(*timer, now, value);
  updateAlarm();
  return true;
}

void Channel::updateAlarm() {
  int64_t wanted = receivers.looksEmpty() ? 0 : timer->when;
  if (wanted == timer->ringsAt) return;
  timer->ringsAt = wanted;
  wanted != 0 ? sched::setAlarm(timer->alarm, wanted) : sched::cancelAlarm(timer->alarm);
}

}  // namespace mgo::chan

using namespace mgo;
using namespace mgo::chan;

// The stores below need no barrier: they overwrite nothing, and the running goroutine has been scanned.

void* mgo_timer_for_channel(void* channel, void* location) {
  Timer& timer = newTimer(ringChannel);
  timer.channel = static_cast<Channel*>(channel);
  timer.location = location;
  timer.channel->timer = &timer;
  timer.channel->capacity = 0;
  return &timer;
}

void* mgo_timer_for_function(const abi::Closure* function) {
  Timer& timer = newTimer(ringFunction);
  timer.function = function;
  timer.createdAt = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
  return &timer;
}

bool mgo_timer_reset(void* timer, int64_t delay, int64_t period) {
  return reschedule(*static_cast<Timer*>(timer), os::later(os::monotonicTime(), std::max<int64_t>(delay, 0)), period);
}

bool mgo_timer_stop(void* timer) { return reschedule(*static_cast<Timer*>(timer), 0, 0); }
