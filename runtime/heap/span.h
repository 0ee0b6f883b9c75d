// The heap: a segregated-fit allocator whose objects never move.
//
// The heap is one range of addresses, the *arena*, made of 8 KB pages. A *span* is a few adjacent pages, cut into
// *slots* of one size, each of which holds an object. An allocation tries these levels in turn:
//
//   FreeRun   zeroed slots that one P bumps through, inline and with no lock        cache.h
//   Cache     a P's current span for each kind of slot                              cache.h
//   Pool      the swept spans of one kind that have free slots                      cache.h
//   pages     free runs of 8 KB pages, and the map from a page to its span          page_heap.h
//
// Objects have no headers to tell the collector where their pointers are. Instead each abi::Shape, which is a size and
// a pointer mask, has spans of its own. The page map leads from an object's address to its span, and the span has the
// mask. Objects without pointers share spans by size class, and are never scanned. Only a small object with pointers
// whose size is decided at run time, such as the array of a slice, carries its type with it; see size_class.h.
//
// Invariants
//   H1. A slot that is not free holds a well-formed value: if it can hold pointers, it is zeroed before
//       its state changes. The collector never follows a pointer into a free slot, so it may be given
//       any word at all.
//   H2. Only the Cache that holds a span changes a free slot's state. While marking, anyone may change
//       white to marked. Every other change is the sweeper's, or happens with the world stopped.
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
#include "runtime/os/target.h"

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

// Each slot's state takes a whole byte. With mark bits, markers would need an atomic read-modify-write, which costs as
// much as all the rest of marking an object. The order of the values lets the sweeper just subtract one from every
// state that is not zero.
enum class SlotState : uint8_t { kFree, kWhite, kMarked };

// States are examined so many at a time.
constexpr size_t kGroupSlots = cpu::kByteGroup;

// The slots' states follow the record, in whole groups. Those beyond slotCount are always free.
struct alignas(32) Span {
  uint32_t pages;
  uint32_t dirtyPages;               // Free slots beyond so many pages are known to be zero.
  std::atomic<uint32_t> sweptEpoch;  // See sweepEpoch.
  uint32_t groups;
  Pool* pool;                            // Null in a large span.
  Span* next;                            // In a Pool, or among the unused records.
  std::atomic<Attachment*> attachments;  // Changed under a lock; see gc/attachment.h.
  Extent extent;                         // Of a large object.

  // The fields that marking reads come last, next to the states. Except for `scanWord`, they are set before the page
  // map leads to this span, and do not change.
  alignas(32) uintptr_t start;
  size_t slotSize;
  uint64_t scanWord;    // In a large span, set once the object has been zeroed.
  uint32_t reciprocal;  // 2^32 / slotSize, rounded up. Zero in a large span, which has one slot.
  Scan scan;
  uint8_t sizeClass;  // For statistics. Zero in a large span.
  uint16_t slotCount;

  size_t slotOf(uintptr_t address) const { return (address - start) * reciprocal >> 32; }
  uintptr_t addressOf(size_t slot) const { return start + slot * slotSize; }
  std::atomic<SlotState>& state(size_t slot) { return reinterpret_cast<std::atomic<SlotState>*>(this + 1)[slot]; }

  // One bit for each slot of the group that is in this state.
  uint64_t slotsIn(size_t group, SlotState wanted) {
    return cpu::matchBytes(&state(group * kGroupSlots), static_cast<uint8_t>(wanted));
  }
};

// Goes up as each mark phase ends, with the world stopped. A span whose sweptEpoch differs is unswept.
extern uint32_t sweepEpoch;

// The bytes of the arena that the page map covers. Stored with release order after the map has grown.
extern std::atomic<size_t> arenaSize;

// Gives each page its span, as an offset into the span table in units of alignof(Span). A free page has offset zero,
// where there is a dummy span whose one slot is free, so a look-up needs no test for null. Entries are stored with
// release order.
using PageMap = Region<Table::kPageMap, std::atomic<uint32_t>>;
using SpanTable = Region<Table::kSpans, char>;

inline bool inArena(uintptr_t address) { return address - kArenaBase < arenaSize.load(std::memory_order_acquire); }
inline size_t pageOf(uintptr_t address) { return (address - kArenaBase) / kPageSize; }
inline uintptr_t addressOfPage(size_t page) { return kArenaBase + page * kPageSize; }
inline Span& spanOfPage(size_t page) {
  size_t offset = PageMap::data()[page].load(std::memory_order_acquire) * alignof(Span);
  return *reinterpret_cast<Span*>(SpanTable::data() + offset);
}

// An allocated slot, or none.
struct Object {
  Span* span = nullptr;
  size_t slot = 0;

  explicit operator bool() const { return span != nullptr; }
  uintptr_t address() const { return span->addressOf(slot); }
  bool isMarked() const { return span->state(slot) == SlotState::kMarked; }
};

inline Object objectAt(uintptr_t address) {
  if (!inArena(address)) return {};
  Span& span = spanOfPage(pageOf(address));
  size_t slot = span.slotOf(address);
  return span.state(slot) != SlotState::kFree ? Object{&span, slot} : Object{};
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
