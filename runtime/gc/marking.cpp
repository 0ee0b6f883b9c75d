#include "runtime/gc/marking.h"

#include <algorithm>
#include <utility>

#include "runtime/gc/attachment.h"
#include "runtime/gc/roots.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker defines them.
extern "C" __attribute__((weak)) const mgo::abi::GlobalRoot __start_mgo_globals[], __stop_mgo_globals[];
// NOLINTEND(bugprone-reserved-identifier)
#include "runtime/profile/profile.h"

namespace mgo::gc {
namespace {

constexpr size_t kGoroutinesPerJob = 64;
// Each goroutine slot counts as so many bytes of roots, even if it is dead, which raises the pacer's goal. A burst of
// goroutines may leave millions of slots to pass over, and cycles should then be rarer.
constexpr size_t kBytesPerSlot = 32;
constexpr size_t kPagesPerJob = 2048;
constexpr uint64_t kRootJobWork = 1024;  // On top of the pointers that it finds.

// Scanning the roots is cut into numbered jobs, which any P may claim. Job 0 is the globals and the timers. Then come
// the goroutines, in batches, and then the attachments, by ranges of pages.
struct {
  size_t goroutines;  // The slots at the start of the cycle. Goroutines in later ones count as scanned from birth.
  size_t pages;
  size_t firstAttachmentJob;
  size_t count;
  std::atomic<size_t> next;
} jobs{};

std::atomic<uint32_t> activeSlices;
constinit std::atomic<const abi::GlobalRoot*> globalsEnd = __stop_mgo_globals;

size_t divideUp(size_t n, size_t unit) { return (n + unit - 1) / unit; }

void scanFixedRoots(Local& local) {
  for (const abi::GlobalRoot& root : globalRoots()) {
    local.marker.push(Grey::of(root));
    local.rootBytes += root.size;
  }
  scanSchedulerRoots();
  shadeReadyCalls();
}

bool runRootJob(Local& local) {
  if (jobs.next.load(std::memory_order_relaxed) >= jobs.count) return false;
  size_t job = jobs.next++;
  if (job >= jobs.count) return false;
  if (job == 0) {
    scanFixedRoots(local);
  } else if (job < jobs.firstAttachmentJob) {
    size_t first = (job - 1) * kGoroutinesPerJob;
    size_t end = std::min(first + kGoroutinesPerJob, jobs.goroutines);
    for (size_t index = first; index < end; index++) scanGoroutine(index);
    local.rootBytes += (end - first) * kBytesPerSlot;
  } else {
    size_t first = (job - jobs.firstAttachmentJob) * kPagesPerJob;
    shadeAttachments(first, std::min(first + kPagesPerJob, jobs.pages));
  }
  local.marker.work += kRootJobWork;
  return true;
}

// Returns false if it ran out of things to do.
bool mark(Local& local, uint64_t budget) {
  Marker& marker = local.marker;
  for (uint64_t end = marker.work + budget; marker.work < end;) {
    if (marker.scan(end - marker.work)) break;
    if (runRootJob(local)) continue;
    forEachLocal([&](Local& other) { marker.markShaded(other.shaded); });
    if (!marker.hasGreys()) return false;
  }
  return true;
}

}  // namespace

std::span<const abi::GlobalRoot> globalRoots() { return {__start_mgo_globals, globalsEnd.load()}; }
void extendGlobalRoots(const abi::GlobalRoot* end) { globalsEnd = end; }

void countScannedStack(size_t size) {
  constexpr size_t kBytesPerGoroutine = 256;  // What it costs to look at one, however small its stack.
  local().rootBytes += size + kBytesPerGoroutine;
}

void prepareRoots() {
  jobs.goroutines = sched::goroutineSlots();
  jobs.pages = anyAttachments() ? heap::arenaSize / heap::kPageSize : 0;
  jobs.firstAttachmentJob = 1 + divideUp(jobs.goroutines, kGoroutinesPerJob);
  jobs.count = jobs.firstAttachmentJob + divideUp(jobs.pages, kPagesPerJob);
  jobs.next = 0;
}

Slice markSlice(Local& local, uint64_t budget) {
  profile::Activity activity(profile::kMarking);
  activeSlices++;
  bool more = mark(local, budget);
  local.marker.publish();  // G5
  collector.work.fetch_add(std::exchange(local.marker.work, 0), std::memory_order_relaxed);
  bool last = --activeSlices == 0;
  if (more || sharedGreyCount() != 0) return Slice::kWorked;
  return last ? Slice::kFinished : Slice::kStarved;
}

}  // namespace mgo::gc
