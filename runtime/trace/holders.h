// Who holds each sync.Mutex and sync.RWMutex, and from which line.
//
// A lock has no room for that, and an event for every Lock would cost more than the Lock does. So while `notingHolders`
// is set, whoever takes a lock writes a note in a fixed table, and the note is read only if another goroutine has to
// wait. A lock is known by the semaphore on which those that wait for its holder sleep. Unlock does nothing: the last
// goroutine to take a lock that is still locked is the one that holds it. Only readers, of which there may be several,
// take their notes back.
//
// Two locks may hash to one slot, and the table has no lock of its own. So a note may be lost, but a checksum keeps it
// from being taken for another lock's, or from being read while it is half written.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace mgo::trace {

// Package sync tests this after it takes a lock.
extern bool notingHolders asm("runtime.notingHolders");
// Sets or clears the flag. Clearing it forgets all that was noted. No goroutine may be running.
void noteHolders(bool on);

struct Holder {
  uint64_t goroutine;  // Its id, or 0 for none.
  uintptr_t call;      // The return address of the call that took the lock.
};

class HolderSlot {
 public:
  void set(const void* lock, Holder holder) {
    check_.store(checksum(lock, holder), std::memory_order_relaxed);
    goroutine_.store(holder.goroutine, std::memory_order_relaxed);
    call_.store(holder.call, std::memory_order_relaxed);
  }

  bool has(const void* lock, Holder holder) const {
    return check_.load(std::memory_order_relaxed) == checksum(lock, holder);
  }

  Holder get(const void* lock) const {
    Holder holder{goroutine_.load(std::memory_order_relaxed), call_.load(std::memory_order_relaxed)};
    return has(lock, holder) ? holder : Holder{};
  }

 private:
  static uint64_t checksum(const void* lock, Holder holder) {
    return reinterpret_cast<uintptr_t>(lock) ^ (holder.goroutine + (holder.call << 32)) * 0x9e3779b97f4a7c15;
  }

  std::atomic<uint64_t> check_, goroutine_, call_;
};

constexpr unsigned kHolderSlotBits = 14;
constexpr size_t kReaderSlots = 16;
extern HolderSlot holderSlots[(1 << kHolderSlotBits) + kReaderSlots];

// The slot of the lock's one holder. Its readers share this and the next few, by their ids.
inline HolderSlot* slotsOf(const void* lock) {
  return &holderSlots[reinterpret_cast<uintptr_t>(lock) * 0x9e3779b97f4a7c15 >> (64 - kHolderSlotBits)];
}

// Calls visit(Holder) for each goroutine that is known to hold the lock: only one, unless it is `shared` by readers.
template <typename Visit>
void forEachHolder(const void* lock, bool shared, Visit visit) {
  for (size_t i = 0; i < (shared ? kReaderSlots : 1); ++i) {
    if (Holder holder = slotsOf(lock)[i].get(lock); holder.goroutine != 0) visit(holder);
  }
}

void forgetReader(const void* lock, uint64_t goroutine);

}  // namespace mgo::trace
