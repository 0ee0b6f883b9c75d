#include "runtime/heap/region.h"

#include <algorithm>
#include <atomic>

#include "runtime/os/lock.h"
#include "runtime/os/print.h"
#include "runtime/os/system.h"

namespace mgo::heap {
namespace {

std::atomic<size_t> allTableBytes;

os::Lock<os::LockRank::kMetadata> foreverLock;
Region<Table::kForever, char> forever;  // Guarded by foreverLock, as is the next.
size_t foreverUsed;

}  // namespace

size_t growTable(uintptr_t base, size_t mapped, size_t wanted) {
  constexpr size_t kStep = 64 << 10;
  size_t size = roundUp(std::max(wanted, mapped + mapped / 8), kStep);
  if (size > kTableCapacity || !os::mapAt(base + mapped, size - mapped)) outOfMemory(size - mapped);
  allTableBytes += size - mapped;
  return size;
}

size_t tableBytes() { return allTableBytes; }

void* allocateForever(size_t size, size_t alignment) {
  os::Guard guard(foreverLock);
  size_t offset = roundUp(foreverUsed, alignment);
  foreverUsed = offset + size;
  forever.reserve(foreverUsed);
  return forever.data() + offset;
}

void outOfMemory(size_t request) {
  os::print("runtime: cannot allocate a block of ", request, " bytes\n");
  os::fatal("out of memory");
}

}  // namespace mgo::heap
