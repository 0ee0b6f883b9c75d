// time.Timer, time.Ticker and time.AfterFunc.
//
// Since Go 1.23 a timer's channel must behave as an unbuffered one: no old tick may be received after Stop or Reset. So
// a timer never puts a value into its channel. It only records when the next is due, and a receiver that comes after
// that time makes the value itself. The timer's alarm (timer/timer.h), which is a root for the collector, is set only
// while a receiver is waiting. So a timer that the program has dropped is garbage even if it was never stopped.
//
// Modules for Go before 1.23 get that release's timers, which are *buffered*: the alarm is always set, and sends the
// value.
//
// Locks: the channel's guards `when` and `period`. A function's timer has no state but whether its alarm is set.
#include "runtime/timer/timer.h"
#include "runtime/chan/channel.h"
#include "runtime/sched/scheduler.h"
#include "runtime/timer/bubble.h"

namespace mgo::chan {

struct Timer {
  // The program's time.Timer or time.Ticker. Having it in the same object saves each Reset a cache miss.
  struct {
    Channel* channel;
    bool initialized;
  } visible;

  // The collector follows the channel above and these three.
  Channel* channel;
  void* location;
  const abi::Closure* function;

  timer::Alarm alarm;
  int64_t when;  // Or 0 if it is stopped.
  int64_t period;
  int64_t ringsAt;  // What the alarm was last set to, or 0.
  uintptr_t createdAt;
  int64_t origin;  // Of package time's monotonic clock.
  bool buffered;
  sched::BubbleId bubble;  // Its times are on this bubble's clock.
};

namespace {

constexpr struct {
  abi::Layout layout{sizeof(Timer), 5};
  uint64_t mask = 0b11101;
} kTimerLayout;

// A time.Time as time.Now makes it.
struct TimeValue {
  uint64_t
      wall;  // From the top: a bit that says there is a monotonic reading, 33 of seconds since 1885, 30 of nanoseconds.
  int64_t monotonic;
  void* location;
};

constexpr int64_t kSecond = 1'000'000'000;

uint64_t packWallTime(int64_t since1970) {
  constexpr int64_t kFrom1885To1970 = int64_t{85 * 365 + 20} * 24 * 60 * 60;
  return uint64_t{1} << 63 | (since1970 / kSecond + kFrom1885To1970) << 30 | since1970 % kSecond;
}

// As time.Now makes it in a bubble: with no monotonic reading, whose place holds the seconds since the year 1.
TimeValue fakeTime(int64_t since1970, void* location) {
  constexpr int64_t kFrom1To1970 = int64_t{1969 * 365 + 477} * 24 * 60 * 60;
  return {static_cast<uint64_t>(since1970 % kSecond), since1970 / kSecond + kFrom1To1970, location};
}

Timer& timerOf(timer::Alarm& alarm) {
  return *reinterpret_cast<Timer*>(reinterpret_cast<char*>(&alarm) - offsetof(Timer, alarm));
}

bool isDue(const Timer& timer, int64_t now) { return timer.when != 0 && timer.when <= now; }

// Returns the value to deliver, which is the time at which the timer was due, and moves `when` on. A ticker skips the
// ticks that nobody came to receive.
TimeValue tick(Timer& timer, int64_t now) {
  int64_t late = now - timer.when;
  TimeValue value = timer.bubble != 0
                        ? fakeTime(timer.when, timer.location)
                        : TimeValue{packWallTime(os::wallTime() - late), timer.when - timer.origin, timer.location};
  timer.when = timer.period == 0 ? 0 : os::later(now - late % timer.period, timer.period);
  return value;
}

void updateAlarmOf(Timer& timer) {
  int64_t wanted = !timer.buffered && timer.channel->receivers.looksEmpty() ? 0 : timer.when;
  if (wanted == timer.ringsAt) return;
  timer.ringsAt = wanted;
  wanted != 0 ? timer::setAlarm(timer.alarm, wanted) : timer::cancelAlarm(timer.alarm);
}

void ringChannel(timer::Alarm& alarm, int64_t now) {
  Timer& timer = timerOf(alarm);
  Channel& channel = *timer.channel;
  channel.lock.lock();
  Waiter* receiver = isDue(timer, now) ? channel.receivers.take() : nullptr;
  if (receiver != nullptr) {
    TimeValue value = tick(timer, now);
    MGO_RACE(race::acquire(goroutineOf(*receiver), channel.ring));
    channel.copy(receiver->value, &value);
  } else if (timer.buffered && isDue(timer, now)) {
    TimeValue value = tick(timer, now);
    channel.trySend(&value, receiver);
  }
  // Whether the alarm is set is unknown, since a Reset may have raced with its ringing. This forces an update.
  timer.ringsAt = -1;
  updateAlarmOf(timer);
  channel.lock.unlock();
  if (receiver != nullptr) complete(*receiver, kDone);
}

void ringFunction(timer::Alarm& alarm, int64_t) {
  Timer& timer = timerOf(alarm);
  sched::G& g = sched::newGoroutine(timer.function, timer.createdAt);
  MGO_RACE(race::acquire(g, &timer));
  sched::makeRunnable(g);
}

Timer& newTimer(void (*ring)(timer::Alarm&, int64_t)) {
  Timer& timer = *static_cast<Timer*>(mgo_alloc(sizeof(Timer), &kTimerLayout.layout));
  timer.bubble = sched::currentG().bubble;
  timer::initializeAlarm(timer.alarm, ring, timer.bubble);
  return timer;
}

bool reschedule(Timer& timer, int64_t when, int64_t period) {
  if (sched::BubbleId caller = sched::currentG().bubble; caller != timer.bubble) [[unlikely]] {
    if (timer.bubble != 0) {
      os::fatal(when != 0 ? "reset of synctest timer from outside bubble"
                          : "stop of synctest timer from outside bubble");
    }
    // The timer is a real one, but the caller has worked out `when` from its fake clock.
    if (when != 0) when = os::later(os::monotonicTime(), when - timer::timeIn(caller));
  }
  // Setting a timer happens before its function runs, or its tick is received.
  const void* edge = timer.channel != nullptr ? static_cast<void*>(timer.channel->ring) : &timer;
  if (when != 0) MGO_RACE(race::release(sched::currentG(), edge, /*merge=*/true));
  if (timer.channel == nullptr) return when != 0 ? timer::setAlarm(timer.alarm, when) : timer::cancelAlarm(timer.alarm);
  os::Guard guard(timer.channel->lock);
  bool wasActive = timer.when != 0;
  timer.when = when;
  timer.period = period;
  updateAlarmOf(timer);
  return wasActive;
}

}  // namespace

bool Channel::receiveTick(void* value) {
  int64_t now = timer->when == 0 ? 0 : timer::timeIn(timer->bubble);
  if (!isDue(*timer, now)) return false;
  TimeValue time = tick(*timer, now);
  MGO_RACE(race::acquire(sched::currentG(), ring));
  copy(value, &time);
  updateAlarm();
  return true;
}

void Channel::updateAlarm() { updateAlarmOf(*timer); }

}  // namespace mgo::chan

using namespace mgo;
using namespace mgo::chan;

// The stores below need no barrier: they overwrite nothing, and the running goroutine has been scanned.

void* mgo_timer_for_channel(void* channel, void* location, int64_t origin, bool buffered) {
  Timer& timer = newTimer(ringChannel);
  timer.channel = static_cast<Channel*>(channel);
  timer.location = location;
  timer.origin = origin;
  timer.buffered = buffered;
  if (buffered) return &timer;
  timer.channel->timer = &timer;
  timer.channel->capacity = 0;
  return &timer;
}

void* mgo_timer_for_function(const abi::Closure* function) {
  Timer& timer = newTimer(ringFunction);
  MGO_RACE(race::startWatching());
  timer.function = function;
  timer.createdAt = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
  return &timer;
}

bool mgo_timer_reset(void* timer, int64_t when, int64_t period) {
  return reschedule(*static_cast<Timer*>(timer), when, period);
}

bool mgo_timer_stop(void* timer) { return reschedule(*static_cast<Timer*>(timer), 0, 0); }
