// The events that the collector records for `mgo trace`. Each is called through MGO_TRACE (trace/trace.h).
#pragma once

#include "runtime/sched/events.h"

namespace mgo::events {

void heapGrew(uint64_t from, uint64_t to);
void phase(trace::Phase next, uint64_t heapSize, uint64_t goal);
// So many bytes have gone back to the system.
void released(size_t size);
void leak(size_t goroutineSlot);
void couldWake(size_t waiterSlot, size_t otherSlot);

}  // namespace mgo::events
