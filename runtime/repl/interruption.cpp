// Ending the goroutine that runs an input at the prompt, after Ctrl-C or a deadlock.
//
// The best place to end it is between two turns of one of the user's loops, where no statement is half done. So those
// loops poll (codegen/passes/polls.cpp), and the goroutine is first asked to call runtime.Goexit there.
//
// No other code polls, so failing that it has to be ended from outside. With the world stopped, one of its return
// addresses is replaced by mgo_abandon, which calls runtime.Goexit. So its deferred calls run, and nothing can recover.
// The frame that has lost its return address has lost its stack map too, and is scanned conservatively.
//
// Which frame matters. Library code that is cut short may leave a file locked or a map half grown. So the first choice
// is the newest frame of the user's own code, and whatever that has called runs to its end. A goroutine that is waiting
// is taken out of its wait queue, so that it will not take a value meant for another. One that cannot be taken out
// *lingers*: it ends when it is woken, and until then nothing counts it.
#include <utility>

#include "runtime/chan/channel.h"
#include "runtime/gc/collector.h"
#include "runtime/os/signal.h"
#include "runtime/repl/host.h"
#include "runtime/report/goroutines.h"
#include "runtime/sched/scheduler.h"
#include "runtime/stack/object_stack.h"
#include "runtime/sync/semaphore.h"
#include "runtime/timer/timer.h"

namespace mgo::repl {
namespace {

using namespace sched;

// The goroutine that writes these two then wakes the one that reads them.
G* input;
uint64_t inputId;

// Where the input may be ended, besides in a wait for a channel or in a sleep. Each allows those before it.
enum class Urgency : uint8_t { kAtPoll, kAfterCall, kInUsersCode, kAnywhere };

uint64_t askedToStop;  // The id of the goroutine that is to end at its next poll. Written with the world stopped.

stack::FrameWalker framesOf(const G& g) { return {g.stack.frame(), g.stack.view()}; }

void abandon(const stack::FrameWalker& frame) {
  reinterpret_cast<cpu::FrameLink*>(frame.low())[-1].returnAddress = reinterpret_cast<uintptr_t>(mgo_abandon);
}

bool isBlocked(const G& g) { return g.getStatus() == Status::kWaiting || g.getStatus() == Status::kSyscall; }

bool isOver(G& g) {
  StackLock lock(g);
  if (g.getStatus() == Status::kDead) return true;
  return isBlocked(g) && g.stack.place() != stack::MachineStack::Place::kNone && framesOf(g).abandoned();
}

bool inputEnded() { return input->id != inputId || isOver(*input); }

// Small functions of the library may be inlined in the user's. Those of runtime and sync are delicate: cut short,
// they leave a map marked as being written, or a WaitGroup counting a waiter that never comes.
enum class Code : uint8_t { kLibrary, kUsers, kDelicate };

Code codeOf(const stack::FrameWalker& frame) {
  const auto [function, site] = frame.call();
  if (function == nullptr || (site == nullptr && !frame.interrupted())) return Code::kLibrary;
  const abi::SourcePosition* position = site ? site->position.get() : stack::positionNear(*function, frame.pc());
  for (Code users = Code::kUsers;; ++position) {
    std::string_view name = position->function.get()->name.get();
    if (!position->inlined) return name.starts_with("main.") ? users : Code::kLibrary;
    if (name.starts_with("runtime.") || name.starts_with("sync.")) users = Code::kDelicate;
  }
}

// A sync.Mutex counts its sleepers, in the word before its semaphore. If that says none, a release is on its way.
bool leaveMutex(G& g) {
  constexpr uint32_t kSleeper = 8;
  uint32_t& state = g.semaphoreWait.counter[-1];
  if (state < kSleeper) return false;
  state -= kSleeper;
  sync::cancelWait(g);
  return true;
}

// A sync.RWMutex counts the readers that wait, too. If it has no writer, a release is on its way.
bool leaveReaders(G& g) {
  constexpr uint32_t kWriter = 1U << 31;
  uint32_t& state = g.semaphoreWait.counter[-3];
  if ((state & kWriter) == 0) return false;
  --state;
  sync::cancelWait(g);
  return true;
}

// The writer of a sync.RWMutex and the waiter of a sync.Cond are alone on their semaphores. If whoever comes to release
// one finds it raised already, it knows that the sleeper has gone.
bool leaveRaised(G& g) {
  uint32_t* counter = g.semaphoreWait.counter;
  sync::cancelWait(g);
  *counter = 1;
  return true;
}

// Returns whether the goroutine is now in no wait queue.
bool cancelWait(G& g) {
  switch (g.waitReason) {
    case WaitReason::kChanReceive:
    case WaitReason::kChanSend: {
      os::Guard guard(g.channelWait.channel->lock);
      g.channelWait.channel->dequeue(g.channelWait);
      return true;
    }
    case WaitReason::kSelect:
      mgo_select_finish(g.selectWait.cases, g.selectWait.count);
      return true;
    case WaitReason::kNilReceive:
    case WaitReason::kNilSend:
    case WaitReason::kEmptySelect:
      return true;
    case WaitReason::kSleep:
      return timer::cancelSleep(g);
    case WaitReason::kMutex:
      return leaveMutex(g);
    case WaitReason::kReadLock:
      return leaveReaders(g);
    case WaitReason::kWriteLock:  // The word before counts the readers that have yet to leave.
      return g.semaphoreWait.counter[-1] != 0 && leaveRaised(g);
    case WaitReason::kCond:
      return leaveRaised(g);
    default:
      return false;
  }
}

// The handler sees that the caller has been abandoned, and does not restart the call.
void endSyscall(const G& g) {
  forEachThread([&](const M& m) {
    if (runningG(m) == &g) os::signalThread(m.threadId, SIGURG);
  });
}

bool isExiting(stack::FrameWalker frame) {
  do {
    const abi::FunctionInfo* function = frame.call().function;
    if (function != nullptr &&
        std::string_view(function->position.get()->function.get()->name.get()) == "runtime.Goexit")
      return true;
  } while (frame.next());
  return false;
}

// Returns whether there is no need for another attempt.
bool interrupt(G& g, Urgency urgency) {
  bool anywhere = urgency == Urgency::kAnywhere;
  askedToStop = g.id;
  gc::ensureScanned(g);  // Its wait records are about to stop being roots.
  StackLock lock(g);
  stack::FrameWalker frame = framesOf(g);
  if (!anywhere && isExiting(frame)) return true;  // Its deferred calls get their time.
  bool mayBeBrief = g.waitReason <= WaitReason::kCond && !anywhere;
  bool cancelled = g.getStatus() == Status::kWaiting && !mayBeBrief && cancelWait(g);
  if (cancelled || (anywhere && isBlocked(g))) {
    abandon(frame);
    if (cancelled) wake(&g);
    if (g.getStatus() == Status::kSyscall) endSyscall(g);
    return true;
  }
  if (urgency == Urgency::kAtPoll) return false;
  // Between joining a wait queue and parking, it must go on.
  if (!isBlocked(g) && (g.waitReason != WaitReason::kNone || g.parking.woken())) return false;
  do {
    Code code = codeOf(frame);
    // An older frame will not do, since this one may never return to it.
    if (!anywhere && (code == Code::kDelicate || frame.abandoned())) return false;
    if (code == Code::kLibrary && !(anywhere && frame.interrupted())) continue;
    if (urgency == Urgency::kAfterCall && frame.interrupted()) continue;
    abandon(frame);
    // Nothing may ever return here: a panic can pass it by, and a function without a frame hides its caller.
    return anywhere;
  } while (frame.next());
  return false;
}

// The input, or the iterator of iter.Pull that it is waiting for. That passes a Goexit on to its consumer.
G& workingForInput() {
  G* g = input;
  while (g->getStatus() == Status::kWaiting && g->waitReason == WaitReason::kCoroutine) {
    auto [heir, id, inherits] = g->coroutineWait;
    if (heir->id != id || isOver(*heir) || heir->stack.place() == stack::MachineStack::Place::kNone) break;
    g = heir;
  }
  return *g;
}

bool nothingCanRunBut(const G& self) {
  for (size_t slot = 0; slot < goroutineSlots(); ++slot) {
    G& g = goroutineAt(slot);
    if (&g == &self || isOver(g)) continue;
    if (g.getStatus() != Status::kWaiting || g.waitReason == WaitReason::kIo || gc::awaitsMarking(g)) return false;
  }
  return earliestTimer() == os::kNever;
}

bool inputHasLeaked() {
  // No other goroutine can reach a lock on its object stack (O3).
  bool waitsInSync = input->waitReason >= WaitReason::kMutex && input->waitReason <= WaitReason::kCond;
  if (waitsInSync && stack::ObjectStack(input->state).contains(input->semaphoreWait.counter)) return true;
  return gc::hasLeaked(*input, privateVariables);
}

}  // namespace
}  // namespace mgo::repl

using namespace mgo;
using namespace mgo::repl;

void mgo_repl_enter_input() {
  input = &currentG();
  inputId = input->id;
  input->createdAt = 0;  // Tracebacks then say nothing of the host.
}

bool mgo_repl_input_ended() {
  bool ended = input->getStatus() == Status::kDead;
  if (!ended) withWorldStopped([&] { ended = inputEnded(); });
  return ended;
}

void mgo_repl_end_deadlock(bool thorough) {
  if (input->getStatus() != Status::kWaiting) return;
  const G& self = currentG();
  withWorldStopped([&] {
    if (inputEnded() || input->getStatus() != Status::kWaiting) return;
    bool everyone = nothingCanRunBut(self);
    if (!everyone && (!thorough || input->waitReason >= WaitReason::kSleep || !inputHasLeaked())) return;
    os::Printer out;
    out("fatal error: ", everyone ? "all goroutines are asleep" : "nothing can wake this goroutine",
        " - deadlock!\n\n");
    report::printStopped(out, *input, false);
    interrupt(*input, Urgency::kAnywhere);
  });
}

bool mgo_repl_interrupt(int64_t urgency) {
  auto level = static_cast<Urgency>(urgency);
  bool arranged = false;
  withWorldStopped(
      [&] { arranged = inputEnded() || interrupt(level == Urgency::kAnywhere ? *input : workingForInput(), level); });
  return arranged;
}

// A goroutine that is exiting has a panic record too. Its deferred calls get their time.
bool mgo_repl_must_stop() { return askedToStop == currentG().id && currentG().state.panics == nullptr; }

int64_t mgo_repl_goroutines(char* buffer, int64_t capacity) {
  os::Printer out(buffer, capacity);
  withWorldStopped([&] {
    for (size_t slot = 0; slot < goroutineSlots() && std::cmp_less(out.length(), capacity); ++slot) {
      G& g = goroutineAt(slot);
      if (g.system || isOver(g)) continue;
      if (out.length() != 0) out("\n");
      StackLock lock(g);
      report::printStopped(out, g, false);
    }
  });
  return static_cast<int64_t>(out.length());
}
