#include "runtime/stack/carrier.h"

#include <algorithm>
#include <span>

#include "runtime/os/lock.h"
#include "runtime/os/thread.h"

namespace mgo::stack {
namespace {

constexpr size_t kFullSize = 1'000'000'000 / os::kPageSize * os::kPageSize;  // Go's limit.
constexpr size_t kLeastSize = 1 << 20;
constexpr size_t kGuardSize = 256 << 10;  // Frames hold only spill slots, so none can step over this.
constexpr size_t kWarmPoolSize = 64;      // Further free carriers keep no pages.
constexpr size_t kTrimMargin = 128 << 10;

os::Lock<os::LockRank::kCarriers> poolLock;
CarrierId firstFree;
std::atomic<size_t> created;
std::atomic<size_t> inUse;

size_t limit = kFullSize;
size_t addressSpace;
size_t scarceFrom = 2048;

bool isCramped() { return addressSpace / kFullSize < 2 * kMaxCarriers; }

// Under `ulimit -v` the first few carriers are large and the later ones ever smaller, to leave room for the heap.
size_t wantedSize(size_t id) {
  if (!isCramped()) return kFullSize;
  size_t shrink = 1 + id / 4;
  return std::clamp(addressSpace / 32 / (shrink * shrink), kLeastSize, kFullSize) / os::kPageSize * os::kPageSize;
}

// Stack that has been used is full of return addresses, so a look at a little of it tells.
bool isUsedBelow(uintptr_t address) {
  constexpr size_t kProbeWords = 256;
  std::span probe(reinterpret_cast<const uintptr_t*>(address) - kProbeWords, kProbeWords);
  return std::ranges::any_of(probe, [](uintptr_t word) { return word != 0; });
}

void applyLimit(Carrier& carrier) {
  uintptr_t end = (carrier.top / os::kPageSize + 1) * os::kPageSize;
  uintptr_t bottom = end - std::min(limit, carrier.pages * os::kPageSize);
  if (bottom < carrier.bottom && os::commit(reinterpret_cast<void*>(bottom), carrier.bottom - bottom)) {
    carrier.bottom = bottom;
  } else if (bottom > carrier.bottom && !isUsedBelow(bottom + kTrimMargin)) {
    os::forbid(reinterpret_cast<void*>(carrier.bottom), bottom - carrier.bottom);
    carrier.bottom = bottom;
  }
}

CarrierId create() {
  size_t id = created + 1;
  if (id == kMaxCarriers) return 0;
  for (size_t size = wantedSize(id); size >= kLeastSize; size = size / 2 / os::kPageSize * os::kPageSize) {
    auto* guard = static_cast<char*>(os::reserve(kGuardSize + size));
    if (guard == nullptr) continue;
    if (!os::commit(guard + kGuardSize, size)) {
      os::unmap(guard, kGuardSize + size);
      continue;
    }
    os::avoidHugePages(guard + kGuardSize, size);
    // Zeros above the top end the frame chain for debuggers. Varying their number spreads the tops over the cache.
    auto bottom = reinterpret_cast<uintptr_t>(guard + kGuardSize);
    carriers[id].top = bottom + size - os::kCacheLine * (1 + id * 5 % 32);
    carriers[id].bottom = bottom;
    carriers[id].pages = size / os::kPageSize;
    applyLimit(carriers[id]);
    created = id;
    return id;
  }
  return 0;
}

void discardBelow(const Carrier& carrier, uintptr_t address) {
  os::discard(reinterpret_cast<void*>(carrier.bottom), (address - carrier.bottom) / os::kPageSize * os::kPageSize);
}

}  // namespace

Carrier carriers[kMaxCarriers];

bool Carrier::guardContains(uintptr_t address) const { return address < bottom && address >= bottom - kGuardSize; }

void Carrier::trim(size_t depth) const {
  if (top - bottom < depth + 2 * kTrimMargin || !isUsedBelow(top - depth - kTrimMargin)) return;
  discardBelow(*this, top - depth - kTrimMargin / 2);
}

size_t stackLimit() { return limit; }

void setStackLimit(size_t bytes) {
  os::Guard guard(poolLock);
  limit = std::clamp(bytes / os::kPageSize * os::kPageSize, kLeastSize, kFullSize);
  for (Carrier& carrier : std::span(carriers + 1, created.load())) applyLimit(carrier);
}

void initializeCarriers() {
  addressSpace = os::addressSpaceLimit();
  if (isCramped()) scarceFrom = 0;
}

CarrierId acquireCarrier() {
  poolLock.lock();
  CarrierId id = firstFree;
  if (id != 0) {
    firstFree = carriers[id].nextFree;
  } else {
    id = create();
  }
  ++inUse;
  poolLock.unlock();
  if (id == 0) os::fatal("runtime: out of memory: cannot map a goroutine stack");
  return id;
}

void releaseCarrier(CarrierId id) {
  if (created - inUse >= kWarmPoolSize) discardBelow(carriers[id], carriers[id].top + os::kPageSize);
  os::Guard guard(poolLock);
  carriers[id].nextFree = firstFree;
  firstFree = id;
  --inUse;
}

void trimFreeCarriers() {
  os::Guard guard(poolLock);
  for (CarrierId id = firstFree; id != 0; id = carriers[id].nextFree) carriers[id].trim(0);
}

bool carriersAreScarce() { return inUse.load(std::memory_order_relaxed) >= scarceFrom; }

size_t maxMovableDepth() { return (isCramped() ? kLeastSize : limit) / 8; }

size_t keptCarrierBytes() {
  size_t bytes = 0;
  for (const Carrier& carrier : std::span(carriers + 1, created.load())) bytes += carrier.keptDepth;
  return bytes;
}

}  // namespace mgo::stack
