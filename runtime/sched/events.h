// The events that the scheduler records for `mgo trace`. Each is called through MGO_TRACE (trace/trace.h).
#pragma once

#include "runtime/sched/processor.h"
#include "runtime/trace/encoding.h"

namespace mgo::sched::events {

// Appends an event, timed now, to the stream of the calling thread's P.
template <typename... Fields>
[[gnu::always_inline]] inline void record(trace::Event kind, Fields... fields) {
  const P* p = currentM().p;
  if (p == nullptr) [[unlikely]]
    return trace::recordWithoutP(kind, fields...);
  trace::Stream& stream = trace::streamOf(p->id);
  trace::append(stream, trace::currentTick(), kind, fields...);
}

void create(const G& g);
void coroutine(const G& g);
void run(const P& p, const G& g);
// This reads the goroutine's stack, so it must come before that is frozen.
void stop(const G& g, cpu::Switch why, const cpu::SwitchFrame* frame);
// To save reading the clock, run() reuses the time of the stop() before it. This records nothing, but says that the P
// has spent time on something else between the two.
void detour(const P& p);
void wake(const G& g);
void syscall(const G& g, const cpu::SwitchFrame* frame);
void syscallEnd();
void handOff(const P& p);
void steal(const P& victim, uint32_t count);
void procs(int count);
void beginWork(trace::Work work);
void endWork(trace::Work work);

}  // namespace mgo::sched::events
