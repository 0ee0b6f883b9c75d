#include "runtime/stack/carrier.h"

#include <algorithm>
#include <span>
#include <utility>

#include "runtime/os/lock.h"

// tools/gdb/session.py sets this, so that the debugger does not stop each time that a stack grows.
extern "C" {
volatile bool mgo_whole_stacks;
}

namespace mgo::stack {
namespace {

// Linux places its own mappings above these addresses or, if `ulimit -s` is unlimited, below them.
constexpr uintptr_t kFirstAddress = 0x4000'0000'0000;
constexpr size_t kSpacing = size_t{1} << 30;
constexpr size_t kGreatestLimit = 1'000'000'000 / os::kPageSize * os::kPageSize;  // Go's.
constexpr size_t kLeastLimit = 1 << 20;
constexpr size_t kGreatestStep = 32 << 20;
constexpr size_t kTrimMargin = 256 << 10;

os::Lock<os::LockRank::kCarriers> poolLock;
CarrierId firstWarm;
CarrierId firstCold;
std::atomic<size_t> warm;
size_t surplus;  // The least that `warm` has been in this period.
std::atomic<size_t> created;
std::atomic<size_t> inUse;

size_t limit = kGreatestLimit;

uintptr_t pageStart(uintptr_t address) { return address / os::kPageSize * os::kPageSize; }
uintptr_t endOf(const Carrier& carrier) { return pageStart(carrier.top) + os::kPageSize; }

// Most programs use only the first few carriers, and those are large enough that they seldom have to grow.
size_t leastSize(const Carrier& carrier) {
  if (mgo_whole_stacks) return limit;
  return &carrier - carriers <= 16 ? kLeastLimit : 64 << 10;
}

void unmapBelow(Carrier& carrier, uintptr_t address) {
  if (address <= carrier.bottom) return;
  os::unmap(reinterpret_cast<void*>(carrier.bottom), address - carrier.bottom);
  carrier.bottom = address;
}

void push(CarrierId& list, CarrierId id) { carriers[id].nextFree = std::exchange(list, id); }
CarrierId pop(CarrierId& list) { return std::exchange(list, carriers[list].nextFree); }

CarrierId create() {
  size_t id = created + 1;
  if (id == kMaxCarriers) return 0;
  // A few zeroed cache lines are left above the top, where they end the chain of frames for a debugger. If every top
  // had the same low bits, they would all compete for the same sets of the cache and the TLB. So both the page and the
  // number of those lines vary with the id.
  uintptr_t end = kFirstAddress + (id + 1) * kSpacing - id % 256 * os::kPageSize;
  carriers[id].top = end - os::kCacheLine * (1 + id * 5 % 32);
  carriers[id].bottom = end;
  created = id;
  return id;
}

CarrierId takeFree() {
  os::Guard guard(poolLock);
  ++inUse;
  if (firstWarm == 0) return firstCold != 0 ? pop(firstCold) : create();
  surplus = std::min(surplus, --warm);
  return pop(firstWarm);
}

CarrierId takeSurplus() {
  os::Guard guard(poolLock);
  if (surplus == 0) {
    surplus = warm;
    return 0;
  }
  --surplus;
  --warm;
  return pop(firstWarm);
}

}  // namespace

Carrier carriers[kMaxCarriers];

bool Carrier::guardContains(uintptr_t address) const {
  return address < bottom && address / kSpacing == top / kSpacing;
}

bool Carrier::grow(uintptr_t address) {
  uintptr_t end = endOf(*this);
  if (end - address > limit) return false;
  size_t needed = end - pageStart(address);
  uintptr_t wanted = end - std::clamp(needed + std::min(needed, kGreatestStep), leastSize(*this), limit);
  if (!os::mapAt(wanted, bottom - wanted)) {
    os::print("runtime: out of memory: cannot map a stack of ", end - wanted, " bytes\n");
    return false;
  }
  os::avoidHugePages(reinterpret_cast<void*>(wanted), bottom - wanted);
  bottom = wanted;
  return true;
}

bool Carrier::overdraw() {
  constexpr size_t kSize = 64 << 10;
  if (!guardContains(bottom - 2 * kSize) || !os::mapAt(bottom - kSize, kSize)) return false;
  bottom -= kSize;
  return true;
}

void Carrier::trim(size_t depth) {
  unmapBelow(*this, pageStart(endOf(*this) - std::max(2 * depth + kTrimMargin, leastSize(*this))));
}

size_t stackLimit() { return limit; }
void setStackLimit(size_t bytes) { limit = std::clamp(pageStart(bytes), kLeastLimit, kGreatestLimit); }

void printStackLimit(size_t bytes) {
  constexpr size_t kUnit = 1'000'000;  // The exact figure varies by a few kilobytes.
  os::print("runtime: goroutine stack exceeds ", (bytes + kUnit / 2) / kUnit * kUnit, "-byte limit\n");
}

size_t depthOf(uintptr_t address) { return carriers[(address - kFirstAddress) / kSpacing].top - address; }

CarrierId acquireCarrier() {
  CarrierId id = takeFree();
  if (id == 0 || !carriers[id].reach(carriers[id].top)) os::fatal("runtime: out of memory for a goroutine stack");
  return id;
}

void releaseCarrier(CarrierId id) {
  os::Guard guard(poolLock);
  push(firstWarm, id);
  ++warm;
  --inUse;
}

bool canSpareCarrier(Need need) { return inUse.load(std::memory_order_relaxed) < static_cast<size_t>(need); }

void trimFreeCarriers() {
  os::Guard guard(poolLock);
  for (CarrierId id = firstWarm; id != 0; id = carriers[id].nextFree) carriers[id].trim(0);
}

bool hasWarmCarriers() { return warm.load(std::memory_order_relaxed) != 0; }

bool releaseSurplusCarriers() {
  constexpr int kBatch = 32;  // Few, because sysmon can preempt nobody while it is doing this.
  for (int i = 0; i < kBatch; ++i) {
    CarrierId id = takeSurplus();
    if (id == 0) return false;
    unmapBelow(carriers[id], endOf(carriers[id]));
    os::Guard guard(poolLock);
    push(firstCold, id);
  }
  return true;
}

size_t keptCarrierBytes() {
  size_t bytes = 0;
  for (const Carrier& carrier : std::span(carriers + 1, created.load())) bytes += carrier.keptDepth;
  return bytes;
}

}  // namespace mgo::stack
