// The allocator's entry points. The heap hands out memory; this is where the program pays for it.
//
// Context: an allocation may suspend its goroutine and resume it on another P, so no lock may be held across one.
#include <algorithm>
#include <utility>

#include "runtime/gc/collector.h"
#include "runtime/gc/heap_profile.h"
#include "runtime/gc/roots.h"
#include "runtime/gc/scavenger.h"
#include "runtime/gc/sweep.h"
#include "runtime/sched/race_hooks.h"

alignas(16) char mgo_zero_sized[16];

namespace mgo::gc {
namespace {

using heap::PageSource;

// A P reports to the pacer after allocating so much. Less would have Ps fight over heapSize.
constexpr size_t kReportBytes = 32 << 10;

bool owesReport(const Local& here) { return here.cache.allocated().bytes - here.reportedBytes >= kReportBytes; }

// Calls attempt(source) until it succeeds. It sweeps in between, so that garbage is reused before the process takes
// more memory. The sweeping is bounded, or one allocation might sweep all of a huge heap that has no room anyway.
template <typename Attempt>
void sweepUntil(size_t size, Attempt attempt) {
  for (size_t batches = 32 + size / heap::kMaxSmallSize; batches > 0 && sweepPending(); batches--) {
    if (attempt(PageSource::kDirtyOnly)) return;
    sweepBatch(local());
  }
  attempt(PageSource::kAny);
}

// Takes a slot, and puts `trailer`, if there is one, in its last word.
void* bump(abi::FreeRun& run, size_t slotSize, const abi::Layout* trailer) {
  uintptr_t slot = std::exchange(run.next, run.next + slotSize);
  if (os::kChecked && mgo_marking) os::check(heap::objectAt(slot).isMarked(), "G3: a new object is white");
  if (trailer != nullptr)
    __atomic_store_n(reinterpret_cast<const abi::Layout**>(slot + slotSize) - 1, trailer, __ATOMIC_RELAXED);
  return reinterpret_cast<void*>(slot);
}

// `coming` is the size of a large object.
[[gnu::always_inline]] inline void payBeforeAllocating(size_t coming) {
  HoldsNoPointers yet;
  // A goroutine that allocates sees a request to stop here, far sooner than a signal could arrive.
  sched::honourPreemption();
  if (coming != 0 || owesReport(local())) payForAllocation(coming);
  if (wantedSamplingRate() != samplingRate && sched::currentM().pins == 0) changeSamplingRate();
}

// Every call from an entry point down to here must be a tail call. A C++ frame in between would be scanned
// conservatively, and with it the dead pointers that the Go caller has left in callee-saved registers.
[[gnu::noinline]] void* refillAndTake(size_t kind, size_t slotSize, bool filled, const abi::Layout* trailer) {
  payBeforeAllocating(0);
  heap::Cache& cache = local().cache;  // Perhaps another P's by now, whose run is not empty.
  abi::FreeRun& run = cache.run(kind);
  if (run.next >= run.limit) {
    sweepUntil(0, [&](PageSource source) { return cache.refill(kind, source, filled); });
    MGO_RACE(race::forget(run.next, run.limit - run.next));
  }
  if (cache.takeSampled()) countAllocation(reinterpret_cast<void*>(run.next), slotSize);
  return bump(run, slotSize, trailer);
}

[[gnu::always_inline]] inline void* takeSlot(size_t kind, size_t slotSize, bool filled,
                                             const abi::Layout* trailer = nullptr) {
  abi::FreeRun& run = local().cache.run(kind);
  return run.next < run.limit ? bump(run, slotSize, trailer) : refillAndTake(kind, slotSize, filled, trailer);
}

// Clearing a gigabyte must not hold up a pause. This frame's copy of `start` keeps the object alive.
void zeroInSteps(char* start, size_t size) {
  constexpr size_t kStep = 128 << 10;
  for (size_t done = 0; done < size; done += kStep) {
    if (done != 0) sched::honourPreemption();
    __builtin_memset(start + done, 0, std::min(size - done, kStep));
  }
  asm volatile("" ::"r"(start));
}

[[gnu::noinline]] void* allocateLarge(size_t size, const abi::Layout* layout, bool filled, bool dense = false) {
  if (size > heap::kArenaCapacity) heap::outOfMemory(size);
  payBeforeAllocating(size);
  heap::Span* span = nullptr;
  sweepUntil(size,
             [&](PageSource source) { return (span = local().cache.allocateLarge(size, source, dense)) != nullptr; });
  if (local().cache.takeSampled()) countAllocation(reinterpret_cast<void*>(span->start), span->slotSize);
  MGO_RACE(race::forget(span->start, span->slotSize));
  if (span->dirtyPages < span->pages) offsetGrowth((span->pages - span->dirtyPages) * heap::kPageSize);

  auto* start = reinterpret_cast<char*>(span->start);
  if (!filled) zeroInSteps(start, span->dirtyPages * heap::kPageSize);
  if (layout != nullptr) {
    // Only now does the object count as having pointers. A marker that came by earlier skipped it, which was right,
    // since it holds none yet.
    span->extent = {start, size, layout};
    __atomic_store_n(&span->scanWord, reinterpret_cast<uintptr_t>(&span->extent), __ATOMIC_RELEASE);
  }
  return start;
}

[[gnu::always_inline]] inline void* allocatePlain(size_t size, bool filled) {
  if (size - 1 >= heap::kMaxSmallSize) [[unlikely]]
    return size == 0 ? mgo_zero_sized : allocateLarge(size, nullptr, filled);
  size_t sizeClass = heap::classOf(size);
  return takeSlot(heap::kPlainKinds + sizeClass, heap::kClassSizes[sizeClass], filled);
}

[[gnu::noinline]] void* allocateScanned(size_t size, const abi::Layout* layout) {
  if (size - 1 >= heap::kMaxTrailedSize) [[unlikely]]
    return size == 0 ? mgo_zero_sized : allocateLarge(size, layout, false);
  if (layout->size == heap::kWordSize && size <= abi::kMaxShapeSize) {
    size_t sizeClass = heap::classOf(size);
    return takeSlot(heap::kPointerKinds + sizeClass, heap::kClassSizes[sizeClass], false);
  }
  size_t sizeClass = heap::trailedClassOf(size);
  return takeSlot(heap::kTrailedKinds + sizeClass, heap::trailedSlotSize(sizeClass), false, layout);
}

}  // namespace

extern "C" {

void* mgo_alloc(uint64_t size, const abi::Layout* layout) {
  return layout == nullptr ? allocatePlain(size, /*filled=*/false) : allocateScanned(size, layout);
}

void* mgo_alloc_bytes(uint64_t size) { return allocatePlain(size, /*filled=*/true); }

void* mgo_alloc_dense(uint64_t size, const abi::Layout* layout) {
  if (size <= heap::kMaxSmallSize) return mgo_alloc(size, layout);
  return allocateLarge(size, layout, /*filled=*/false, /*dense=*/true);
}

void* mgo_alloc_shape(const abi::Shape* shape) {
  return refillAndTake(heap::kShapeKinds + (shape - __start_mgo_shapes), shape->size, false, nullptr);
}

void* mgo_alloc_forever(uint64_t size) { return heap::allocateForever(size, heap::kWordSize); }

uint64_t mgo_round_up_size(uint64_t size, bool pointers) { return heap::usableSize(size, pointers); }

}  // extern "C"
}  // namespace mgo::gc
