// Replaces malloc for small blocks, in all of mgo and LLVM, which makes and frees millions of them.
//
// The C library spends a tenth of a build on merging and sorting free blocks. Here a block keeps its size for good, so
// freeing it is a push and allocating it a pop. Large blocks, and all once the region is full, are left to the library.
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
void* __libc_malloc(size_t size);
void* __libc_memalign(size_t alignment, size_t size);
void* __libc_realloc(void* block, size_t size);
void __libc_free(void* block);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

constexpr size_t kStep = alignof(std::max_align_t);  // Between one size and the next.
constexpr size_t kLargest = 1024;
constexpr size_t kChunkBytes = 16 << 10;  // A chunk holds blocks of one size.
constexpr size_t kRegionBytes = 256 << 20;

struct FreeBlock {
  FreeBlock* next;
};

alignas(kChunkBytes) char region[kRegionBytes];
std::atomic<size_t> chunksUsed;
uint16_t blockSizes[kRegionBytes / kChunkBytes];  // By chunk.
thread_local FreeBlock* freeLists[kLargest / kStep + 1];

// Zero if the block is the library's.
size_t sizeOf(const void* block) {
  size_t offset = reinterpret_cast<uintptr_t>(block) - reinterpret_cast<uintptr_t>(region);
  return offset < kRegionBytes ? blockSizes[offset / kChunkBytes] : 0;
}

void push(void* block, size_t size) {
  auto* freed = static_cast<FreeBlock*>(block);
  freed->next = freeLists[size / kStep];
  freeLists[size / kStep] = freed;
}

bool addChunk(size_t size) {
  size_t chunk = chunksUsed++;
  if (chunk >= std::size(blockSizes)) return false;
  if (chunk == 0) madvise(region, kRegionBytes, MADV_HUGEPAGE);
  blockSizes[chunk] = size;
  for (size_t i = kChunkBytes / size; i-- > 0;) push(&region[(chunk * kChunkBytes) + (i * size)], size);
  return true;
}

}  // namespace

extern "C" {

void* malloc(size_t size) noexcept {
  if (size > kLargest) return __libc_malloc(size);
  size_t steps = (std::max<size_t>(size, 1) + kStep - 1) / kStep;
  if (!freeLists[steps] && !addChunk(steps * kStep)) return __libc_malloc(size);
  FreeBlock* block = freeLists[steps];
  freeLists[steps] = block->next;
  return block;
}

void free(void* block) noexcept {
  if (size_t size = sizeOf(block))
    push(block, size);
  else
    __libc_free(block);
}

void* aligned_alloc(size_t alignment, size_t size) noexcept {
  return alignment <= kStep ? malloc(size) : __libc_memalign(alignment, size);
}

void* realloc(void* block, size_t size) noexcept {
  size_t old = sizeOf(block);
  if (old == 0) return __libc_realloc(block, size);
  void* moved = malloc(size);
  if (!moved) return nullptr;
  std::memcpy(moved, block, std::min(old, size));
  push(block, old);
  return moved;
}

}  // extern "C"
