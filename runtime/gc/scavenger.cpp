#include "runtime/gc/scavenger.h"

#include <algorithm>
#include <atomic>

#include "runtime/gc/events.h"
#include "runtime/heap/page_heap.h"

namespace mgo::gc {
namespace {

constexpr int64_t kPatience = 1'000'000'000;  // How long a high target is remembered: once or twice this.
constexpr int64_t kStepInterval = 5'000'000;
constexpr size_t kStepBytes = 2 << 20;  // Little, because sysmon can preempt nobody while it is releasing.
constexpr size_t kSlack = 8 << 20;

std::atomic<size_t> wantedBytes;
std::atomic<size_t> allowedBytes;
std::atomic<size_t> peakWanted;  // In the current period.

// Only sysmon uses these.
size_t previousPeak;
int64_t periodEnd;
int64_t nextStep;

size_t withSlack(size_t size) { return std::min(size + size / 16 + kSlack, allowedBytes.load()); }

}  // namespace

size_t releasePages(size_t keep, size_t limit) {
  size_t size = heap::releasePages(keep, limit);
  if (size != 0) MGO_TRACE(released(size));
  return size;
}

void setResidentTargets(size_t wanted, size_t allowed) {
  wantedBytes = wanted;
  allowedBytes = allowed;
  if (wanted > peakWanted) peakWanted = wanted;
}

int64_t scavenge(int64_t now) {
  if (now < nextStep) return nextStep;
  if (now >= periodEnd) {
    previousPeak = peakWanted.exchange(wantedBytes);
    periodEnd = now + kPatience;
  }
  nextStep = now + kStepInterval;
  if (releasePages(withSlack(std::max(previousPeak, peakWanted.load())), kStepBytes) != 0) return nextStep;
  heap::PageUsage usage = heap::pageUsage();
  return usage.resident > std::max(usage.inSpans, withSlack(wantedBytes)) ? periodEnd : INT64_MAX;
}

void offsetGrowth(size_t size) { releasePages(withSlack(std::max(peakWanted.load(), wantedBytes.load())), size); }

}  // namespace mgo::gc
