// Waking up at a given time.
//
// Each P has a queue of timers, which it checks every few switches. Three others make up for a P that does not:
// a searcher runs anyone's timers, one idle thread (the watcher) sleeps only until the earliest, and sysmon
// interrupts a goroutine that is keeping one waiting.
//
// Locks:   TimerQueue::lock (LockRank::kTimers). Alarms ring after it is dropped, so an alarm may ring just after
//          it was cancelled or put off. Its owner must keep the true state under a lock of its own.
// Context: on a P.
#pragma once

#include "runtime/timer/timer_heap.h"

namespace mgo::timer {

// Prepares a zeroed alarm, for the current P's queue.
void initializeAlarm(Alarm& alarm, void (*ring)(Alarm&, int64_t));
// These two return whether it was set. While it is, it keeps alive the heap object that it is part of.
bool setAlarm(Alarm& alarm, int64_t when);
bool cancelAlarm(Alarm& alarm);

// For the collector: shades every alarm that is set. Those that are set or cancelled while it marks are shaded then.
void shadeAlarms();

}  // namespace mgo::timer
