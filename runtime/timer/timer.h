// Timers: waking a goroutine, or calling a function of the runtime, at a given time.
//
// Each P has a queue of timers, so that setting one seldom meets another thread. The P checks its queue every few
// switches. If it is idle or does not switch, three others stand in for it. A thread that is searching for work runs
// any P's timers. One idle thread, the watcher, sleeps only until the earliest timer of all. And sysmon preempts a
// goroutine that is keeping its P's timers waiting.
//
// time.Sleep puts the goroutine itself in the queue. Everything else uses an Alarm (timer_heap.h): time.Timer does so
// in chan/timer.cpp, and the deadlines of sockets in netpoll/netpoll.cpp.
//
// Locks:   TimerQueue::lock (LockRank::kTimers). Alarms ring after it is dropped, so an alarm may ring just after
//          it was cancelled or put off. Its owner must keep the true state under a lock of its own.
// Context: on a P.
#pragma once

#include "runtime/os/lock.h"
#include "runtime/sched/goroutine.h"
#include "runtime/timer/timer_heap.h"

namespace mgo::timer {

struct alignas(os::kCacheLine) TimerQueue {
  os::Lock<os::LockRank::kTimers> lock;  // It also guards stores to the earliestTimer of the queue's P.
  TimerHeap heap;
  bool fake = false;  // It follows the clock of a bubble (bubble.h), and no P looks at it.
};

// Fires some of the timers that are due, and returns how many entries it took from the heap.
size_t fireBatch(TimerQueue& queue, int64_t now);
// Empties a queue that holds only alarms, and that nobody else uses any more.
void discardAlarms(TimerQueue& queue);

// Prepares a zeroed alarm, for the bubble's queue or else the current P's.
void initializeAlarm(Alarm& alarm, void (*ring)(Alarm&, int64_t), sched::BubbleId bubble = 0);
// These two return whether it was set. While it is, it keeps alive the heap object that it is part of.
bool setAlarm(Alarm& alarm, int64_t when);
bool cancelAlarm(Alarm& alarm);
// Takes a goroutine in time.Sleep out of its P's queue, slowly. If it was in one, the caller must wake it.
bool cancelSleep(const sched::G& g);

// For the collector: shades every alarm that is set. Those that are set or cancelled while it marks are shaded then.
void shadeAlarms();

}  // namespace mgo::timer
