// The events that the scheduler records for `mgo trace`. Each is called through MGO_TRACE (trace/trace.h).
#pragma once

#include "runtime/sched/processor.h"
#include "runtime/stack/frames.h"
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

// ---- events.cpp

void delegate(const abi::Closure& function);
void create(const sched::G& g);
void coroutine(const sched::G& g);
void run(const sched::P& p, const sched::G& g);
// This reads the goroutine's stack, so it must come before that is frozen.
void stop(const sched::G& g, cpu::Switch why, const cpu::SwitchFrame* frame);
// To save reading the clock, run() reuses the time of the stop() before it. This records nothing, but says that the P
// has spent time on something else between the two.
void detour(const sched::P& p);
void wake(const sched::G& g);
// The wake-up that follows is for this case of a select.
void selected(const sched::G& g, const sched::SelectCase& chosen, bool closed);
void syscall(const sched::G& g, const cpu::SwitchFrame* frame);
void syscallEnd();
void handOff(const sched::P& p);
void steal(const sched::P& victim, uint32_t count);
void procs(int count);
void beginWork(trace::Work work);
void endWork(trace::Work work);

// What the calling thread does from now on.
void activity(trace::Activity next);
void attach(sched::M& m);
// The P's thread is losing it, and need not be the caller.
void detach(const sched::P& p);
void signal(const sched::M& target, sched::Attention why);
// Reads the kernel's count of processor time, for each thread that has had a P since the last call.
void processorTimes();
// For a recording that begins while the program runs, with the world stopped.
void threadsAtStart();

// ---- The end of a recording

// Says who holds the locks that goroutines are waiting for.
void holdersAtEnd();
// Adds to the message that crash() will record.
void crashMessage(std::string_view text);
// Ends the recording of a program that has crashed. `frames` are those of the running goroutine, if there is one.
void crash(trace::Ending ending, const stack::FrameWalker* frames);
// Ends it otherwise. `code` is an exit status or a signal.
void finish(trace::Ending ending, int code = 0);

}  // namespace mgo::events
