#include "runtime/gc/marker.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "runtime/gc/pointer_slots.h"
#include "runtime/os/lock.h"

namespace mgo::gc {
namespace {

constexpr uintptr_t kScanTagMask = heap::kWordSize - 1;
// An extent is scanned so many words at a time, so that markers can share it and slices stay short.
constexpr size_t kExtentStepWords = 512;

// A stack, so that the walk stays roughly depth first and few objects are grey at once.
struct alignas(64) GreyQueue {
  os::Lock<os::LockRank::kMarkQueue> lock;
  std::atomic<size_t> count;  // Changed under the lock.
  heap::Region<heap::Table::kGreyQueue, Grey> greys;
} queue;

// Returns false if the object is marked already. For a small object this is a plain load and store, so two markers may
// both get true. The object is then scanned and counted twice, which is rare and harmless. For a large object that
// would matter, so it takes an atomic exchange.
bool mark(heap::Span& span, size_t slot) {
  std::atomic<heap::SlotState>& state = span.state(slot);
  if (span.reciprocal == 0) [[unlikely]]
    return state.exchange(heap::SlotState::kMarked) == heap::SlotState::kWhite;
  if (state.load(std::memory_order_relaxed) != heap::SlotState::kWhite) return false;
  state.store(heap::SlotState::kMarked, std::memory_order_relaxed);
  return true;
}

}  // namespace

size_t sharedGreyCount() { return queue.count; }

// Moves the oldest `count` grey objects to the shared queue. Those are nearest the roots, and tend to lead to the most
// work.
void Marker::share(size_t count) {
  if (count == 0) return;
  {
    os::Guard guard(queue.lock);
    size_t queued = queue.count.load(std::memory_order_relaxed);
    queue.greys.reserve(queued + count);
    std::copy_n(greys_.data(), count, queue.greys.data() + queued);
    queue.count = queued + count;
  }
  greyCount_ -= count;
  std::copy_n(greys_.data() + count, greyCount_, greys_.data());
}

bool Marker::takeShared() {
  if (queue.count == 0) return false;
  os::Guard guard(queue.lock);
  size_t queued = queue.count.load(std::memory_order_relaxed);
  greyCount_ = std::min((queued + 1) / 2, 2 * kRoundObjects);
  std::copy_n(queue.greys.data() + queued - greyCount_, greyCount_, greys_.data());
  queue.count = queued - greyCount_;
  return greyCount_ != 0;
}

void Marker::push(Grey grey) {
  if (greyCount_ == kMaxGreys) share(kMaxGreys / 2);
  greys_[greyCount_++] = grey;
}

void Marker::markFound(size_t foundCount) {
  size_t whiteCount = 0;
  for (size_t i = 0; i < foundCount; i++) {
    heap::Span& span = heap::spanOfPage(heap::pageOf(found_[i]));
    size_t slot = span.slotOf(found_[i]);
    white_[whiteCount] = {&span, slot};
    whiteCount += span.state(slot).load(std::memory_order_acquire) == heap::SlotState::kWhite ? 1 : 0;
  }

  if (greyCount_ + whiteCount > kMaxGreys) share(kMaxGreys / 2);
  size_t greyCount = greyCount_;
  uint64_t bytes = 0;
  for (size_t i = 0; i < whiteCount; i++) {
    auto [span, slot] = white_[i];
    if (!mark(*span, slot)) continue;
    bytes += span->slotSize;
    uint64_t scanWord = __atomic_load_n(&span->scanWord, __ATOMIC_ACQUIRE);
    if (scanWord == 0) continue;
    uintptr_t address = span->addressOf(slot);
    __builtin_prefetch(reinterpret_cast<const void*>(address));
    greys_[greyCount++] = Grey::of(address, span->scan, scanWord);
  }
  greyCount_ = greyCount;
  markedBytes += bytes;
  work += foundCount;
}

void Marker::markShaded(ShadeBuffer& buffer) {
  size_t count = buffer.takeAll(found_);
  size_t foundCount = 0;
  for (size_t i = 0; i < count; i++) {
    found_[foundCount] = found_[i];
    foundCount += heap::inArena(found_[i]) ? 1 : 0;
  }
  markFound(foundCount);
}

[[gnu::always_inline]] inline size_t Marker::collect(uintptr_t address, uint64_t mask, size_t foundCount) {
  size_t arenaSize = arenaSize_;
  forEachMasked(address, mask, [&](uintptr_t word) {
    found_[foundCount] = word;
    foundCount += word - heap::kArenaBase < arenaSize ? 1 : 0;
  });
  return foundCount;
}

size_t Marker::scanArray(Grey grey, size_t foundCount) {
  uintptr_t address = grey.tagged & ~kScanTagMask;
  bool trailed = static_cast<heap::Scan>(grey.tagged & kScanTagMask) == heap::Scan::kTrailer;
  heap::Extent extent =
      trailed ? trailedExtent(address, grey.scanWord) : *reinterpret_cast<const heap::Extent*>(grey.scanWord);
  if (extent.layout == nullptr) return foundCount;

  auto base = reinterpret_cast<uintptr_t>(extent.address);
  size_t from = (address - base) / heap::kWordSize;
  size_t to = extent.size / heap::kWordSize;
  if (!trailed && to - from > kExtentStepWords) {
    to = from + kExtentStepWords;
    push(Grey::of(base + to * heap::kWordSize, heap::Scan::kExtent, grey.scanWord));
  }
  forEachMask(base, from, to, *extent.layout, [&](uintptr_t start, uint64_t mask) {
    if (foundCount > kRoundPointers) markFound(std::exchange(foundCount, 0));
    foundCount = collect(start, mask, foundCount);
  });
  work += (to - from) / 4;
  return foundCount;
}

void Marker::scanRound() {
  arenaSize_ = heap::arenaSize.load(std::memory_order_acquire);
  size_t foundCount = 0;
  size_t scanned = 0;
  while (greyCount_ != 0 && scanned < kRoundObjects && foundCount <= kRoundPointers) {
    Grey grey = greys_[--greyCount_];
    scanned++;
    static_assert(static_cast<uintptr_t>(heap::Scan::kMask) == 0);
    if ((grey.tagged & kScanTagMask) == 0) {
      foundCount = collect(grey.tagged, grey.scanWord, foundCount);
      continue;
    }
    foundCount = scanArray(grey, foundCount);
    // The rest of the extent is now on top of the stack. Ending the round puts the objects that were just found above
    // it, so that they are scanned first. Otherwise a huge array would make all that it points to grey at once.
    if (static_cast<heap::Scan>(grey.tagged & kScanTagMask) == heap::Scan::kExtent) break;
  }
  work += scanned;
  markFound(foundCount);
}

bool Marker::scan(uint64_t budget) {
  for (uint64_t end = work + budget; work < end;) {
    if (greyCount_ == 0 && !takeShared()) return false;
    scanRound();
    if (greyCount_ >= kRoundObjects && queue.count.load(std::memory_order_relaxed) == 0) share(greyCount_ / 2);
  }
  return true;
}

}  // namespace mgo::gc
