// What goes into each event; abi/trace_format.h lists the fields.
#include <bit>

#include "runtime/sched/scheduler.h"
#include "runtime/trace/output.h"
#include "runtime/trace/sites.h"

namespace mgo::trace {
namespace {

using abi::trace::Event;
using abi::trace::Stop;
using os::Switch;
using sched::G;

constexpr uint64_t kKilobyte = 1024;

uint8_t* put(Stream&, uint8_t* at, uint64_t number) { return putNumber(at, number); }

uint8_t* put(Stream& stream, uint8_t* at, const G* g) {
  auto distance = static_cast<int64_t>(g->id - stream.lastGoroutine);
  stream.lastGoroutine = g->id;
  return putNumber(at, static_cast<uint64_t>(distance << 1 ^ distance >> 63));
}

bool isFull(const Stream& stream) { return stream.end.load(std::memory_order_relaxed) >= stream.limit; }

// There must be room. A `tick` that is too small means "at the same time as the last".
template <typename... Fields>
[[gnu::always_inline]] inline void append(Stream& stream, uint64_t tick, Event kind, Fields... fields) {
  uint64_t elapsed = tick - std::min(tick, stream.lastTick);
  stream.lastTick += elapsed;
  stream.justStopped = 0;
  uint8_t* at = stream.end.load(std::memory_order_relaxed);
  *at++ = static_cast<uint8_t>(kind);
  at = putNumber(at, elapsed);
  ((at = put(stream, at, fields)), ...);
  stream.end.store(at, std::memory_order_release);
}

[[gnu::noinline]] void lockAndMakeRoom(Stream& stream) {
  os::Guard guard(fileLock);
  makeRoom(stream);
}

// With room for an event.
Stream& streamOf(const sched::P& p) {
  Stream& stream = streams[p.id];
  if (isFull(stream)) [[unlikely]]
    lockAndMakeRoom(stream);
  return stream;
}

template <typename... Fields>
[[gnu::noinline]] void recordWithoutP(Event kind, Fields... fields) {
  Stream& stream = streams[abi::trace::kSharedStream];
  os::Guard guard(fileLock);
  if (isFull(stream)) makeRoom(stream);
  append(stream, currentTick(), kind, fields...);
}

template <typename... Fields>
[[gnu::always_inline]] inline void record(Event kind, Fields... fields) {
  const sched::P* p = sched::currentM().p;
  if (p == nullptr) [[unlikely]]
    return recordWithoutP(kind, fields...);
  Stream& stream = streamOf(*p);
  append(stream, currentTick(), kind, fields...);
}

template <sched::WaitReason kReason, Stop kStop>
constexpr bool kSame = static_cast<int>(kReason) == static_cast<int>(kStop);
static_assert(kSame<sched::WaitReason::kChanReceive, Stop::kChanReceive> &&
                  kSame<sched::WaitReason::kCoroutine, Stop::kCoroutine>,
              "the file's numbers are fixed, so a new WaitReason needs translating");

Stop classify(const G& g, Switch why) {
  if (why == Switch::kPark) [[likely]]
    return static_cast<Stop>(g.waitReason);
  if (why == Switch::kExit) return Stop::kExit;
  if (why == Switch::kYield || why == Switch::kYieldInRuntime) return Stop::kYield;
  if (why == Switch::kCallInRuntime) return Stop::kRuntimeCall;
  uint32_t attention = sched::currentP().attention.load(std::memory_order_relaxed);
  if ((attention & sched::kSliceOver) != 0) return Stop::kPreemptedForOthers;
  return (attention & sched::kTimerDue) != 0 ? Stop::kPreemptedForTimer : Stop::kPreemptedForRuntime;
}

}  // namespace

void create(const G& g) {
  bool users = false;
  uint32_t origin = siteOfCall(g.createdAt, users);
  if (const G* parent = sched::runningG(sched::currentM()); parent != nullptr && !users) {
    origin = siteOfStack(static_cast<const os::FrameLink*>(__builtin_frame_address(0)), parent->stack.carrier().top);
  }
  record(Event::kCreate, &g, siteOfFunction(reinterpret_cast<uintptr_t>(g.function->code)), origin,
         g.system ? abi::trace::kSystem : 0);
}

void coroutine(const G& g) { record(Event::kCoroutine, &g); }

// Reading the clock is most of an event's cost, and one reading can serve for a stop and the run that follows.
// That keeps T2 if `g` comes straight from this P's queue, since it was then runnable before the stop.
void run(const sched::P& p, const G& g) {
  if (os::kChecked) os::check(p.thread == &sched::currentM(), "T1: a thread adds to the stream of another's P");
  Stream& stream = streamOf(p);
  uint64_t tick = 0;
  if (stream.justStopped == 0 || stream.justStopped == g.id) {
    __builtin_ia32_lfence();  // Or the clock might be read before the queue was.
    tick = currentTick();
  }
  append(stream, tick, Event::kRun, &g, p.queue.size() + p.queue.hasNext());
}

void stop(const G& g, Switch why, const os::SwitchFrame* frame) {
  if (why == Switch::kSyscallReturn) return recordWithoutP(Event::kSyscallReturn, &g);
  Stream& stream = streamOf(sched::currentP());
  uint32_t site = why == Switch::kExit ? 0 : siteOfStack(&frame->link, g.stack.carrier().top);
  auto kind = static_cast<Event>(static_cast<int>(Event::kStop) + static_cast<int>(classify(g, why)));
  append(stream, currentTick(), kind, site);
  stream.justStopped = g.id;
}

void detour(const sched::P& p) { streams[p.id].justStopped = 0; }

void wake(const G& g) { record(Event::kWake, &g); }

void syscall(const G& g, const os::SwitchFrame* frame) {
  record(Event::kSyscall, siteOfStack(&frame->link, g.stack.carrier().top));
}

void syscallEnd() { record(Event::kSyscallEnd); }

void handOff(const sched::P& p) {
  Stream& stream = streamOf(p);
  append(stream, currentTick(), Event::kHandOff);
}

void steal(const sched::P& victim, uint32_t count) { record(Event::kSteal, victim.id, count); }

void procs(int count) { record(Event::kProcs, count); }

// A step of about one part in a hundred is as much as a graph can show.
void heapGrew(uint64_t from, uint64_t to) {
  constexpr int kSignificantBits = 7;
  if (std::bit_width(from ^ to) + kSignificantBits > std::bit_width(to)) record(Event::kHeap, to / kKilobyte);
}

void phase(Phase next, uint64_t heapSize, uint64_t goal) {
  record(Event::kHeap, heapSize / kKilobyte);
  record(Event::kPhase, static_cast<uint64_t>(next), goal / kKilobyte);
}

void beginWork(Work work) { record(Event::kWork, static_cast<uint64_t>(work)); }
void endWork(Work work) { record(Event::kWorkEnd, static_cast<uint64_t>(work)); }

void leak(size_t goroutineSlot) { record(Event::kLeak, &sched::goroutineAt(goroutineSlot)); }

}  // namespace mgo::trace
