// The entry points behind runtime/trace: recordings that the program starts and stops, and its own annotations.
#include "runtime/gc/collector.h"
#include "runtime/stack/frames.h"
#include "runtime/trace/holders.h"
#include "runtime/trace/sites.h"

using namespace mgo;
using namespace mgo::sched;
using abi::trace::Stop;
using events::record;
using trace::Event;

namespace {

bool startedByProgram;  // Guarded by stopping the world.

// Of a stopped goroutine: the function that it was started for, and where it is now, as siteOfStack would choose.
struct Sites {
  uint32_t function = 0;
  uint32_t place = 0;
};

Sites sitesOf(G& g) {
  StackLock lock(g);  // One that comes back from a system call may be freezing its stack.
  if (g.stack.place() == stack::MachineStack::Place::kNone)
    return {trace::siteOfFunction(reinterpret_cast<uintptr_t>(g.function->code))};
  Sites sites;
  bool users = false;
  stack::FrameWalker frame(g.stack.frame(), g.stack.view());
  do {
    if (frame.call().function == nullptr) continue;
    sites.function = trace::siteOfFunction(frame.call().function->start);
    if (uint32_t site = users ? 0 : trace::siteOfCall(frame.pc(), users)) sites.place = site;
  } while (frame.next());
  return sites;
}

// With the world stopped, records what a trace of the whole program would have told by now.
void recordPresent() {
  events::procs(procCount());
  events::threadsAtStart();
  for (size_t slot = 0; slot < goroutineSlots(); ++slot) {
    G& g = goroutineAt(slot);
    Status status = g.getStatus();
    if (status == Status::kDead) continue;
    Sites sites = sitesOf(g);
    bool users = false;
    trace::Goroutine who{g.id};
    record(Event::kCreate, who, sites.function, trace::siteOfCall(g.createdAt, users),
           g.system ? abi::trace::kSystem : 0);
    if (status == Status::kWaiting) record(Event::kBlocked, who, static_cast<uint64_t>(g.waitReason), sites.place);
    if (status == Status::kSyscall) record(Event::kBlocked, who, static_cast<uint64_t>(Stop::kSyscall), sites.place);
  }
  events::phase(mgo_marking ? trace::Phase::kMarking : trace::Phase::kIdle, gc::collector.heapSize,
                gc::collector.pacer.goal());
  events::beginWork(trace::Work::kPause);
}

[[gnu::always_inline]] inline uint32_t callerSite() {
  return trace::siteOfStack(static_cast<const cpu::FrameLink*>(__builtin_frame_address(0)),
                            currentG().stack.carrier().top);
}

}  // namespace

bool mgo_trace_start(int64_t descriptor) {
  bool started = false;
  withWorldStopped([&] {
    if (trace::recording) return;
    trace::begin(descriptor, cpuCount());
    recordPresent();
    started = startedByProgram = trace::recording = true;
  });
  return started;
}

void mgo_trace_stop() {
  withWorldStopped([] {
    if (!std::exchange(startedByProgram, false)) return;
    events::endWork(trace::Work::kPause);
    events::finish(trace::Ending::kStopped);
    trace::noteHolders(false);
    trace::recording = false;
  });
}

bool mgo_tracing() { return trace::recording; }

void mgo_trace_task(uint64_t id, uint64_t parent, const char* type, int64_t length) {
  if (trace::recording) record(Event::kTask, id, parent, callerSite(), std::string_view(type, length));
}

void mgo_trace_task_end(uint64_t id) {
  if (trace::recording) record(Event::kTaskEnd, id);
}

void mgo_trace_region(uint64_t task, uint64_t ends, const char* type, int64_t length) {
  if (trace::recording) record(Event::kRegion, task, ends, callerSite(), std::string_view(type, length));
}

void mgo_trace_log(uint64_t task, const char* category, int64_t categoryLength, const char* message, int64_t length) {
  if (!trace::recording) return;
  record(Event::kLog, task, callerSite(), std::string_view(category, categoryLength),
         std::string_view(message, length));
}
