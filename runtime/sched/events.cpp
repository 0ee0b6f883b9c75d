#include "runtime/sched/events.h"

#include "runtime/trace/sites.h"

namespace mgo::events {

namespace {

using namespace sched;
using namespace trace;
using abi::trace::Stop;
using cpu::Switch;

static_assert(abi::trace::kSharedStream >= kMaxProcs);

template <WaitReason kReason, Stop kStop>
constexpr bool kSame = static_cast<int>(kReason) == static_cast<int>(kStop);
static_assert(kSame<WaitReason::kChanReceive, Stop::kChanReceive> && kSame<WaitReason::kCoroutine, Stop::kCoroutine>,
              "the file's numbers are fixed, so a new WaitReason needs translating");

Stop classify(const G& g, Switch why) {
  if (why == Switch::kPark) [[likely]]
    return static_cast<Stop>(g.waitReason);
  if (why == Switch::kExit) return Stop::kExit;
  if (why == Switch::kYield || why == Switch::kYieldInRuntime) return Stop::kYield;
  if (why == Switch::kCallInRuntime) return Stop::kRuntimeCall;
  uint32_t attention = currentP().attention.load(std::memory_order_relaxed);
  if ((attention & kSliceOver) != 0) return Stop::kPreemptedForOthers;
  return (attention & kTimerDue) != 0 ? Stop::kPreemptedForTimer : Stop::kPreemptedForRuntime;
}

}  // namespace

void create(const G& g) {
  bool users = false;
  uint32_t origin = siteOfCall(g.createdAt, users);
  if (const G* parent = runningG(currentM()); parent != nullptr && !users) {
    origin = siteOfStack(static_cast<const cpu::FrameLink*>(__builtin_frame_address(0)), parent->stack.carrier().top);
  }
  record(Event::kCreate, Goroutine{g.id}, siteOfFunction(reinterpret_cast<uintptr_t>(g.function->code)), origin,
         g.system ? abi::trace::kSystem : 0);
}

void coroutine(const G& g) { record(Event::kCoroutine, Goroutine{g.id}); }

// Reading the clock is most of an event's cost, so one reading serves for a stop and for the run that follows it. That
// keeps T2 if `g` comes straight from this P's queue, since it was then runnable before the stop.
void run(const P& p, const G& g) {
  if (os::kChecked) os::check(p.thread == &currentM(), "T1: a thread adds to the stream of another's P");
  Stream& stream = streamOf(p.id);
  uint64_t tick = 0;
  if (stream.justStopped == 0 || stream.justStopped == g.id) {
    cpu::awaitLoads();  // Or the clock might be read before the queue was.
    tick = currentTick();
  }
  append(stream, tick, Event::kRun, Goroutine{g.id}, p.queue.size() + p.queue.hasNext());
}

void stop(const G& g, Switch why, const cpu::SwitchFrame* frame) {
  if (why == Switch::kSyscallReturn) return recordWithoutP(Event::kSyscallReturn, Goroutine{g.id});
  Stream& stream = streamOf(currentP().id);
  uint32_t site = why == Switch::kExit ? 0 : siteOfStack(&frame->link, g.stack.carrier().top);
  auto kind = static_cast<Event>(static_cast<int>(Event::kStop) + static_cast<int>(classify(g, why)));
  append(stream, currentTick(), kind, site);
  stream.justStopped = g.id;
}

void detour(const P& p) { streams[p.id].justStopped = 0; }

void wake(const G& g) { record(Event::kWake, Goroutine{g.id}); }

void syscall(const G& g, const cpu::SwitchFrame* frame) {
  record(Event::kSyscall, siteOfStack(&frame->link, g.stack.carrier().top));
}

void syscallEnd() { record(Event::kSyscallEnd); }

void handOff(const P& p) {
  Stream& stream = streamOf(p.id);
  append(stream, currentTick(), Event::kHandOff);
}

void steal(const P& victim, uint32_t count) { record(Event::kSteal, victim.id, count); }

void procs(int count) { record(Event::kProcs, count); }

void beginWork(Work work) { record(Event::kWork, static_cast<uint64_t>(work)); }
void endWork(Work work) { record(Event::kWorkEnd, static_cast<uint64_t>(work)); }

}  // namespace mgo::events
