// The object stack: where a goroutine's variables live if they need an address, but not the heap.
//
// It is a chain of chunks that never move; abi::GoroutineState shows how generated code pushes and pops frames.
// The first chunk fits the first frame exactly, because most goroutines need no more than a defer record.
//
// Segmented stacks are known for the "hot split", where a loop crosses between two chunks on every call. Here
// new frames always go into the newest chunk, even if there is room again in an older one. As each chunk is
// larger than the last, a busy goroutine soon does all its work in one.
//
// Invariants
//   O1. objectLow and objectLimit bound the newest chunk. objectTop is in that or an older one.
//   O2. Chunks older than the one with objectTop hold frames up to `used`. Newer ones hold none.
#pragma once

#include "runtime/abi/thread.h"
#include "runtime/stack/blocks.h"

namespace mgo::stack {

class ObjectStack {
 public:
  explicit ObjectStack(abi::GoroutineState& state) : state_(state) {}

  // Returns room for a frame, or 0 if the stack would exceed `limit`.
  uintptr_t grow(size_t frameSize, size_t limit, BlockCache& cache);
  // Frees what holds no frames. The goroutine must be stopped in a call.
  void trim(BlockCache& cache);
  void freeAll(BlockCache& cache) {
    if (state_.objectLow != 0) freeChunks(cache);
  }

  // A value for objectTop that means the same as the current one, and stays valid when empty chunks are freed.
  uintptr_t stableTop() const;

  // Reports the live variables. If `interrupted`, the newest frame's map may be out of date.
  void scan(bool interrupted, void (*visit)(const void* start, size_t size)) const;

 private:
  struct Chunk;

  Chunk* newest() const;
  Chunk* chunkInUse(uintptr_t& top) const;
  void freeChunks(BlockCache& cache);
  void setNewest(Chunk* chunk, uintptr_t top);

  abi::GoroutineState& state_;
};

}  // namespace mgo::stack
