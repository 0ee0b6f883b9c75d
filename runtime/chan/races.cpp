// The edges that Go's memory model gives to channels, for the race detector.
//
// A send happens before the receive of its value completes, and the k-th receive before send k + capacity completes.
// Those are just the operations that use one slot of the ring in turn, so each exchanges clocks with its slot.
#include "runtime/chan/channel.h"

namespace mgo::chan {

// The goroutine is null for a timer that sends. Values of no size have one slot for all, which must keep every release.
void Channel::noteTurn(sched::G* g, const char* slot) const {
  if (g == nullptr) return;
  if (elementSize != 0) return race::exchange(*g, slot);
  race::acquire(*g, &head);
  race::release(*g, &head, /*merge=*/false);
}

void Channel::noteMeeting(Waiter& partner) {
  sched::G* self = sched::runningG(sched::currentM());
  sched::G& other = goroutineOf(partner);
  if (capacity != 0) {  // The value is as good as passed through the ring, which is empty.
    noteTurn(self, slot(head));
    noteTurn(&other, slot(head));
    head = head + 1 == capacity ? 0 : head + 1;
    return;
  }
  race::release(*self, &head, /*merge=*/false);
  race::acquire(other, &head);
  race::release(other, &head, /*merge=*/false);
  race::acquire(*self, &head);
}

}  // namespace mgo::chan
