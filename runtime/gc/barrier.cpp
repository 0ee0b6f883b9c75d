// Shading, and the write barriers that keep invariant G2. The world cannot stop inside the runtime,
// so mgo_marking holds still from each test of it to the store.
#include "runtime/gc/collector.h"
#include "runtime/gc/pointer_slots.h"
#include "runtime/gc/reachability.h"

namespace mgo::gc {
namespace {

// A program can make objects grey without allocating, and so without assisting. If the markers get too little time, it
// could put the whole heap in their queue. So once that is long, a P scans what it has made grey. An object that takes
// more work than is allowed here is many times the size of its place in the queue.
constexpr size_t kLongQueue = 32 << 10;
constexpr uint64_t kWorkPerGrey = 16;

void emptyShadeBuffer(Local& here) {
  here.marker.markShaded(here.shaded);
  if (sharedGreyCount() > kLongQueue) here.marker.scan(here.marker.greyCount() * kWorkPerGrey);
  here.marker.publish();
}

[[gnu::always_inline]] inline void shadeWord(Local& here, uintptr_t word) {
  if (here.tracing != nullptr) return here.tracing->addRoot(word);
  if (!heap::inArena(word)) return;
  while (!here.shaded.add(word)) emptyShadeBuffer(here);
}

}  // namespace

void shade(const void* pointer) { shadeWord(local(), reinterpret_cast<uintptr_t>(pointer)); }

void shadeRange(const void* start, size_t size) {
  Local& here = local();
  if (here.tracing == nullptr) here.rootBytes += size;
  uintptr_t end = reinterpret_cast<uintptr_t>(start) + size;
  for (uintptr_t at = heap::roundUp(end - size, heap::kWordSize); at + heap::kWordSize <= end; at += heap::kWordSize) {
    shadeWord(here, loadWord(at, 0));
  }
}

void shadeValues(const void* start, size_t size, const abi::Layout* layout) {
  if (layout == nullptr) return;
  Local& here = local();
  forEachPointer(start, size, *layout, [&](uintptr_t word) { shadeWord(here, word); });
}

namespace {

// Another thread may change the slot between this and the store. Whatever it stores is shaded then.
void shadeForStore(void** slot, void* value) {
  if (!mgo_marking) return;
  shadeWord(local(), loadWord(reinterpret_cast<uintptr_t>(slot), 0));
  shadeWord(local(), reinterpret_cast<uintptr_t>(value));
}

// The target's mgo_write_barrier adds to the ring itself.
static_assert(offsetof(ShadeBuffer, head) == MGO_SHADE_HEAD && offsetof(ShadeBuffer, tail) == MGO_SHADE_TAIL);
static_assert(offsetof(ShadeBuffer, words) == MGO_SHADE_WORDS && ShadeBuffer::kCapacity == MGO_SHADE_CAPACITY);

}  // namespace

extern "C" {

// mgo_write_barrier calls this when the ring is full. Its own callers expect no register to change.
[[clang::preserve_all]] void mgo_empty_shade_buffer() { emptyShadeBuffer(local()); }

// This shades both what it overwrites and what it copies, so it also serves for a copy from one goroutine to another.
// Like mgo_clear it needs a P, but never blocks, and may be called with locks held.
void mgo_move(void* to, const void* from, uint64_t size, const abi::Layout* layout) {
  if (mgo_marking) [[unlikely]] {
    shadeValues(to, size, layout);
    shadeValues(from, size, layout);
  }
  __builtin_memmove(to, from, size);
}

void mgo_clear(void* to, uint64_t size, const abi::Layout* layout) {
  if (mgo_marking) [[unlikely]]
    shadeValues(to, size, layout);
  __builtin_memset(to, 0, size);
}

void* mgo_swap_pointer(void** slot, void* value) {
  shadeForStore(slot, value);
  return __atomic_exchange_n(slot, value, __ATOMIC_SEQ_CST);
}

bool mgo_compare_and_swap_pointer(void** slot, void* expected, void* value) {
  shadeForStore(slot, value);
  return __atomic_compare_exchange_n(slot, &expected, value, /*weak=*/false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

}  // extern "C"
}  // namespace mgo::gc
