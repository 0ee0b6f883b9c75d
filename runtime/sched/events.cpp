#include "runtime/sched/events.h"

#include <utility>

#include "runtime/os/thread.h"
#include "runtime/trace/holders.h"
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

Stop preemptionFor(uint32_t attention) {
  if ((attention & kSliceOver) != 0) return Stop::kPreemptedForOthers;
  return (attention & kTimerDue) != 0 ? Stop::kPreemptedForTimer : Stop::kPreemptedForRuntime;
}

Stop classify(const G& g, Switch why) {
  if (why == Switch::kPark) [[likely]]
    return static_cast<Stop>(g.waitReason);
  if (why == Switch::kExit) return Stop::kExit;
  if (why == Switch::kYield || why == Switch::kYieldInRuntime) return Stop::kYield;
  if (why == Switch::kCallInRuntime) return Stop::kRuntimeCall;
  return preemptionFor(currentP().attention.load(std::memory_order_relaxed));
}

// For an event that only adds to the next one, and so need not read the clock.
template <typename... Fields>
[[gnu::always_inline]] inline void recordUntimed(Event kind, Fields... fields) {
  append(streamOf(currentP().id), 0, kind, fields...);
}

bool isLock(WaitReason reason) { return reason >= WaitReason::kMutex && reason <= WaitReason::kWriteLock; }

// Calls visit(id, site) for each goroutine that is known to hold the lock that `g` waits for.
template <typename Visit>
void forEachHolderFor(const G& g, WaitReason reason, Visit visit) {
  forEachHolder(g.semaphoreWait.counter, reason == WaitReason::kWriteLock, [&](Holder holder) {
    bool users = false;
    visit(holder.goroutine, siteOfCall(holder.call, users));
  });
}

[[gnu::noinline]] void recordHolders(const G& g, WaitReason reason) {
  forEachHolderFor(g, reason,
                   [&](uint64_t id, uint32_t site) { recordUntimed(Event::kHeld, Goroutine{g.id}, id, site); });
}

// These belong to the one thread that reports a crash.
char message[abi::trace::kMostTextBytes];
size_t messageLength;
bool crashed;

}  // namespace

void delegate(const abi::Closure& function) {
  recordUntimed(Event::kDelegate, siteOfFunction(reinterpret_cast<uintptr_t>(function.code)));
}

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
  } else if (g.id == stream.lastGoroutine && p.queue.isEmpty()) {
    return appendByte(stream, Event::kRunLast);  // The usual case when goroutines pass messages.
  }
  append(stream, tick, Event::kRun, Goroutine{g.id}, p.queue.size() + p.queue.hasNext());
}

void stop(const G& g, Switch why, const cpu::SwitchFrame* frame) {
  if (why == Switch::kSyscallReturn) return recordWithoutP(Event::kSyscallReturn, Goroutine{g.id});
  uint32_t site = why == Switch::kExit ? 0 : siteOfStack(&frame->link, g.stack.carrier().top);
  Stop stop = classify(g, why);
  if (isLock(static_cast<WaitReason>(stop))) [[unlikely]]
    recordHolders(g, static_cast<WaitReason>(stop));
  Stream& stream = streamOf(currentP().id);
  append(stream, currentTick(), static_cast<Event>(static_cast<int>(Event::kStop) + static_cast<int>(stop)), site);
  stream.justStopped = g.id;
}

void detour(const P& p) { streams[p.id].justStopped = 0; }

void wake(const G& g) { record(Event::kWake, Goroutine{g.id}); }

void selected(const G& g, const SelectCase& chosen, bool closed) {
  recordUntimed(Event::kSelected, Goroutine{g.id}, &chosen - g.selectWait.cases, g.selectWait.count,
                (chosen.waiter.sends ? abi::trace::kSends : 0) | (closed ? abi::trace::kClosed : 0));
}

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

void activity(Activity next) { record(Event::kThread, currentM().threadId.load(), static_cast<uint64_t>(next)); }

void attach(M& m) {
  m.hasHadP.store(true, std::memory_order_relaxed);
  activity(Activity::kScheduling);
}

void detach(const P& p) {
  const M* m = p.thread;
  if (m == nullptr) return;
  Stream& stream = streamOf(p.id);
  append(stream, currentTick(), Event::kThread, m->threadId.load(), static_cast<uint64_t>(Activity::kAsleep));
}

void signal(const M& target, Attention why) {
  record(Event::kSignal, target.threadId.load(), static_cast<uint64_t>(preemptionFor(why)));
}

// They all get the same time, by which the reader knows that they belong together.
void processorTimes() {
  Stream& stream = streams[abi::trace::kSharedStream];
  os::Guard guard(fileLock);
  uint64_t tick = currentTick();
  forEachThread([&](M& m) {
    int32_t id = m.threadId;
    int64_t time =
        id != 0 && m.hasHadP.exchange(__atomic_load_n(&m.p, __ATOMIC_RELAXED) != nullptr) ? os::processorTime(id) : -1;
    if (time < 0) return;
    if (isFull(stream)) makeRoom(stream);
    append(stream, tick, Event::kProcessorTime, id, time / os::kMicrosecond);
  });
}

void threadsAtStart() {
  forEachThread([](M& m) { m.hasHadP = true; });
  processorTimes();
  for (const P* p : allPs()) {
    const M* m = p->thread;
    if (m == nullptr) continue;
    Stream& stream = streamOf(p->id);
    append(stream, currentTick(), Event::kThread, m->threadId.load(), static_cast<uint64_t>(Activity::kScheduling));
  }
}

// Unless the world is stopped, a goroutine may move on meanwhile. Then what is read as its lock is just no lock's
// address.
void holdersAtEnd() {
  for (size_t slot = 0; slot < goroutineSlots(); ++slot) {
    const G& g = goroutineAt(slot);
    WaitReason reason = g.waitReason;
    if (g.getStatus() != Status::kWaiting || !isLock(reason)) continue;
    forEachHolderFor(g, reason,
                     [&](uint64_t id, uint32_t site) { recordWithoutP(Event::kHeld, Goroutine{g.id}, id, site); });
  }
}

void crashMessage(std::string_view text) {
  size_t length = std::min(text.size(), sizeof message - messageLength);
  std::copy_n(text.data(), length, message + std::exchange(messageLength, messageLength + length));
}

void crash(Ending ending, const stack::FrameWalker* frames) {
  fileLock.unlockIfHeld();
  // If walking the stack faults, we come here again.
  if (!std::exchange(crashed, true)) {
    uint32_t site = frames != nullptr ? siteOfFrames(*frames) : 0;
    const G* g = runningG(currentM());
    os::Guard guard(fileLock);
    writeChunk(abi::trace::Chunk::kCrash, {g != nullptr ? g->id : 0, site}, {message, messageLength});
  }
  finish(ending);
}

void finish(Ending ending, int code) {
  processorTimes();
  holdersAtEnd();
  finishAt(currentTick(), ending, code, false);
}

}  // namespace mgo::events
