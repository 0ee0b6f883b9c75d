#include "runtime/report/goroutines.h"

#include "runtime/sched/scheduler.h"
#include "runtime/stack/traceback.h"

namespace mgo::report {
namespace {

using namespace sched;

const char* describeWait(WaitReason reason) {
  switch (reason) {
    case WaitReason::kNone:
      return "runnable";
    case WaitReason::kSemaphore:
      return "semacquire";
    case WaitReason::kMutex:
      return "sync.Mutex.Lock";
    case WaitReason::kReadLock:
      return "sync.RWMutex.RLock";
    case WaitReason::kWriteLock:
      return "sync.RWMutex.Lock";
    case WaitReason::kWaitGroup:
      return "sync.WaitGroup.Wait";
    case WaitReason::kCond:
      return "sync.Cond.Wait";
    case WaitReason::kChanReceive:
      return "chan receive";
    case WaitReason::kChanSend:
      return "chan send";
    case WaitReason::kSelect:
      return "select";
    case WaitReason::kNilReceive:
      return "chan receive (nil chan)";
    case WaitReason::kNilSend:
      return "chan send (nil chan)";
    case WaitReason::kEmptySelect:
      return "select (no cases)";
    case WaitReason::kSleep:
      return "sleep";
    case WaitReason::kIo:
      return "IO wait";
    case WaitReason::kCoroutine:
      return "coroutine";
  }
  return "waiting";
}

void printHeading(os::Printer& out, const G& g, const char* state) {
  out("goroutine ", g.id, " [", state, g.bound ? ", locked to thread" : "", "]:\n");
}

void printCreator(os::Printer& out, const G& g) {
  // Ps take ids in batches, so a parent's may be the larger.
  stack::printCreator(out, g.createdAt, g.parentAge == 0 ? 0 : g.id - static_cast<int32_t>(g.parentAge));
}

}  // namespace

const char* describeState(const G& g) {
  switch (g.getStatus()) {
    case Status::kDead:
      return "dead";
    case Status::kRunnable:
      return "runnable";
    case Status::kRunning:
      return "running";
    case Status::kSyscall:
      return "syscall";
    case Status::kWaiting:
      break;
  }
  return describeWait(g.waitReason);
}

stack::FrameWalker framesAbove(const void* frameAddress) {
  return {static_cast<const cpu::FrameLink*>(frameAddress), currentG().stack.view()};
}

void printRunning(os::Printer& out, const G& g, const stack::FrameWalker& frames, bool showRuntime) {
  printHeading(out, g, "running");
  stack::printFrames(out, frames, showRuntime);
  printCreator(out, g);
}

void printStopped(os::Printer& out, const G& g, bool showRuntime) {
  using Place = stack::MachineStack::Place;
  printHeading(out, g, describeState(g));
  if (g.stack.place() == Place::kRunning) {
    out("\tgoroutine running on other thread; stack unavailable\n");
  } else if (g.stack.place() != Place::kNone) {
    stack::printFrames(out, {g.stack.frame(), g.stack.view()}, showRuntime);
  } else {
    stack::printEntry(out, reinterpret_cast<uintptr_t>(g.function->code));
  }
  printCreator(out, g);
}

void printOthers(os::Printer& out, const G* except, bool showRuntime) {
  for (size_t slot = 0; slot < goroutineSlots(); ++slot) {
    G& g = goroutineAt(slot);
    if (&g == except || g.getStatus() == Status::kDead || (g.system && !showRuntime)) continue;
    out("\n");
    printStopped(out, g, showRuntime);
  }
}

}  // namespace mgo::report
