// The object stack: where a goroutine's variables live if they need an address, but not the heap.
//
// Nothing may point into a machine stack, because that moves (K1). The object stack is a segmented stack, a chain of
// chunks that never move; abi::GoroutineState shows how generated code pushes and pops its frames. The first chunk fits
// the first frame exactly, because most goroutines need no more than a defer record.
//
// Segmented stacks are known for the "hot split", where a loop crosses between two chunks on every call. Here
// new frames always go into the newest chunk, even if there is room again in an older one. As each chunk is
// larger than the last, a busy goroutine soon does all its work in one.
//
// The collector scans a variable if its frame's map says that the function will use it again, or if a live pointer
// leads to it. The compiler cannot tell the second: a pointer that walks a list may be at a dummy head on the stack,
// or far down the list, and then the head must not keep all the nodes between alive.
//
// Invariants
//   O1. objectLow and objectLimit bound the newest chunk. objectTop is in that or an older one.
//   O2. Chunks older than the one with objectTop hold frames up to `used`. Newer ones hold none.
//   O3. Only the goroutine's own stacks, its lists of defers and panics, and its wait records lead to its variables.
//       Escape analysis sees to that. Not asserted, but the checked runtime poisons the variables that a scan does not
//       reach.
#pragma once

#include <span>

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

  bool contains(const void* address) const;

 private:
  friend class ObjectScan;
  struct Chunk;

  template <typename Visit>
  void forEachFrame(Visit visit) const;
  void poisonPoppedFrames() const;

  Chunk* newest() const;
  Chunk* chunkInUse(uintptr_t& top) const;
  void freeChunks(BlockCache& cache);
  void setNewest(Chunk* chunk, uintptr_t top);

  abi::GoroutineState& state_;
};

// One search for the live variables of a stopped goroutine.
class ObjectScan {
 public:
  using Visit = void (*)(const void* start, size_t size);

  ObjectScan(abi::GoroutineState& state, BlockCache& cache);
  ObjectScan(const ObjectScan&) = delete;
  ObjectScan& operator=(const ObjectScan&) = delete;
  ~ObjectScan();

  // These take the goroutine's other roots, which may point anywhere.
  void follow(const void* pointer);
  void followWords(const void* start, size_t size);
  void reachAll() {
    for (Variable& variable : variables_) reach(variable);
  }
  // Reports each live variable once. If `interrupted`, the newest frame's map may be out of date.
  void finish(bool interrupted, Visit visit);

 private:
  struct Variable {
    const char* start;
    const char* end;
    Variable* next;  // In the list of those to be scanned. Null until it is reached.
  };

  void reach(Variable& variable);

  ObjectStack stack_;
  BlockCache& cache_;
  std::span<Variable> variables_;  // All that hold pointers, in order of address.
  Variable last_{};                // Ends the list.
  Variable* pending_ = &last_;
};

}  // namespace mgo::stack
