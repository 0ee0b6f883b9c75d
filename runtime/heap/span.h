// The heap: spans of equal slots, cut from one arena.
//
//   FreeRun   zeroed slots that one P bumps through, inline and with no lock        cache.h
//   Cache     a P's current span for each kind of slot                              cache.h
//   Pool      the swept spans of one kind that have free slots                      cache.h
//   pages     free runs of 8 KB pages, and the map from a page to its span          page_heap.h
//
// Objects have no headers. Instead each abi::Shape has spans of its own, so the span says where an
// object's pointers are, and its address says which span it is in. Objects without pointers share
// spans by size class, and are never scanned. Only a small object with pointers whose size is
// decided at run time carries its type with it; see size_class.h.
//
// Invariants
//   H1. An allocated slot holds a well-formed value: it is zeroed, if it can hold pointers, before
//       its `allocated` bit is set. The collector follows a pointer only into an allocated slot, so it
//       may be given any word at all.
//   H2. `marked` is a subset of `allocated`, except for a moment while a run is handed out.
//   H3. A span is in at most one of: a Cache, a Pool. Only swept spans are in either.
//   H4. Spans are freed only by the sweeper, so none goes away while the collector marks.
//
// Locks:   Pool::lock, and the page heap's. Neither is held while taking the other.
// Context: on a P. Nothing in this folder blocks for long, yields or collects.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runtime/abi/values.h"
#include "runtime/heap/region.h"
#include "runtime/heap/size_class.h"

namespace mgo::heap {

// How the collector finds the pointers of the objects in a span. The word that goes with it is:
enum class Scan : uint8_t {
  kMask,     // one bit for each word that is a pointer, so zero if none is
  kTrailer,  // the slot's size; the slot's last word points to a Layout
  kExtent,   // the address of an Extent
};

// An array of values with one layout: a large object, or a package-level variable.
using Extent = abi::GlobalRoot;

struct Attachment;
struct Pool;

// The state of 64 slots. The two words are read together, so they share a cache line.
struct SlotBits {
  std::atomic<uint64_t> allocated;  // Written by the Cache that holds the span, or by its sweeper.
  std::atomic<uint64_t> marked;     // Set atomically by anyone while marking; cleared by the sweeper.

  uint64_t white() const { return allocated.load(std::memory_order_acquire) & ~marked.load(std::memory_order_relaxed); }
};

struct alignas(64) Span {
  // What marking reads comes first. It is fixed before the page map leads here, except as noted.
  uintptr_t start;
  size_t slotSize;
  uint64_t scanWord;    // In a large span, set once the object has been zeroed.
  uint32_t reciprocal;  // 2^32 / slotSize, rounded up. Zero in a large span, which has one slot.
  Scan scan;
  uint8_t sizeClass;  // For statistics. Zero in a large span.
  uint16_t slotCount;
  SlotBits bits[kMaxSlots / 64];

  uint32_t pages;
  uint32_t dirtyPages;                   // Free slots beyond so many pages are known to be zero.
  std::atomic<uint32_t> sweptEpoch;      // See sweepEpoch.
  Pool* pool;                            // Null in a large span.
  Span* next;                            // In a Pool, or among the unused records.
  std::atomic<Attachment*> attachments;  // Changed under a lock; see gc/attachment.h.
  Extent extent;                         // Of a large object.

  size_t slotOf(uintptr_t address) const { return (address - start) * reciprocal >> 32; }
  uintptr_t addressOf(size_t slot) const { return start + slot * slotSize; }
  size_t bitWords() const { return (slotCount + 63) / 64; }
  bool isAllocated(size_t slot) const { return (bits[slot / 64].allocated >> slot % 64 & 1) != 0; }
  bool isMarked(size_t slot) const { return (bits[slot / 64].marked >> slot % 64 & 1) != 0; }
};

// Goes up as each mark phase ends, with the world stopped. A span whose sweptEpoch differs is unswept.
extern uint32_t sweepEpoch;

// The bytes of the arena that the page map covers. Stored with release order after the map has grown.
extern std::atomic<size_t> arenaSize;

// Gives each page the index of its span. A free page has index zero, a span with no allocated slot,
// so a look-up needs no branch. Stored with release order once the span is ready.
using PageMap = Region<Table::kPageMap, std::atomic<uint32_t>>;
using SpanTable = Region<Table::kSpans, Span>;

inline bool inArena(uintptr_t address) { return address - kArenaBase < arenaSize.load(std::memory_order_acquire); }
inline size_t pageOf(uintptr_t address) { return (address - kArenaBase) / kPageSize; }
inline uintptr_t addressOfPage(size_t page) { return kArenaBase + page * kPageSize; }
inline Span& spanOfPage(size_t page) {
  return SpanTable::data()[PageMap::data()[page].load(std::memory_order_acquire)];
}

// An allocated slot, or none.
struct Object {
  Span* span = nullptr;
  size_t slot = 0;

  explicit operator bool() const { return span != nullptr; }
  uintptr_t address() const { return span->addressOf(slot); }
};

inline Object objectAt(uintptr_t address) {
  if (!inArena(address)) return {};
  Span& span = spanOfPage(pageOf(address));
  size_t slot = span.slotOf(address);
  return span.isAllocated(slot) ? Object{&span, slot} : Object{};
}

// Calls visit for each span that starts in the pages [first, end), other than some that are being made.
template <typename Visit>
void forEachSpan(size_t first, size_t end, Visit visit) {
  for (size_t page = first; page < end; page++) {
    Span& span = spanOfPage(page);
    if (__atomic_load_n(&span.start, __ATOMIC_ACQUIRE) == addressOfPage(page)) visit(span);
  }
}

}  // namespace mgo::heap
