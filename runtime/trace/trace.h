// The recorder behind MGO_TRACE: what the scheduler and the collector tell it.
//
// A switch between goroutines takes some tens of nanoseconds, so an event may cost only a few. Each P therefore
// appends to a buffer of its own, reads the processor's clock directly, and writes most numbers in one byte. A place in
// the source is looked up the first time that it is seen, and has a small number from then on.
//
// Where to read
//   abi/trace_format.h  the file
//   events.cpp          what goes into each event
//   output.cpp          the buffers, and how they reach the file
//   sites.cpp           from a stack to a line of the user's source
//
// Invariants
//   T1. Only the thread that holds a P adds to its stream.
//   T2. An event is timed before what it tells of is visible to other threads. So sorting by time puts each cause
//       before its effect.
//       Not asserted: the effect is in another P's stream, which only the reader of the file sees.
//
// Locks:   the file's (LockRank::kTrace), which is the last of all.
// Context: anywhere but in a signal handler, apart from finish(). Nothing here parks or allocates from the heap.
#pragma once

#include "runtime/abi/trace_format.h"
#include "runtime/cpu/routines.h"

namespace mgo::sched {
struct G;
struct P;
}  // namespace mgo::sched

// Records an event, as in MGO_TRACE(wake(g)). While nothing is recorded, it costs one test.
#define MGO_TRACE(event) (__builtin_expect(::mgo::trace::recording, false) ? ::mgo::trace::event : void())

namespace mgo::trace {

using abi::trace::Ending;
using abi::trace::Phase;
using abi::trace::Work;

extern bool recording;  // Set before there is a second thread, and never cleared.

// Opens the file that MGO_TRACE names, if any.
void initialize();
// For sysmon: writes out the buffers now and then, so that little is lost if the process is killed. Returns when it
// wants to be called again.
int64_t tick(int64_t now);
// Writes out everything, for good. `code` is an exit status or a signal.
void finish(Ending ending, int code = 0);
// The same from a goroutine that ends the program in good order. It looks for leaks first, and may not return.
void finishWithLeaks(int status);

// ---- Events, for MGO_TRACE

void create(const sched::G& g);
void coroutine(const sched::G& g);
void run(const sched::P& p, const sched::G& g);
// Before the goroutine's stack is put away.
void stop(const sched::G& g, os::Switch why, const os::SwitchFrame* frame);
// A goroutine is taken to start at the instant at which the one before it stopped, unless this comes in between.
void detour(const sched::P& p);
void wake(const sched::G& g);
void syscall(const sched::G& g, const os::SwitchFrame* frame);
void syscallEnd();
void handOff(const sched::P& p);
void steal(const sched::P& victim, uint32_t count);
void procs(int count);
void heapGrew(uint64_t from, uint64_t to);
void phase(Phase next, uint64_t heapSize, uint64_t goal);
void beginWork(Work work);
void endWork(Work work);
void leak(size_t goroutineSlot);

}  // namespace mgo::trace
