// The leak finder: goroutines that wait on channels or locks which nothing that can run can reach.
//
// It traces the heap as the collector does, except that a blocked goroutine becomes a root only once a channel or
// semaphore that it waits on has been reached. The goroutines that are left over at the end can never wake. In any
// doubt, such as a conservative root or a lock outside the heap, the goroutine is taken to be alive. So the report may
// miss a leak, but never invents one.
#include <algorithm>
#include <span>

#include "runtime/gc/attachment.h"
#include "runtime/gc/collector.h"
#include "runtime/gc/events.h"
#include "runtime/gc/reachability.h"
#include "runtime/gc/roots.h"
#include "runtime/os/print.h"
#include "runtime/report/goroutines.h"
#include "runtime/sched/world.h"

namespace mgo::gc {
namespace {

// All of this is used only while the world is stopped.
struct Wait {
  uintptr_t object;
  size_t goroutine;
};
heap::Region<heap::Table::kLeakWaits, Wait> waits;  // Sorted by object, once all are known.
size_t waitCount;

struct Suspect {
  bool stuck;        // As far as is known yet.
  size_t nextAwake;  // Links those that can run but have not been traced, by slot plus one.
};
heap::Region<heap::Table::kLeakSuspects, Suspect> suspects;
size_t firstAwake;
size_t asking;                             // The goroutine whose waits are being noted.
std::span<abi::PrivateVariable> privates;  // Empty, except in the search for the deadlock of an input.

void clear(size_t goroutine) {
  suspects.data()[goroutine] = {.stuck = false, .nextAwake = firstAwake};
  firstAwake = goroutine + 1;
}

// Returns true if the address is not in the heap, so that it may be reachable for all we know.
bool noteWait(const void* address) {
  heap::Object object = heap::objectAt(reinterpret_cast<uintptr_t>(address));
  if (!object) return findUnreached(privates, address) == nullptr;
  waits.reserve(waitCount + 1);
  waits.data()[waitCount++] = {object.address(), asking};
  return false;
}

void clearWaiters(heap::Object object, heap::Object /*parent*/) {
  for (const Wait& wait :
       std::ranges::equal_range(std::span(waits.data(), waitCount), object.address(), {}, &Wait::object)) {
    if (suspects.data()[wait.goroutine].stuck) clear(wait.goroutine);
  }
}

// Leaves `stuck` set for the goroutines that have leaked.
void findLeaks(size_t goroutines) {
  suspects.reserve(goroutines);
  waitCount = 0;
  for (asking = 0; asking < goroutines; asking++) {
    suspects.data()[asking].stuck = true;
    if (!isBlockedOnUnreachable(asking, noteWait)) clear(asking);
  }
  std::ranges::sort(std::span(waits.data(), waitCount), {}, &Wait::object);

  flushCaches();
  Reachability reachability(clearWaiters, privates);
  reachability.addSharedRoots();
  shadeRevivable();
  while (firstAwake != 0) {
    size_t goroutine = firstAwake - 1;
    firstAwake = suspects.data()[goroutine].nextAwake;
    visitGoroutine(goroutine, /*preciseOnly=*/false);
  }
}

}  // namespace

void forEachLeak(void (*visit)(size_t)) {
  size_t goroutines = sched::goroutineSlots();
  findLeaks(goroutines);
  for (size_t goroutine = 0; goroutine < goroutines; goroutine++) {
    if (suspects.data()[goroutine].stuck) visit(goroutine);
  }
}

// A variable that turns out to be reachable may lead to more, or be waited on, so then the search starts again.
bool hasLeaked(const sched::G& g, std::span<abi::PrivateVariable> variables) {
  size_t slot = 0;
  while (&sched::goroutineAt(slot) != &g) slot++;
  for (abi::PrivateVariable& variable : variables) variable.reached = false;
  auto countReached = [&] { return std::ranges::count(variables, true, &abi::PrivateVariable::reached); };
  privates = variables;
  for (ptrdiff_t before = -1; before != countReached();) {
    before = countReached();
    findLeaks(sched::goroutineSlots());
  }
  privates = {};
  return suspects.data()[slot].stuck;
}

// This traces the heap once for each goroutine, so it is done only if there are few.
void recordWhoCouldWake() {
  constexpr int64_t kMostGoroutines = 16;
  if (mgo_goroutine_count() > kMostGoroutines) return;
  sched::freezeTheWorld();
  // Scanning needs a P's caches. Sysmon has no P, but now nobody else will use this one.
  sched::currentM().p = sched::allPs()[0];
  attach(sched::currentP().heap);
  waitCount = 0;
  for (asking = 0; asking < sched::goroutineSlots(); asking++) isBlockedOnUnreachable(asking, noteWait);
  std::span all(waits.data(), waitCount);
  flushCaches();
  for (size_t other = 0; other < sched::goroutineSlots() && !all.empty(); other++) {
    const sched::G& g = sched::goroutineAt(other);
    if (g.getStatus() == sched::Status::kDead || g.system) continue;
    Reachability reachability;
    visitGoroutine(other, /*preciseOnly=*/false);
    for (const Wait& wait : all) {
      auto waitsToo = [&](const Wait& own) { return own.goroutine == other && own.object == wait.object; };
      if (reachability.reached(heap::objectAt(wait.object)) && std::ranges::none_of(all, waitsToo))
        events::couldWake(wait.goroutine, other);
    }
  }
  sched::currentM().p = nullptr;
}

extern "C" int64_t mgo_find_leaks(char* buffer, int64_t capacity, int64_t* length) {
  int64_t count = 0;
  sched::withWorldStopped([&] {
    size_t goroutines = sched::goroutineSlots();
    findLeaks(goroutines);
    os::Printer out(buffer, capacity);
    for (size_t goroutine = 0; goroutine < goroutines; goroutine++) {
      if (!suspects.data()[goroutine].stuck) continue;
      if (count++ != 0) out("\n");
      if (out.length() < static_cast<size_t>(capacity)) report::printStopped(out, sched::goroutineAt(goroutine), false);
    }
    *length = static_cast<int64_t>(out.length());
  });
  return count;
}

}  // namespace mgo::gc
