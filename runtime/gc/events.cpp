#include "runtime/gc/events.h"

#include <bit>

#include "runtime/heap/page_heap.h"

namespace mgo::events {

using trace::Event;

constexpr uint64_t kKilobyte = 1024;

// A step of about one part in a hundred is as much as a graph can show.
void heapGrew(uint64_t from, uint64_t to) {
  constexpr int kSignificantBits = 7;
  if (std::bit_width(from ^ to) + kSignificantBits <= std::bit_width(to)) return;
  record(Event::kHeap, to / kKilobyte);
  released(0);
}

// In a heap that has found its size, the resident memory seldom changes.
void released(size_t size) {
  static constinit std::atomic<size_t> last;
  size_t resident = heap::pageUsage().resident;
  if (size == 0 && last.load(std::memory_order_relaxed) == resident) return;
  last.store(resident, std::memory_order_relaxed);
  record(Event::kResident, resident / kKilobyte, size / kKilobyte);
}

void phase(trace::Phase next, uint64_t heapSize, uint64_t goal) {
  record(Event::kHeap, heapSize / kKilobyte);
  record(Event::kResident, heap::pageUsage().resident / kKilobyte, 0);
  record(Event::kPhase, static_cast<uint64_t>(next), goal / kKilobyte);
}

void leak(size_t goroutineSlot) { record(Event::kLeak, trace::Goroutine{sched::goroutineAt(goroutineSlot).id}); }

void couldWake(size_t waiterSlot, size_t otherSlot) {
  const sched::G& waiter = sched::goroutineAt(waiterSlot);
  if (waiter.waitReason < sched::WaitReason::kWaitGroup) return;  // Of a lock, it is the holder that matters.
  trace::recordWithoutP(Event::kHeld, trace::Goroutine{waiter.id}, sched::goroutineAt(otherSlot).id, 0);
}

}  // namespace mgo::events
