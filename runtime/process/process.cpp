// The entry points that concern the process as a whole: its arguments, its standard error, forking and exiting.
#include "runtime/gc/collector.h"
#include "runtime/os/signal.h"
#include "runtime/sched/scheduler.h"

using namespace mgo;

namespace {

// A trace of a program that exits in good order says where the other goroutines were, and which of them had leaked.
// This may not return.
void finishTraceWithLeaks(int status) {
  events::processorTimes();
  uint64_t tick = trace::currentTick();  // What follows is no part of the program's run.
  bool alone = mgo_goroutine_count() == 1;
  // Without preemption by signal, the world might never stop.
  if (alone || os::debugSetting("asyncpreemptoff") != 0) {
    events::holdersAtEnd();
    return trace::finishAt(tick, trace::Ending::kExit, status, alone);
  }
  sched::withWorldStopped([&] {
    bool anyWait = false;
    for (size_t slot = 0; slot < sched::goroutineSlots() && !anyWait; ++slot) {
      const sched::G& g = sched::goroutineAt(slot);
      anyWait = g.getStatus() == sched::Status::kWaiting && !g.system;
    }
    if (anyWait) gc::forEachLeak(events::leak);
    events::holdersAtEnd();
    trace::finishAt(tick, trace::Ending::kExit, status, true);
    os::exitProcess(
        status);  // If the world started again, other goroutines would run for longer than they do untraced.
  });
}

}  // namespace

char** mgo_arguments() { return os::arguments; }
char** mgo_environment() { return os::environment; }

void mgo_exit(int32_t status) {
  if (status == 0) MGO_RACE(race::finish());
  if (trace::recording) finishTraceWithLeaks(status);
  os::exitProcess(status);
}

void mgo_write_error(const char* text, int64_t length) {
  os::writeError({text, static_cast<size_t>(length)});
  if (sched::currentM().crashing) MGO_TRACE(crashMessage({text, static_cast<size_t>(length)}));
}

void mgo_before_fork() { sched::currentM().signalsBeforeFork = os::setSignalMask(~uint64_t{0}); }

void mgo_after_fork(bool inChild) {
  if (inChild) os::removeHandlers();
  os::setSignalMask(sched::currentM().signalsBeforeFork);
}
