#include "runtime/gc/pacer.h"

#include <algorithm>

namespace mgo::gc {
namespace {

constexpr uint64_t kMegabyte = 1 << 20;

// A cycle has a fixed cost, however little is live. These two keep a small heap from being collected so often that this
// cost dominates.
constexpr uint64_t kLeastHeadroom = 10 * kMegabyte;
constexpr uint64_t kFixedCost = 5 * kMegabyte;

// Returns value * numerator / denominator, or kNever if that is less.
uint64_t scale(uint64_t value, uint64_t numerator, uint64_t denominator) {
  double result = static_cast<double>(value) * static_cast<double>(numerator) / static_cast<double>(denominator);
  return result < static_cast<double>(Pacer::kNever) ? static_cast<uint64_t>(result) : Pacer::kNever;
}

}  // namespace

void Pacer::plan(uint64_t overhead) {
  uint64_t live = last_.live;
  uint64_t headroom = kNever - live;
  if (settings.percent >= 0) {
    // What was allocated during marking counts as live, but may be garbage already. So only half of it counts here, or
    // one slow cycle would inflate the next one's goal.
    uint64_t basis = std::max(live - last_.allocated / 2 + last_.roots + kFixedCost, kLeastHeadroom);
    headroom = std::min(headroom, scale(basis, settings.percent, 100));
  }
  if (settings.limit != kNever) {
    // The limit is soft: above it cycles are frequent, but the program still gets to run.
    uint64_t usable = settings.limit - settings.limit / 32;
    uint64_t left = usable - std::min(usable, overhead + live);
    headroom = std::min(headroom, std::max(left, live / 16 + kMegabyte));
  }
  goal_ = live + headroom;
  bool off = settings.percent < 0 && settings.limit == kNever;
  trigger_ = off ? kNever : goal_ - std::clamp(wantedRunway_, headroom / 16, headroom / 3);
}

uint64_t Pacer::runway() const {
  uint64_t least = heapAtStart_ / 64 + kMegabyte / 4;  // For a cycle that started late.
  return std::max(goal_ - std::min(goal_, heapAtStart_), least);
}

uint64_t Pacer::assistWork(uint64_t heap, uint64_t done, uint64_t size) const {
  // This cycle is expected to take a little more work than the last. Once it has taken more than that, a quarter of
  // what has been done is assumed to remain.
  constexpr uint64_t kLeastWork = 1 << 14;
  uint64_t expected = std::max({last_.work + last_.work / 16, done + done / 4, kLeastWork});
  uint64_t used = heap - std::min(heap, heapAtStart_);
  if (done >= scale(expected, used, runway())) return 0;
  // Marking is behind, so pay more than the even share.
  return scale(expected, size * (used < runway() ? 2 : 4), runway()) + 1;
}

bool Pacer::overrun(uint64_t heap) const {
  uint64_t used = heap - std::min(heap, heapAtStart_);
  return used - std::min(used, runway()) > heapAtStart_ / 8 + 2 * kMegabyte;
}

void Pacer::endCycle(const Outcome& outcome) {
  last_ = outcome;
  uint64_t backgroundWork = std::max<uint64_t>(outcome.work - outcome.assistWork, 1);
  uint64_t unassisted = scale(outcome.allocated, outcome.work, backgroundWork);
  wantedRunway_ = scale(unassisted, 3, 2);  // The margin is for cycles that go worse than this one.
}

}  // namespace mgo::gc
