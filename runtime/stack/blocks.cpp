#include "runtime/stack/blocks.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "runtime/os/lock.h"

namespace mgo::stack {
namespace {

using os::kHugePageSize;
// A slab gives back its free pages once so many bytes have been freed in it.
constexpr size_t kWorthReleasing = kSlabSize / 8;

// The start of a slab, which is aligned to its size. A bit for each block follows, set if it is in use. Links in the
// free blocks would be simpler, but then their pages could not go back to the system. Its class's lock guards it.
struct alignas(os::kCacheLine) Slab {
  Slab* next = nullptr;
  Slab** pointedFrom = nullptr;  // Null while the slab is full, and so in no list.
  uint32_t size = 0;             // Of a block.
  uint32_t start = 0;            // The offset of the first.
  uint32_t used = 0;
  uint32_t mostUsed = 0;   // Since its free pages last went back.
  uint32_t fullWords = 0;  // So many words at the start of the bitmap have no free block.
  bool active = false;     // A block has been taken since releaseIdleBlocks last came by.

  explicit Slab(uint32_t blockSize) : size(blockSize) {
    size_t bitmapBytes = (kSlabSize / size / 8 / os::kCacheLine + 1) * os::kCacheLine;
    start = sizeof(Slab) + bitmapBytes;
    std::memset(bitmap(), 0, bitmapBytes);
  }

  uint64_t* bitmap() { return reinterpret_cast<uint64_t*>(this + 1); }
  uintptr_t addressOf(size_t index) const { return reinterpret_cast<uintptr_t>(this) + start + index * size; }
  bool isFull() const { return start + (size_t{used} + 1) * size > kSlabSize; }
  bool isSparse() const { return size_t{mostUsed - used} * size >= kWorthReleasing; }

  // The lowest free block, so that the pages of the others stay free.
  void* take() {
    while (bitmap()[fullWords] == ~uint64_t{0}) ++fullWords;
    size_t bit = std::countr_one(bitmap()[fullWords]);
    bitmap()[fullWords] |= uint64_t{1} << bit;
    mostUsed = std::max(mostUsed, ++used);
    active = true;
    return reinterpret_cast<void*>(addressOf(size_t{fullWords} * 64 + bit));
  }

  void give(const void* block) {
    uint32_t index = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(block) - addressOf(0)) / size;
    bitmap()[index / 64] &= ~(uint64_t{1} << index % 64);
    fullWords = std::min(fullWords, index / 64);
    --used;
  }

  void releaseFreePages() {
    os::splitHugePageAt(addressOf(0));
    size_t count = (kSlabSize - start) / size;
    for (size_t first = 0, end = 0; first < count; first = ++end) {
      while (end < count && (bitmap()[end / 64] >> end % 64 & 1) == 0) ++end;
      uintptr_t low = (addressOf(first) + os::kPageSize - 1) / os::kPageSize * os::kPageSize;
      uintptr_t high = addressOf(end) / os::kPageSize * os::kPageSize;
      if (low < high) os::discard(reinterpret_cast<void*>(low), high - low);
    }
    mostUsed = used;
  }

  void link(Slab*& list) {
    next = list;
    if (next != nullptr) next->pointedFrom = &next;
    pointedFrom = &list;
    list = this;
  }
  void unlink() {
    *pointedFrom = next;
    if (next != nullptr) next->pointedFrom = pointedFrom;
    pointedFrom = nullptr;
  }
};

class SlabSource {
 public:
  explicit constexpr SlabSource(bool hugePages) : hugePages_(hugePages) {}

  void* takeFresh() {
    os::Guard guard(lock_);
    if (next_ == limit_) grow();
    next_ += kSlabSize;
    return reinterpret_cast<void*>(next_ - kSlabSize);
  }

  Slab* take(size_t blockSize) {
    Slab* slab = takeDirty();
    if (slab == nullptr) slab = takeReleased();
    return new (slab != nullptr ? slab : takeFresh()) Slab(blockSize);
  }

  void give(Slab* slab) {
    if (dirtyCount_.load(std::memory_order_relaxed) >= kMaxDirty) return release(slab);
    os::Guard guard(lock_);
    slab->link(dirty_);
    ++dirtyCount_;
  }

  bool hasDirty() const { return dirtyCount_.load(std::memory_order_relaxed) != 0; }

  void releaseDirty() {
    while (Slab* slab = takeDirty()) release(slab);
  }

 private:
  static constexpr size_t kMaxDirty = 32;
  static constexpr size_t kArenaSize = 32 * kSlabSize;

  Slab* takeDirty() {
    os::Guard guard(lock_);
    Slab* slab = dirty_;
    if (slab == nullptr) return nullptr;
    slab->unlink();
    --dirtyCount_;
    return slab;
  }

  Slab* takeReleased() {
    os::Guard guard(lock_);
    Slab* slab = released_;
    if (slab != nullptr) slab->unlink();
    return slab;
  }

  void release(Slab* slab) {
    os::discard(reinterpret_cast<char*>(slab) + os::kPageSize, kSlabSize - os::kPageSize);
    os::Guard guard(lock_);
    slab->link(released_);
  }

  // Huge pages make many goroutines much cheaper to start, but would bloat a program that has few, and
  // whose slabs are mostly untouched. So the first arena does without.
  void grow() {
    bool huge = hugePages_ && limit_ != 0;
    void* arena = os::mapOrDie(kArenaSize + kHugePageSize);
    (huge ? os::adviseHugePages : os::avoidHugePages)(arena, kArenaSize + kHugePageSize);
    next_ = (reinterpret_cast<uintptr_t>(arena) + kHugePageSize - 1) / kHugePageSize * kHugePageSize;
    limit_ = next_ + kArenaSize;
  }

  const bool hugePages_;
  os::Lock<os::LockRank::kSlabs> lock_;
  uintptr_t next_ = 0;
  uintptr_t limit_ = 0;
  Slab* dirty_ = nullptr;
  Slab* released_ = nullptr;
  std::atomic<size_t> dirtyCount_{0};
};

// A large block often holds a buffer of which only the start is used, or none at all. Small pages leave the rest of it
// out of memory.
constinit SlabSource smallBlockSlabs(/*hugePages=*/true);
constinit SlabSource largeBlockSlabs(/*hugePages=*/false);

SlabSource& slabsFor(size_t blockSize) { return blockSize <= 4 * os::kPageSize ? smallBlockSlabs : largeBlockSlabs; }

std::atomic<bool> anySparse;

struct SizeClass {
  os::Lock<os::LockRank::kBlocks> lock;
  Slab* withRoom = nullptr;

  void* take(size_t size) {
    if (withRoom == nullptr) slabsFor(size).take(size)->link(withRoom);
    void* block = withRoom->take();
    if (withRoom->isFull()) withRoom->unlink();
    return block;
  }

  // A slab that this empties goes on the caller's list, since releasing it may take a system call.
  void give(FreeBlock* block, Slab*& emptied) {
    auto* slab = reinterpret_cast<Slab*>(reinterpret_cast<uintptr_t>(block) / kSlabSize * kSlabSize);
    if (slab->pointedFrom == nullptr) slab->link(withRoom);
    slab->give(block);
    if (slab->used == 0) {
      slab->unlink();
      slab->link(emptied);
    } else if (slab->isSparse() && !anySparse.load(std::memory_order_relaxed)) {
      anySparse = true;
    }
  }

  void releaseIdle() {
    os::Guard guard(lock);
    for (Slab* slab = withRoom; slab != nullptr; slab = slab->next) {
      if (!std::exchange(slab->active, false) && slab->isSparse()) slab->releaseFreePages();
      if (slab->isSparse()) anySparse = true;
    }
  }
};

SizeClass classes[kClassCount];
std::atomic<size_t> bytesOut;

}  // namespace

void* BlockCache::allocateSlow(size_t size) {
  if (size > kMaxBlockSize) {
    bytesOut += size;
    return os::mapOrDie(size);
  }
  // Writing the links touches the blocks, so take no more than a page of them.
  size = blockSize(size);
  size_t count = std::max<size_t>(1, os::kPageSize / size);
  bytesOut += count * size;
  List& list = lists_[classOf(size)];
  SizeClass& source = classes[classOf(size)];
  os::Guard guard(source.lock);
  for (size_t i = 1; i < count; ++i) list.push(source.take(size), size);
  return source.take(size);
}

void BlockCache::freeSlow(void* block, size_t size) {
  if (size > kMaxBlockSize) {
    bytesOut -= size;
    return os::unmap(block, size);
  }
  giveBack(classOf(size), kCachedBytes / 2);
  lists_[classOf(size)].push(block, size);
}

void BlockCache::giveBack(unsigned sizeClass, size_t keepBytes) {
  List& list = lists_[sizeClass];
  size_t before = list.bytes;
  if (before <= keepBytes) return;
  Slab* emptied = nullptr;
  {
    os::Guard guard(classes[sizeClass].lock);
    while (list.bytes > keepBytes) classes[sizeClass].give(list.pop(sizeOfClass(sizeClass)), emptied);
  }
  bytesOut -= before - list.bytes;
  while (Slab* slab = emptied) {
    slab->unlink();
    slabsFor(slab->size).give(slab);
  }
}

void BlockCache::flush() {
  for (unsigned sizeClass = 0; sizeClass < kClassCount; ++sizeClass) giveBack(sizeClass, 0);
}

void* allocatePermanentSlab() { return smallBlockSlabs.takeFresh(); }
bool hasIdleBlocks() { return smallBlockSlabs.hasDirty() || largeBlockSlabs.hasDirty() || anySparse; }

void releaseIdleBlocks() {
  smallBlockSlabs.releaseDirty();
  largeBlockSlabs.releaseDirty();
  // Even if it was clear, sysmon may be only partway through this loop, and FreeOSMemory must wait until it is done.
  anySparse = false;
  for (SizeClass& each : classes) each.releaseIdle();
}

size_t blockBytes() { return bytesOut; }

}  // namespace mgo::stack
