// How a schedule ends if it does not crash: in a deadlock, at the limit on its steps, or with an exit.
//
// A goroutine that is blocked when main returns has not leaked if another would still have woken it. So an exit is
// followed by an *aftermath*, in which all the others run on in silence until they have nothing left to do.
#include <fcntl.h>

#include "runtime/explore/explorer.h"
#include "runtime/gc/collector.h"
#include "runtime/gc/events.h"
#include "runtime/report/goroutines.h"
#include "runtime/sched/scheduler.h"
#include "runtime/trace/holders.h"

namespace mgo::explore {
namespace {

using sched::Status;
using sched::WaitReason;

uint64_t lastExcused;

template <typename Visit>
void forEachGoroutine(Visit visit) {
  for (size_t slot = 0; slot < sched::goroutineSlots(); ++slot) {
    const G& g = sched::goroutineAt(slot);
    if (g.getStatus() != Status::kDead && !g.system) visit(g);
  }
}

// `select {}` says that the goroutine is meant to last.
bool mayLeak(const G& g) { return g.id > lastExcused && g.waitReason != WaitReason::kEmptySelect; }

// An idle worker waits to receive, or on a sync.Cond, and main may exit with a lock held. These are in the middle
// of a job.
bool hasWorkInHand(const G& g) {
  return g.waitReason == WaitReason::kChanSend || g.waitReason == WaitReason::kWaitGroup;
}

void describe(Line::Kind kind, const G& g) {
  bool started = g.stack.place() != stack::MachineStack::Place::kNone;
  addLine(kind, g.id, started ? placeOf({g.stack.frame(), g.stack.view()}).site : nullptr, report::describeState(g));
  Site origin = runnerOf(g).origin;
  addLine(Line::kOrigin, g.id, origin != nullptr ? origin : siteOfCall(g.createdAt));
  if (g.waitReason < WaitReason::kMutex || g.waitReason > WaitReason::kWriteLock) return;
  trace::forEachHolder(g.semaphoreWait.counter, g.waitReason == WaitReason::kWriteLock,
                       [](trace::Holder holder) { addLine(Line::kHolder, holder.goroutine, siteOfCall(holder.call)); });
}

}  // namespace

void excuseGoroutines() {
  forEachGoroutine([](const G& g) { lastExcused = std::max<uint64_t>(lastExcused, g.id); });
}

bool beginAftermath() {
  bool any = false;
  forEachGoroutine([&](const G& g) { any = any || (mayLeak(g) && &g != &sched::currentG()); });
  if (!any || !request.seeksLeaks) return false;
  int64_t nowhere = os::must(SYS_openat, AT_FDCWD, "/dev/null", O_WRONLY);
  for (int file : {1, 2}) os::attempt(SYS_dup3, nowhere, file, 0);  // It fails only if that is `nowhere` already.
  return true;
}

void endAftermath(bool atRest) {
  bool anyWait = false;
  forEachGoroutine([&](const G& g) { anyWait = anyWait || (mayLeak(g) && g.getStatus() == Status::kWaiting); });
  if (anyWait) {
    sched::stopTheWorld();
    gc::forEachLeak([](size_t slot) {
      runnerOf(sched::goroutineAt(slot)).leaked = true;
      MGO_TRACE(leak(slot));
    });
  }
  forEachGoroutine([&](const G& g) {
    if (!mayLeak(g)) return;
    if (runnerOf(g).leaked) return describe(Line::kLeaked, g);
    if (atRest && hasWorkInHand(g)) return describe(Line::kStranded, g);
    if (request.seed == 0) describe(Line::kLasting, g);
  });
  MGO_TRACE(holdersAtEnd());
  if (trace::recording) trace::finishAt(trace::currentTick(), trace::Ending::kExit, 0, true);
  os::exitProcess(0);
}

void endStuck(Ending ending) {
  forkSchedules();
  result->ending = ending;
  if (request.narrates) forEachGoroutine([](const G& g) { describe(Line::kBlocked, g); });
  if (ending == Ending::kDeadlock) report::dieOfDeadlock();
  os::fatal("the program does not end under this schedule");
}

}  // namespace mgo::explore
