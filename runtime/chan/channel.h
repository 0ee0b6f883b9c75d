// Channels: a lock, a ring of values, and queues of the goroutines that wait to send and to receive.
//
// If a receiver is already waiting, a sender copies its value straight into the receiver's variable, and a receiver
// likewise takes the value straight from a waiting sender. So the goroutine that is woken finds its operation done, and
// need not take the lock again. Those variables are on object stacks or in the heap, so their addresses stay valid
// while their owner's machine stack is frozen.
//
// Invariants
//   C1. Receivers wait only while the ring is empty, and senders only while it is full. Once one case of a select has
//       been chosen, its other waiters do not count: whoever meets one in a queue just removes it.
//   C2. Whoever takes a waiter out of a queue (and, for a select, decides it) completes its operation, and wakes
//       it after dropping the lock.
//   C3. Every copy of a value with pointers goes through the write barrier, since the receiver may have been
//       scanned and the sender not.
//       Not asserted: a missing barrier leaves no trace until marking ends, when it breaks G4.
//
// Locks:   Channel::lock (LockRank::kChannel) guards all that changes. Readers without it get only hints.
// Context: on a P. Nothing here switches but making a channel or a timer.
#pragma once

#include <cstring>

#include "runtime/os/lock.h"
#include "runtime/sched/processor.h"
#include "runtime/sched/race_hooks.h"

namespace mgo::chan {

enum Outcome : int32_t { kDone = go::kChanDone, kClosed = go::kChanClosed, kWouldBlock = go::kChanWouldBlock };

using sched::SelectCase;
using sched::Waiter;

inline sched::G& goroutineOf(Waiter& waiter) {
  if (waiter.inSelect) return *reinterpret_cast<SelectCase*>(&waiter)->goroutine;
  return *reinterpret_cast<sched::G*>(reinterpret_cast<char*>(&waiter) - offsetof(sched::G, channelWait));
}

class WaitQueue {
 public:
  bool looksEmpty() const { return first_.load(std::memory_order_acquire) == nullptr; }

  void add(Waiter& waiter) {
    waiter.queued = true;
    waiter.next = nullptr;
    waiter.previous = last_;
    setAfter(last_, &waiter);
    last_ = &waiter;
  }

  void remove(Waiter& waiter) {
    waiter.queued = false;
    // Removing the first waiter does not clear the next one's `previous`, which would be a cache miss. So the first
    // waiter's is never trusted.
    Waiter* previous = &waiter == first_.load(std::memory_order_relaxed) ? nullptr : waiter.previous;
    setAfter(previous, waiter.next);
    if (waiter.next == nullptr) {
      last_ = previous;
    } else if (previous != nullptr) {
      waiter.next->previous = previous;
    }
  }

  // Returns the first waiter that is still waiting, or null (C2).
  Waiter* take() {
    while (Waiter* waiter = first_.load(std::memory_order_relaxed)) {
      remove(*waiter);
      if (!waiter->inSelect) return waiter;
      if (!reinterpret_cast<SelectCase*>(waiter)->goroutine->selectWait.decided.exchange(true)) return waiter;
    }
    return nullptr;
  }

 private:
  void setAfter(Waiter* previous, Waiter* waiter) {
    if (previous != nullptr) {
      previous->next = waiter;
    } else {
      first_.store(waiter, std::memory_order_relaxed);
    }
  }

  std::atomic<Waiter*> first_;
  Waiter* last_;
};

struct Timer;

// A new channel is zeroed memory, with only the ring, the capacity, the bubble and the element's size and layout set.
struct Channel {
  // The collector follows these two.
  char* ring;
  Timer* timer;  // If set, this is the channel of a time.Timer or a Ticker, and the ring is not used.

  os::Lock<os::LockRank::kChannel> lock;
  std::atomic<size_t> count;
  size_t capacity;
  size_t head;  // The index of the oldest value.
  WaitQueue receivers;
  WaitQueue senders;
  const abi::Layout* layout;
  uint32_t elementSize;
  std::atomic<bool> closed;
  std::atomic<bool> fullyClosed;  // And each select that waited for it has been decided.
  sched::BubbleId bubble;         // That of the goroutine that made it.

  // ---- With the lock held. If the operation meets a waiting goroutine, `partner` is set to its waiter. The caller
  // must pass that to complete() after dropping the lock.

  [[gnu::always_inline]] Outcome trySend(const void* value, Waiter*& partner) {
    if (closed.load(std::memory_order_relaxed)) return kClosed;
    if (partner = receivers.take(); partner != nullptr) {
      MGO_RACE(noteMeeting(*partner));
      copy(partner->value, value);
      return kDone;
    }
    size_t length = count.load(std::memory_order_relaxed);
    if (length == capacity) return kWouldBlock;
    char* newest = slot(head + length < capacity ? head + length : head + length - capacity);
    MGO_RACE(noteTurn(sched::runningG(sched::currentM()), newest));
    copy(newest, value);
    count.store(length + 1, std::memory_order_relaxed);
    return kDone;
  }

  [[gnu::always_inline]] Outcome tryReceive(void* value, Waiter*& partner) {
    if (timer != nullptr) [[unlikely]]
      return receiveTick(value) ? kDone : kWouldBlock;
    size_t length = count.load(std::memory_order_relaxed);
    partner = senders.take();
    if (length == 0) {
      if (partner == nullptr && !closed.load(std::memory_order_relaxed)) return kWouldBlock;
      MGO_RACE(partner != nullptr ? noteMeeting(*partner) : race::acquire(sched::currentG(), &closed));
      partner != nullptr ? copy(value, partner->value) : clear(value);
      return partner != nullptr ? kDone : kClosed;
    }
    char* oldest = slot(head);
    head = head + 1 == capacity ? 0 : head + 1;
    MGO_RACE(noteTurn(&sched::currentG(), oldest));
    copy(value, oldest);
    if (partner != nullptr) {
      MGO_RACE(noteTurn(&goroutineOf(*partner), oldest));
      copy(oldest, partner->value);  // The ring was full, so this slot is now its end.
      return kDone;
    }
    if (layout != nullptr) clear(oldest);
    count.store(length - 1, std::memory_order_relaxed);
    return kDone;
  }

  void enqueue(Waiter& waiter) {
    os::check(timer != nullptr || count.load(std::memory_order_relaxed) == (waiter.sends ? capacity : 0),
              "C1: a goroutine waits needlessly");
    (waiter.sends ? senders : receivers).add(waiter);
    if (timer != nullptr) updateAlarm();
  }

  void dequeue(Waiter& waiter) {
    (waiter.sends ? senders : receivers).remove(waiter);
    if (timer != nullptr) updateAlarm();
  }

  // A null `to` is a receive that drops its value.
  void copy(void* to, const void* from) const {
    if (to == nullptr) return;
    if (layout != nullptr && mgo_marking) return mgo_move(to, from, elementSize, layout);  // C3
    // The usual sizes need no call.
    switch (elementSize) {
      case 0:
        return;
      case 4:
        std::memcpy(to, from, 4);
        return;
      case 8:
        std::memcpy(to, from, 8);
        return;
      case 16:
        std::memcpy(to, from, 16);
        return;
      default:
        std::memcpy(to, from, elementSize);
    }
  }

  void clear(void* value) const {
    if (value != nullptr && elementSize != 0) mgo_clear(value, elementSize, layout);
  }

  char* slot(size_t index) const { return ring + index * elementSize; }

  // In races.cpp. The first is for a use of the ring, and the second for a value that passes it by.
  void noteTurn(sched::G* g, const char* slot) const;
  void noteMeeting(Waiter& partner);

  // In timer.cpp.
  bool receiveTick(void* value);
  void updateAlarm();

  // ---- Without the lock

  void checkBubble(const char* complaint) const {
    if (bubble != 0 && bubble != sched::currentG().bubble) [[unlikely]]
      os::fatal(complaint);
  }

  // Receives from a channel that is closed and empty, which it then stays. Many goroutines may poll one that says
  // "ready" or "cancelled", and this way they write nothing to it.
  bool receiveIfDrained(void* value) const {
    if (!fullyClosed.load(std::memory_order_acquire) || count.load(std::memory_order_relaxed) != 0) return false;
    MGO_RACE(race::acquire(sched::currentG(), &closed));
    clear(value);
    return true;
  }

  // A hint that lets a select skip the lock. If it is false, there was a moment during the call at which the operation
  // would have blocked, so the select may act as if it had tried then.
  bool mayProceed(bool sends) const {
    if (timer != nullptr || !(sends ? receivers : senders).looksEmpty()) return true;
    return count.load(std::memory_order_acquire) != (sends ? capacity : 0) || closed.load(std::memory_order_relaxed);
  }
};

// Wakes the goroutine whose operation has been completed for it.
void complete(Waiter& waiter, Outcome outcome);

}  // namespace mgo::chan
