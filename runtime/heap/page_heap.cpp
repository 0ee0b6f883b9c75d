#include "runtime/heap/page_heap.h"

#include <algorithm>
#include <utility>

#include "runtime/abi/entry_points.h"
#include "runtime/heap/page_set.h"
#include "runtime/os/lock.h"
#include "runtime/os/system.h"

namespace mgo::heap {

uint32_t sweepEpoch;
std::atomic<size_t> arenaSize;

namespace {

using os::kHugePageSize;
constexpr size_t kHugePagePages = kHugePageSize / kPageSize;

// The lock guards everything below it, and all stores to the page map.
os::Lock<os::LockRank::kPageHeap> lock;
PageSet pageSet;
Region<Table::kPageSet, PageSet::Word> pageSetWords;
PageMap pageMap;
SpanTable spanTable;
size_t spanTableUsed = sizeof(Span) + kGroupSlots;  // The first record stands for free pages.
Span* unusedSpans[kMaxSlots / kGroupSlots + 1];     // By their number of groups.
size_t recordBytesInUse;
size_t pagesBeingReleased;

// Huge pages save most page faults and TLB misses, but take up memory whether or not it is touched. Objects of
// middling size are often buffers of which only the start is ever used. A vast one may be a sparse table, which would
// not fit in memory at all.
bool deservesHugePages(const SlotKind& kind) {
  constexpr size_t kVast = 256 << 20;
  return kind.dense || kind.size <= kMaxSmallSize / 2 || (kind.size >= 2 * kHugePageSize && kind.size < kVast);
}

void growArena(size_t pages, const SlotKind& kind) {
  size_t oldSize = arenaSize.load(std::memory_order_relaxed);
  size_t newSize = roundUp(pages * kPageSize, kHugePageSize);
  if (newSize > kArenaCapacity || !os::mapAt(kArenaBase + oldSize, newSize - oldSize)) outOfMemory(kind.size);
  // The first 2 MB do without, because the time that the kernel takes to zero a huge page would double a small
  // program's.
  size_t hugeFrom = deservesHugePages(kind) ? std::max(oldSize, kHugePageSize) : newSize;
  // Both must be said, since systems differ in their default.
  if (hugeFrom > oldSize) os::avoidHugePages(reinterpret_cast<void*>(kArenaBase + oldSize), hugeFrom - oldSize);
  if (newSize > hugeFrom) os::adviseHugePages(reinterpret_cast<void*>(kArenaBase + hugeFrom), newSize - hugeFrom);

  pages = newSize / kPageSize;
  pageMap.reserve(pages);
  spanTable.reserve(spanTableUsed);
  pageSetWords.reserve(pages / PageSet::kWordPages);
  pageSet.grow(pageSetWords.data(), pages);
  arenaSize.store(newSize, std::memory_order_release);
}

// All the record's slots are free.
Span& takeRecord(size_t groups) {
  recordBytesInUse += sizeof(Span) + groups * kGroupSlots;
  if (Span* span = unusedSpans[groups]) {
    unusedSpans[groups] = span->next;
    return *span;
  }
  auto* span = reinterpret_cast<Span*>(SpanTable::data() + spanTableUsed);
  spanTableUsed += sizeof(Span) + groups * kGroupSlots;
  spanTable.reserve(spanTableUsed);
  span->groups = groups;
  return *span;
}

void mapPages(PageRange range, uint32_t entry) {
  for (size_t page = range.first; page < range.end(); page++) {
    PageMap::data()[page].store(entry, std::memory_order_release);
  }
}

void describe(Span& span, PageRange range, const SlotKind& kind) {
  bool large = kind.pool == nullptr;
  span.sweptEpoch.store(sweepEpoch, std::memory_order_relaxed);
  __atomic_store_n(&span.start, addressOfPage(range.first), __ATOMIC_RELEASE);
  span.slotSize = kind.size;
  span.scanWord = kind.scanWord;
  span.reciprocal = large ? 0 : reciprocalOf(kind.size);
  span.scan = kind.scan;
  span.sizeClass = large ? 0 : classOf(kind.size);
  span.slotCount = large ? 1 : uint32_t(range.count * kPageSize) / uint32_t(kind.size);
  span.pages = range.count;
  span.pool = kind.pool;
}

// Takes dirty free pages, within one huge page, so that the lock need not be held while they are released.
PageRange takeForRelease(size_t keep) {
  os::Guard guard(lock);
  if (pageSet.dirtyPages() - pagesBeingReleased <= keep / kPageSize) return {};
  PageRange run = pageSet.findDirty(kHugePagePages);
  if (run.count == 0) return {};
  size_t first = std::max(run.first, (run.end() - 1) / kHugePagePages * kHugePagePages);
  PageRange range{first, run.end() - first};
  pageSet.take(range);
  pagesBeingReleased += range.count;
  return range;
}

}  // namespace

Span* newSpan(size_t pages, const SlotKind& kind, PageSource source) {
  os::Guard guard(lock);
  PageRange range{pageSet.find(pages), pages};
  if (range.end() > pageSet.pages()) {
    if (source == PageSource::kDirtyOnly) return nullptr;
    growArena(range.end(), kind);
  }
  size_t dirtyPages = pageSet.dirtyPrefix(range);
  if (source == PageSource::kDirtyOnly && dirtyPages < pages) return nullptr;
  pageSet.take(range);

  // The slots may not fill the span. A conservative root can point into the gap at its end, so that needs a state too.
  size_t lastSlot = kind.pool == nullptr ? 0 : uint32_t(pages * kPageSize - 1) / uint32_t(kind.size);
  Span& span = takeRecord(lastSlot / kGroupSlots + 1);
  describe(span, range, kind);
  span.dirtyPages = dirtyPages;
  mapPages(range, (reinterpret_cast<char*>(&span) - SpanTable::data()) / alignof(Span));
  return &span;
}

void freeSpans(std::span<Span* const> spans) {
  if (spans.empty()) return;
  os::check(!mgo_marking, "H4: a span is freed while marking");
  os::Guard guard(lock);
  PageRange run;  // The sweeper goes by address, so its spans tend to adjoin.
  for (Span* span : spans) {
    PageRange range{pageOf(span->start), span->pages};
    mapPages(range, 0);
    recordBytesInUse -= sizeof(Span) + span->groups * kGroupSlots;
    span->next = std::exchange(unusedSpans[span->groups], span);
    if (run.count != 0 && run.end() != range.first) pageSet.give(std::exchange(run, {}), /*dirty=*/true);
    run = {run.count != 0 ? run.first : range.first, run.count + range.count};
  }
  pageSet.give(run, /*dirty=*/true);
}

size_t releasePages(size_t keep, size_t limit) {
  size_t released = 0;
  while (released < limit) {
    PageRange range = takeForRelease(keep);
    if (range.count == 0) break;
    uintptr_t start = addressOfPage(range.first);
    if (range.count < kHugePagePages) os::splitHugePageAt(start);
    os::discard(reinterpret_cast<void*>(start), range.count * kPageSize);
    released += range.count * kPageSize;
    os::Guard guard(lock);
    pageSet.give(range, /*dirty=*/false);
    pagesBeingReleased -= range.count;
  }
  return released;
}

PageUsage pageUsage() {
  os::Guard guard(lock);
  return {.mapped = pageSet.pages() * kPageSize,
          .inSpans = (pageSet.pages() - pageSet.freePages() - pagesBeingReleased) * kPageSize,
          .resident = pageSet.dirtyPages() * kPageSize,
          .records = spanTableUsed,
          .recordsInUse = recordBytesInUse};
}

}  // namespace mgo::heap
