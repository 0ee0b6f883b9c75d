// Memory for frozen stacks and object stacks.
//
// These are freed explicitly, and are allocated in the middle of a switch, where the collector must not run. So they
// have a slab allocator of their own. Sizes are rounded up to a size class, and each P caches a few free blocks of each
// class. The blocks are cut from 1 MB slabs, and the pages of a slab that hold only free blocks can go back to the
// system.
//
// Locks:   one for each class (LockRank::kBlocks), and one for each source of empty slabs (kSlabs).
// Context: anywhere but in a signal handler. Nothing here parks or uses the collected heap.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace mgo::stack {

constexpr size_t kSlabSize = size_t{1} << 20;
// Larger blocks are mappings of their own.
constexpr size_t kMaxBlockSize = kSlabSize / 4;

// Classes are 16 bytes apart up to 512, and from there on four to each doubling.
constexpr size_t kFineStep = 16;
constexpr size_t kFineLimit = 512;
constexpr unsigned kFineClasses = kFineLimit / kFineStep;

constexpr unsigned classOf(size_t size) {
  if (size <= kFineLimit) return (size - 1) / kFineStep;
  unsigned doublings = std::bit_width((size - 1) / kFineLimit) - 1;
  return kFineClasses + 4 * doublings + ((size - 1) >> doublings) / (kFineLimit / 4) - 4;
}

constexpr size_t sizeOfClass(unsigned sizeClass) {
  if (sizeClass < kFineClasses) return (sizeClass + 1) * kFineStep;
  unsigned coarse = sizeClass - kFineClasses;
  return (kFineLimit / 4 * (5 + coarse % 4)) << (coarse / 4);
}

constexpr unsigned kClassCount = classOf(kMaxBlockSize) + 1;

// The usable size of a block that was asked to hold `size` bytes.
constexpr size_t blockSize(size_t size) { return size > kMaxBlockSize ? size : sizeOfClass(classOf(size)); }

struct FreeBlock {
  FreeBlock* next;
};

// Belongs to one thread at a time. Blocks are aligned to 16 bytes, and are not zeroed.
class BlockCache {
 public:
  void* allocate(size_t size) {
    if (size > kMaxBlockSize || lists_[classOf(size)].first == nullptr) [[unlikely]]
      return allocateSlow(size);
    return lists_[classOf(size)].pop(size);
  }

  void free(void* block, size_t size) {
    if (size > kMaxBlockSize || lists_[classOf(size)].bytes > kCachedBytes) [[unlikely]]
      return freeSlow(block, size);
    lists_[classOf(size)].push(block, size);
  }

  // Gives every cached block back.
  void flush();

 private:
  static constexpr size_t kCachedBytes = 16 << 10;  // For each class.

  struct List {
    FreeBlock* first = nullptr;
    size_t bytes = 0;

    void push(void* block, size_t size) {
      static_cast<FreeBlock*>(block)->next = first;
      first = static_cast<FreeBlock*>(block);
      bytes += blockSize(size);
    }
    FreeBlock* pop(size_t size) {
      FreeBlock* block = first;
      first = block->next;
      bytes -= blockSize(size);
      return block;
    }
  };

  void* allocateSlow(size_t size);
  void freeSlow(void* block, size_t size);
  void giveBack(unsigned sizeClass, size_t keepBytes);

  List lists_[kClassCount];
};

// Returns kSlabSize zeroed bytes that are never freed.
void* allocatePermanentSlab();
// Whether releaseIdleBlocks may have something to do.
bool hasIdleBlocks();
// Gives the system the empty slabs, and the free pages of those that no block has been taken from since the last call.
void releaseIdleBlocks();
// The bytes in blocks that are in use or cached.
size_t blockBytes();

}  // namespace mgo::stack
