#include "runtime/gc/events.h"

#include <bit>

namespace mgo::events {

using trace::Event;

constexpr uint64_t kKilobyte = 1024;

// A step of about one part in a hundred is as much as a graph can show.
void heapGrew(uint64_t from, uint64_t to) {
  constexpr int kSignificantBits = 7;
  if (std::bit_width(from ^ to) + kSignificantBits > std::bit_width(to)) record(Event::kHeap, to / kKilobyte);
}

void phase(trace::Phase next, uint64_t heapSize, uint64_t goal) {
  record(Event::kHeap, heapSize / kKilobyte);
  record(Event::kPhase, static_cast<uint64_t>(next), goal / kKilobyte);
}

void leak(size_t goroutineSlot) { record(Event::kLeak, trace::Goroutine{sched::goroutineAt(goroutineSlot).id}); }

}  // namespace mgo::events
