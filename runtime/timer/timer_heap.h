// A P's pending wake-ups, earliest first.
//
// It is a 4-ary min-heap. A node's four children fill one cache line, and each entry holds its own time, so comparing
// entries never touches the goroutines or alarms that they stand for.
//
// Most alarms are timeouts, which are put off many times and seldom ring. So putting one off leaves its entry where it
// is, and only when the old time comes does the entry move to the new one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "runtime/os/system.h"

namespace mgo::sched {
struct G;
}

namespace mgo::timer {

using sched::G;
struct TimerQueue;

// A call that is to be made at some time, and can be put off or cancelled. Zeroed memory is an alarm that is not set.
struct Alarm {
  void (*ring)(Alarm& alarm, int64_t now);  // Called on a P, with no lock held.
  TimerQueue* queue;                        // It never changes. That queue's lock guards the rest.
  size_t position;                          // One more than its index in the heap, or 0 if it is not set.
  int64_t when;                             // Its entry's time may be earlier, but never later.
};

class TimerHeap {
 public:
  // An alarm, or a goroutine in time.Sleep. A program cannot cancel that, so it needs no record of its position.
  struct Entry {
    int64_t when;
    uintptr_t target;  // The low bit marks an alarm.

    Alarm* alarm() const { return (target & 1) != 0 ? reinterpret_cast<Alarm*>(target - 1) : nullptr; }
    G* sleeper() const { return reinterpret_cast<G*>(target); }
  };

  // Nothing is due before this time, though perhaps nothing is due then either.
  int64_t earliest() const { return size_ == 0 ? os::kNever : entries_[0].when; }
  std::span<const Entry> entries() const { return {entries_, size_}; }

  void add(G* sleeper, int64_t when) { add({when, reinterpret_cast<uintptr_t>(sleeper)}); }

  // These two return whether the alarm was set.
  bool set(Alarm& alarm, int64_t when) {
    Entry entry{when, reinterpret_cast<uintptr_t>(&alarm) + 1};
    bool sooner = when < std::exchange(alarm.when, when);
    if (alarm.position == 0) {
      add(entry);
      return false;
    }
    if (sooner && when < entries_[alarm.position - 1].when) siftUp(alarm.position - 1, entry);
    return true;
  }
  bool cancel(Alarm& alarm) {
    if (alarm.position == 0) return false;
    remove(alarm.position - 1);
    return true;
  }

  // Returns whether the goroutine was here. It searches the whole heap.
  bool cancel(const G* sleeper) {
    for (size_t index = 0; index < size_; ++index) {
      if (entries_[index].sleeper() != sleeper) continue;
      remove(index);
      return true;
    }
    return false;
  }

  // Takes out the earliest entry. If that is an alarm which has been put off, it moves the entry instead.
  std::optional<Entry> pop() {
    Entry first = entries_[0];
    remove(0);
    Alarm* alarm = first.alarm();
    if (alarm == nullptr || alarm->when == first.when) return first;
    add({alarm->when, first.target});
    return std::nullopt;
  }

  // Gives back the memory of a heap that is empty.
  void release() {
    if (entries_ != nullptr) os::unmap(entries_ - kPadding, (capacity_ + kPadding) * sizeof(Entry));
    *this = {};
  }

 private:
  static constexpr size_t kArity = 4;
  static constexpr size_t kPadding = kArity - 1;  // Entries before the root, so that siblings share a line.

  void add(Entry entry) {
    if (size_ == capacity_) grow();
    siftUp(size_++, entry);
  }

  // Moves the hole down to a leaf, and fills it from there with the last entry, which seldom has far to rise.
  void remove(size_t hole) {
    if (Alarm* alarm = entries_[hole].alarm()) alarm->position = 0;
    Entry last = entries_[--size_];
    if (hole == size_) return;
    for (size_t first = kArity * hole + 1; first < size_; first = kArity * hole + 1) {
      size_t least = first + kArity <= size_ ? earlier(earlier(first, first + 1), earlier(first + 2, first + 3))
                                             : earlier(earlier(first, (first + size_) / 2), size_ - 1);
      place(hole, entries_[least]);
      hole = least;
    }
    siftUp(hole, last);
  }

  // Returns the index of the earlier entry. It uses arithmetic, because a branch here would be mispredicted half the
  // time.
  size_t earlier(size_t a, size_t b) const { return a + (b - a) * (entries_[b].when < entries_[a].when); }

  void siftUp(size_t hole, Entry entry) {
    for (; hole > 0 && entries_[(hole - 1) / kArity].when > entry.when; hole = (hole - 1) / kArity) {
      place(hole, entries_[(hole - 1) / kArity]);
    }
    place(hole, entry);
  }

  void place(size_t index, Entry entry) {
    entries_[index] = entry;
    if (Alarm* alarm = entry.alarm()) alarm->position = index + 1;
  }

  void grow() {
    size_t oldBytes = entries_ == nullptr ? 0 : (capacity_ + kPadding) * sizeof(Entry);
    size_t bytes = std::max(2 * oldBytes, os::kPageSize);
    Entry* entries = static_cast<Entry*>(os::mapOrDie(bytes)) + kPadding;
    if (entries_ != nullptr) {
      std::memcpy(entries, entries_, size_ * sizeof(Entry));
      os::unmap(entries_ - kPadding, oldBytes);
    }
    entries_ = entries;
    capacity_ = bytes / sizeof(Entry) - kPadding;
  }

  Entry* entries_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace mgo::timer
