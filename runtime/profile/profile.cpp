// The entry points that set and read profiles, and the profile of goroutines.
#include "runtime/profile/profile.h"

#include "runtime/sched/world.h"

using namespace mgo;
using namespace mgo::profile;
using namespace mgo::sched;

namespace {

// With the world stopped.
void readGoroutines(Records& records) {
  for (size_t slot = 0; slot < goroutineSlots(); ++slot) {
    G& g = goroutineAt(slot);
    if (g.getStatus() == Status::kDead || (g.system && &g != inFinalizer)) continue;
    CallStack calls;
    StackLock lock(g);  // One that comes back from a system call may be freezing its stack.
    if (g.stack.place() == stack::MachineStack::Place::kNone) {
      calls.add(reinterpret_cast<uintptr_t>(g.function->code) + 1);
      calls.add(reinterpret_cast<uintptr_t>(mgo_goroutine_return));
    } else {
      calls.addCallers(&g.stack.frame()->link, g.stack.view());
    }
    records.add({1}, calls.frames(), labelsOf(g));
  }
}

}  // namespace

std::atomic<const G*> profile::inFinalizer;

int64_t mgo_set_profile_rate(int64_t number, int64_t rate) {
  auto kind = static_cast<Kind>(number);
  return kind == Kind::kProcessor ? setProcessorRate(rate) : setWaitRate(kind, rate);
}

int64_t mgo_read_profile(int64_t number, uintptr_t* words, int64_t capacity, void** labels) {
  Records records(words, capacity, labels);
  switch (auto kind = static_cast<Kind>(number)) {
    case Kind::kProcessor:
      readProcessorSamples(records);
      break;
    case Kind::kBlocking:
    case Kind::kMutexes:
      readWaits(kind, records);
      break;
    case Kind::kGoroutines:
      withWorldStopped([&] { readGoroutines(records); });
  }
  return records.size();
}

void* mgo_labels() { return labelsOf(currentG()); }
void mgo_set_labels(void* labels) { setLabels(currentG(), labels); }

uintptr_t mgo_inlined_at(uintptr_t pc) { return stack::inlinedAt(pc); }
