#include "runtime/gc/sweep.h"

#include <algorithm>
#include <bit>

#include "runtime/gc/attachment.h"
#include "runtime/profile/profile.h"

namespace mgo::gc {
namespace {

constexpr size_t kBatchPages = kSweepBatchBytes / heap::kPageSize;
// As a pointer it is an address that faults, and as a length it is negative.
constexpr int kPoison = 0xde;

uint32_t batchCount;  // Changed only with the world stopped.
std::atomic<uint32_t> batchesClaimed;
std::atomic<uint32_t> batchesSwept;

void poison(heap::Span& span, size_t group) {
  for (uint64_t dead = span.slotsIn(group, heap::SlotState::kWhite); dead != 0; dead &= dead - 1) {
    uintptr_t address = span.addressOf(group * heap::kGroupSlots + std::countr_zero(dead));
    __builtin_memset(reinterpret_cast<void*>(address), kPoison, span.slotSize);
  }
}

// Returns the number of objects that survive.
size_t sweepSpan(heap::Span& span, heap::Tally& freed) {
  if (span.attachments.load(std::memory_order_relaxed) != nullptr) sweepAttachments(span);
  // Before the marks go, for the sake of mgo_weak_value.
  span.sweptEpoch.store(heap::sweepEpoch, std::memory_order_release);
  std::atomic_thread_fence(std::memory_order_release);

  size_t live = 0;
  int64_t dead = 0;
  for (size_t group = 0; group < span.groups; group++) {
    live += std::popcount(span.slotsIn(group, heap::SlotState::kMarked));
    dead += std::popcount(span.slotsIn(group, heap::SlotState::kWhite));
    if (os::kChecked || collector.debug.stress) poison(span, group);
    cpu::decrementBytes(&span.state(group * heap::kGroupSlots));  // Marked becomes white, and white becomes free.
  }
  if (dead != 0) span.dirtyPages = span.pages;
  freed.add(span, dead);
  return live;
}

}  // namespace

void startSweep() {
  heap::sweepEpoch++;
  batchCount = heap::arenaSize / heap::kPageSize / kBatchPages;
  batchesClaimed = 0;
  batchesSwept = 0;
}

bool sweepPending() { return batchesClaimed.load(std::memory_order_relaxed) < batchCount; }

bool sweepDone() { return batchesSwept == batchCount; }

bool sweepBatch(Local& local) {
  if (!sweepPending()) return false;
  size_t batch = batchesClaimed++;
  if (batch >= batchCount) return false;

  profile::Activity activity(profile::kSweeping);
  heap::Span* empty[kBatchPages];
  size_t emptyCount = 0;
  heap::forEachSpan(batch * kBatchPages, (batch + 1) * kBatchPages, [&](heap::Span& span) {
    if (span.sweptEpoch.load(std::memory_order_acquire) == heap::sweepEpoch) return;  // Made since marking ended.
    size_t live = sweepSpan(span, local.freed);
    if (live == 0) {
      empty[emptyCount++] = &span;
    } else if ((span.slotCount - live) * 16 >= span.slotCount) {
      heap::addToPool(span);  // A few scattered slots would cost a refill each.
    }
  });
  heap::freeSpans({empty, emptyCount});
  if (++batchesSwept == batchCount) MGO_TRACE(phase(trace::Phase::kIdle, collector.heapSize, collector.pacer.goal()));
  return true;
}

}  // namespace mgo::gc
