#include "runtime/heap/cache.h"

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

#include "runtime/abi/entry_points.h"
#include "runtime/os/lock.h"

namespace mgo::heap {

struct Pool {
  os::Lock<os::LockRank::kCentral> lock;
  // Guarded by the lock. The list counts only if `epoch` is the current sweepEpoch, since after another mark phase its
  // spans need sweeping again. So the end of marking empties every pool without visiting any.
  Span* spans = nullptr;
  uint32_t epoch = 0;
};

namespace {

// The most that a run holds. It is zeroed just before it is used, and at this size is still in the first-level cache
// then.
constexpr size_t kRunBytes = 4096;

Pool* pools;  // One for each kind.

size_t kindCount() { return kShapeKinds + shapeCount(); }

// `count` is from 1 to 64.
uint64_t lowBits(size_t count) { return ~uint64_t{0} >> (64 - count); }

SlotKind describeKind(size_t kind) {
  Pool* pool = &pools[kind];
  if (kind >= kShapeKinds) {
    const abi::Shape& shape = __start_mgo_shapes[kind - kShapeKinds];
    size_t sizeClass = classOf(shape.size);
    if (shape.pointerMask == 0 && kClassSizes[sizeClass] == shape.size) pool = &pools[kPlainKinds + sizeClass];
    return {shape.size, Scan::kMask, shape.pointerMask, pool};
  }
  if (kind >= kTrailedKinds) {
    size_t size = trailedSlotSize(kind - kTrailedKinds);
    return {size, Scan::kTrailer, size, pool};
  }
  size_t size = kClassSizes[kind % kClassCount];
  return {size, Scan::kMask, kind >= kPointerKinds ? lowBits(size / kWordSize) : 0, pool};
}

Span* takeFromPool(Pool& pool) {
  if (__atomic_load_n(&pool.spans, __ATOMIC_RELAXED) == nullptr) return nullptr;
  os::Guard guard(pool.lock);
  Span* span = pool.epoch == sweepEpoch ? pool.spans : nullptr;
  __atomic_store_n(&pool.spans, span != nullptr ? span->next : nullptr, __ATOMIC_RELAXED);
  return span;
}

bool hasGroup(const Span& span, size_t group) { return group * kGroupSlots < span.slotCount; }

uint64_t freeSlots(Span& span, size_t group) {
  return span.slotsIn(group, SlotState::kFree) & lowBits(std::min(span.slotCount - group * kGroupSlots, kGroupSlots));
}

void setStates(Span& span, size_t first, size_t count, SlotState state) {
  std::atomic_thread_fence(std::memory_order_release);  // H1
  __builtin_memset(static_cast<void*>(&span.state(first)), static_cast<int>(state), count);
}

SlotState newState() { return mgo_marking ? SlotState::kMarked : SlotState::kWhite; }

}  // namespace

void initializePools() {
  pools = static_cast<Pool*>(allocateForever(kindCount() * sizeof(Pool), alignof(Pool)));
  for (size_t kind = 0; kind < kindCount(); kind++) new (&pools[kind]) Pool;
}

void addToPool(Span& span) {
  Pool& pool = *span.pool;
  os::Guard guard(pool.lock);
  if (os::kChecked)
    os::check(span.sweptEpoch == sweepEpoch && (pool.epoch != sweepEpoch || pool.spans != &span),
              "H3: a span is unswept, or in its pool already");
  span.next = pool.epoch == sweepEpoch ? pool.spans : nullptr;
  pool.epoch = sweepEpoch;
  __atomic_store_n(&pool.spans, &span, __ATOMIC_RELAXED);
}

Cache::Cache() : cursors_(static_cast<Cursor*>(allocateForever(kindCount() * sizeof(Cursor), 64))) {}

// Moves on to the next group of slots, which may have no free one. A used-up span is simply dropped:
// the sweeper finds spans through the page map.
bool Cache::advance(Cursor& cursor, size_t kind, PageSource source) {
  if (cursor.span != nullptr && hasGroup(*cursor.span, cursor.group + 1)) {
    cursor.group++;
  } else {
    SlotKind slots = describeKind(kind);
    bool busy = cursor.span != nullptr;
    Span* span = takeFromPool(*slots.pool);
    if (span == nullptr) span = newSpan(spanPages(slots.size, /*roomy=*/busy), slots, source);
    if (span == nullptr) return false;
    if (!busy) cursor.nextActive = std::exchange(active_, &cursor);
    cursor.span = span;
    cursor.group = 0;
  }
  cursor.free = freeSlots(*cursor.span, cursor.group);
  return true;
}

bool Cache::refill(size_t kind, PageSource source, bool filled) {
  Cursor& cursor = cursors_[kind];
  while (cursor.free == 0) {
    if (!advance(cursor, kind, source)) return false;
  }
  Span& span = *cursor.span;
  size_t first = std::countr_zero(cursor.free);
  size_t most = std::max<size_t>(kRunBytes * span.reciprocal >> 32, 1);
  size_t count = std::min<size_t>(std::countr_one(cursor.free >> first), most);
  // A sampled slot is a run by itself, so the inline allocation that comes to it calls the runtime.
  size_t unsampled = cursor.sampleDue ? 0 : sampler.skip(count, span.slotSize);
  sampled_ = unsampled == 0;
  cursor.sampleDue = !sampled_ && unsampled < count;
  count = sampled_ ? 1 : unsampled;
  cursor.free &= ~(lowBits(count) << first);
  first += cursor.group * kGroupSlots;

  uintptr_t start = span.addressOf(first);
  uintptr_t end = start + count * span.slotSize;
  uintptr_t zeroFrom = filled ? start + span.slotSize : start;
  if (zeroFrom < end && zeroFrom < span.start + span.dirtyPages * kPageSize) {
    __builtin_memset(reinterpret_cast<void*>(zeroFrom), 0, end - zeroFrom);
  }
  if (os::kChecked) {
    auto isZero = [](uint64_t word) { return word == 0; };
    os::check(std::all_of(reinterpret_cast<uint64_t*>(zeroFrom), reinterpret_cast<uint64_t*>(end), isZero),
              "H1: a new slot is not zero");
    for (size_t slot = first; slot < first + count; slot++)
      os::check(span.state(slot) == SlotState::kFree, "H2: a free slot has been taken");
  }
  setStates(span, first, count, newState());
  allocated_.add(span, static_cast<int64_t>(count));
  run(kind) = {start, end};
  return true;
}

Span* Cache::allocateLarge(size_t size, PageSource source, bool dense) {
  if (size > kArenaCapacity) outOfMemory(size);
  size = roundUp(size, kPageSize);
  Span* span = newSpan(size / kPageSize, {size, Scan::kExtent, 0, nullptr, dense}, source);
  if (span == nullptr) return nullptr;
  setStates(*span, 0, 1, newState());
  allocated_.add(*span, 1);
  sampled_ = sampler.skip(1, size) == 0;
  return span;
}

void Cache::flush() {
  while (Cursor* cursor = active_) {
    active_ = cursor->nextActive;
    Span& span = *cursor->span;
    abi::FreeRun unused = std::exchange(run(cursor - cursors_), {});
    if (unused.next < unused.limit) {
      size_t first = span.slotOf(unused.next);
      size_t count = span.slotOf(unused.limit - 1) + 1 - first;
      setStates(span, first, count, SlotState::kFree);
      allocated_.add(span, -static_cast<int64_t>(count));
    }
    if (unused.next < unused.limit || cursor->free != 0 || hasGroup(span, cursor->group + 1)) addToPool(span);
    *cursor = {};
  }
}

}  // namespace mgo::heap
