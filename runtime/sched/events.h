// The events that the scheduler records for `mgo trace`. Each is called through MGO_TRACE (trace/trace.h).
#pragma once

#include "runtime/sched/processor.h"
#include "runtime/trace/encoding.h"

namespace mgo::events {

// Appends an event, timed now, to the stream of the calling thread's P.
template <typename... Fields>
[[gnu::always_inline]] inline void record(trace::Event kind, Fields... fields) {
  const sched::P* p = sched::currentM().p;
  if (p == nullptr) [[unlikely]]
    return trace::recordWithoutP(kind, fields...);
  trace::Stream& stream = trace::streamOf(p->id);
  trace::append(stream, trace::currentTick(), kind, fields...);
}

void create(const sched::G& g);
void coroutine(const sched::G& g);
void run(const sched::P& p, const sched::G& g);
// This reads the goroutine's stack, so it must come before that is frozen.
void stop(const sched::G& g, cpu::Switch why, const cpu::SwitchFrame* frame);
// To save reading the clock, run() reuses the time of the stop() before it. This records nothing, but says that the P
// has spent time on something else between the two.
void detour(const sched::P& p);
void wake(const sched::G& g);
void syscall(const sched::G& g, const cpu::SwitchFrame* frame);
void syscallEnd();
void handOff(const sched::P& p);
void steal(const sched::P& victim, uint32_t count);
void procs(int count);
void beginWork(trace::Work work);
void endWork(trace::Work work);

}  // namespace mgo::events
