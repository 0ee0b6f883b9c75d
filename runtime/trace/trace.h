// The recorder behind the MGO_TRACE variable: it encodes events, and writes them to the file that `mgo trace` reads.
//
// A switch between goroutines takes some tens of nanoseconds, so an event may cost only a few. Each P therefore
// appends to a buffer of its own, reads the processor's clock directly, and writes most numbers in one byte. A place in
// the source is looked up the first time that it is seen, and has a small number from then on.
//
// Where to read
//   abi/trace_format.h  the file
//   sched/events.cpp    what goes into the scheduler's events, and gc/events.cpp likewise for the collector's
//   encoding.h          how an event is appended to a buffer
//   output.cpp          the buffers, and how they reach the file
//   sites.cpp           from a stack to a line of the user's source
//   holders.h           who holds which lock
//
// Invariants
//   T1. Only the thread that holds a P adds to its stream.
//   T2. An event's time is read before the change that it records becomes visible to other threads. So sorting the
//       events of all streams by time puts each cause before its effect.
//       Not asserted: the effect is in another P's stream, which only the reader of the file sees.
//
// Locks:   the file's (LockRank::kTrace), which is the last of all.
// Context: anywhere but in a signal handler, apart from ending the file. Nothing here parks or allocates from the heap.
#pragma once

#include "runtime/abi/trace_format.h"

// Records an event: MGO_TRACE(wake(g)) calls events::wake(g). While nothing is being recorded, it costs one test. The
// scheduler and the collector each add their own events to that namespace.
#define MGO_TRACE(event) (__builtin_expect(::mgo::trace::recording, false) ? ::mgo::events::event : void())

namespace mgo::trace {

using abi::trace::Activity;
using abi::trace::Ending;
using abi::trace::Phase;
using abi::trace::Work;

extern bool recording;  // It changes only at start-up, or while the world is stopped.

// Opens the file that MGO_TRACE names, if any.
void initialize(int cores);
// With the world stopped: begins a file, and forgets any earlier recording. The caller sets `recording`.
void begin(int64_t descriptor, int cores);
// For sysmon: writes out the buffers now and then, so that little is lost if the process is killed. Returns when it
// wants to be called again.
int64_t tick(int64_t now);
// Writes out what is buffered and ends the file. `code` is an exit status or a signal. The program ended at `tick`, and
// has perhaps been searched for leaked goroutines since.
void finishAt(uint64_t tick, Ending ending, int code, bool soughtLeaks);

}  // namespace mgo::trace
