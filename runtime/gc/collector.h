// The collector: concurrent, parallel, tricolor mark and sweep. docs/collector.md tells the story.
//
//             pause: flush caches, barrier on              pause: barrier off, set the next goal
//   sweeping -------------------------------->  marking  ----------------------------------------> sweeping
//
// A white object is one that has not been marked. A grey one has been marked, but its pointers have yet to be followed.
// A black one has been marked and scanned. To *shade* a pointer is to hand it to the marker, which makes its object
// grey if it is white.
//
// The program runs while the collector marks. It could hide a white object by copying the only pointer to it into a
// black object, and then erasing the original from a grey one. Catching that with a barrier on new pointers alone needs
// a last rescan of every stack with the world stopped, and that pause would grow with the stacks. Instead this is a
// snapshot-at-the-beginning collector: its write barrier also shades the pointer that is overwritten, so everything
// that was reachable when marking started survives the cycle.
//
// Invariants, while marking
//   G1. A running goroutine's stack has been scanned in this cycle.
//   G2. Whoever overwrites a pointer outside its own stack shades the old value first (and the new
//       one, which covers pointers that come from a stack not yet scanned).
//       Not asserted: generated code does most stores, and the compiler's verifier checks those.
//   G3. New objects are black.
//   G4. So every white object that the program can reach is also reachable, through white objects,
//       from a grey object, a shade buffer or a root that is still to be scanned. When there are none
//       of those, every white object is garbage.
//       Not asserted unless GODEBUG has gccheckmark=1, since that takes a second trace of the heap.
//   G5. A P holds grey objects only within a slice of marking, and the world stops only between slices.
//
// Locks:   the attachments' lock, then the heap's, then the grey queue's. The rest is atomic, belongs
//          to one P, or changes only while the world is stopped.
// Context: on a P; see sched/upcalls.h, which declares what the scheduler calls here. The world is stopped only from
// the scheduler's stack.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/abi/repl.h"
#include "runtime/gc/events.h"
#include "runtime/gc/marker.h"
#include "runtime/gc/pacer.h"
#include "runtime/gc/shade_buffer.h"
#include "runtime/heap/cache.h"
#include "runtime/sched/scheduler.h"

namespace mgo::gc {

class Reachability;

// A P's share of the heap and the collector. Only that P uses it, or a thread that has stopped the world.
struct Local {
  Marker marker;
  Local* next = nullptr;
  Reachability* tracing = nullptr;  // While this is set, shaded pointers go to it instead of to the marker.
  uint64_t reportedBytes = 0;       // The part of cache.allocated() that Collector::heapSize includes.
  uint64_t prepaidBytes = 0;        // A large object that has been paid for, and is not in reportedBytes yet.
  uint64_t rootBytes = 0;           // Roughly, the stacks scanned here in this cycle.
  int64_t lastMarked = 0;           // When its last turn of marking ended.
  heap::Tally freed;
  ShadeBuffer shaded;
  heap::Cache cache;  // Last, since the shapes' runs follow it.
};
static_assert(offsetof(Local, cache) + sizeof(heap::Cache) == sizeof(Local));

// The Local of the caller's P. The P's runs for the program's shapes lie just after it, and generated code finds those
// through ThreadState::runBias, so that leads here too.
inline Local& local() {
  return reinterpret_cast<Local*>(cpu::readRunBias() + reinterpret_cast<uintptr_t>(__start_mgo_shapes))[-1];
}

struct Collector {
  Pacer pacer;                     // Changed only with the world stopped.
  std::atomic<Local*> locals;      // Added to at the front.
  std::atomic<uint32_t> ended;     // The last cycle whose marking has ended.
  std::atomic<int64_t> lastStart;  // Of a cycle, on the monotonic clock.
  std::atomic<bool> periodic;      // Whether time alone may start one.
  int64_t programStart;
  // What the last cycle left alive, and what Ps have reported allocating since.
  alignas(64) std::atomic<uint64_t> heapSize;
  std::atomic<uint64_t> work;  // In this cycle, as are the next two.
  std::atomic<uint64_t> assistWork;
  std::atomic<int64_t> markingTime;

  struct {
    bool trace;      // gctrace: print a line for each cycle.
    bool stress;     // gcstress: collect all the time, and poison what is freed.
    bool checkMark;  // gccheckmark: check each cycle's marks.
  } debug;
};
extern Collector collector;

template <typename Visit>
void forEachLocal(Visit visit) {
  for (Local* each = collector.locals; each != nullptr; each = each->next) visit(*each);
}

// Reads GOGC, GOMEMLIMIT and GODEBUG. It comes before any P is made.
void initialize();

// Like shade(), for every aligned word of a range. This is a conservative scan: any of the words may be an integer.
void shadeRange(const void* start, size_t size);
// Like shade(), for the pointers in `size` bytes of values with this layout. A null layout has no pointers.
void shadeValues(const void* start, size_t size, const abi::Layout* layout);

// With the world stopped: gives the slot of each goroutine that is blocked and can never wake.
void forEachLeak(void (*visit)(size_t goroutine));
// Whether `g` is one of those, given that no other goroutine can name these variables.
bool hasLeaked(const sched::G& g, std::span<abi::PrivateVariable> variables);

// Whether the goroutine is parked until a cycle's marking ends, as in runtime.GC.
bool awaitsMarking(const sched::G& g);

// With the world stopped, empties every cache, so that heapSize and the tallies are exact.
void flushCaches();
// With the world stopped, has the pacer set the goal anew.
void planNextCycle();

// Asks for a cycle that starts after now, and returns its number.
uint32_t requestCycle(bool byProgram);
// The first is whether a cycle has been requested and has yet to start. The second is also true if gcstress calls for
// one.
bool cycleRequested();
bool cycleDue();

// These are the two pauses, and must be called on the scheduler's stack. Each does nothing if another P got there
// first, and is put off if some P is slow to stop. endMarking also lets marking go on if it finds grey objects after
// all.
void startCycle(uint32_t number);
void endMarking();
// Whether the last attempt at a pause was put off. A busy P then tries again at its next chance, and an idle one may
// sleep.
bool pauseIsPutOff();

// Adds what this P has allocated to heapSize, and has the goroutine do collector's work in proportion: sweeping,
// marking or starting a cycle. That is what keeps a program from allocating faster than the collector can free.
// `coming` is the size of a large object that is about to be allocated. The goroutine may come back on another P.
void payForAllocation(size_t coming);

}  // namespace mgo::gc
