#include "runtime/stack/blocks.h"

#include <algorithm>
#include <new>

#include "runtime/os/lock.h"

namespace mgo::stack {
namespace {

// The start of a slab, which is aligned to its size. Its class's lock guards it.
struct alignas(os::kCacheLine) Slab {
  Slab* next = nullptr;
  Slab** pointedFrom = nullptr;  // Null while the slab is full, and so in no list.
  FreeBlock* freed = nullptr;
  size_t untouched = sizeof(Slab);  // No block from this offset on has been handed out yet.
  size_t used = 0;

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
  void* takeFresh() {
    os::Guard guard(lock_);
    if (next_ == limit_) grow();
    next_ += kSlabSize;
    return reinterpret_cast<void*>(next_ - kSlabSize);
  }

  Slab* take() {
    Slab* slab = takeDirty();
    if (slab == nullptr) slab = takeReleased();
    return new (slab != nullptr ? slab : takeFresh()) Slab;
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
  static constexpr size_t kHugePage = 2 << 20;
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
    bool first = limit_ == 0;
    void* arena = os::mapOrDie(kArenaSize + kHugePage);
    first ? os::avoidHugePages(arena, kArenaSize + kHugePage) : os::adviseHugePages(arena, kArenaSize + kHugePage);
    next_ = (reinterpret_cast<uintptr_t>(arena) + kHugePage - 1) / kHugePage * kHugePage;
    limit_ = next_ + kArenaSize;
  }

  os::Lock<os::LockRank::kSlabs> lock_;
  uintptr_t next_ = 0;
  uintptr_t limit_ = 0;
  Slab* dirty_ = nullptr;
  Slab* released_ = nullptr;
  std::atomic<size_t> dirtyCount_{0};
};

SlabSource slabs;

struct SizeClass {
  os::Lock<os::LockRank::kBlocks> lock;
  Slab* withRoom = nullptr;

  void* take(size_t size) {
    if (withRoom == nullptr) slabs.take()->link(withRoom);
    Slab* slab = withRoom;
    void* block = slab->freed;
    if (block != nullptr) {
      slab->freed = slab->freed->next;
    } else {
      block = reinterpret_cast<char*>(slab) + slab->untouched;
      slab->untouched += size;
    }
    ++slab->used;
    if (slab->freed == nullptr && slab->untouched + size > kSlabSize) slab->unlink();
    return block;
  }

  void give(FreeBlock* block) {
    auto* slab = reinterpret_cast<Slab*>(reinterpret_cast<uintptr_t>(block) / kSlabSize * kSlabSize);
    if (slab->pointedFrom == nullptr) slab->link(withRoom);
    block->next = slab->freed;
    slab->freed = block;
    if (--slab->used != 0) return;
    slab->unlink();
    slabs.give(slab);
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
  for (size_t i = 0; i < count; ++i) list.push(source.take(size), size);
  return list.pop(size);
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
  os::Guard guard(classes[sizeClass].lock);
  while (list.bytes > keepBytes) classes[sizeClass].give(list.pop(sizeOfClass(sizeClass)));
  bytesOut -= before - list.bytes;
}

void BlockCache::flush() {
  for (unsigned sizeClass = 0; sizeClass < kClassCount; ++sizeClass) giveBack(sizeClass, 0);
}

void* allocatePermanentSlab() { return slabs.takeFresh(); }
bool hasEmptySlabs() { return slabs.hasDirty(); }
void releaseEmptySlabs() { slabs.releaseDirty(); }
size_t blockBytes() { return bytesOut; }

}  // namespace mgo::stack
