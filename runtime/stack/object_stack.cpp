#include "runtime/stack/object_stack.h"

#include <algorithm>
#include <new>

#include "runtime/os/system.h"

namespace mgo::stack {

struct ObjectStack::Chunk {
  Chunk* older;
  uint32_t size;  // Both count this header.
  uint32_t used;

  uintptr_t at(size_t offset) const { return reinterpret_cast<uintptr_t>(this) + offset; }
  uintptr_t low() const { return at(sizeof(Chunk)); }
  bool contains(uintptr_t top) const { return top >= low() && top <= at(size); }
};

ObjectStack::Chunk* ObjectStack::newest() const {
  return state_.objectLow == 0 ? nullptr : reinterpret_cast<Chunk*>(state_.objectLow) - 1;
}

// Returns the chunk with the newest frame, or null, and sets `top` to the end of that frame.
ObjectStack::Chunk* ObjectStack::chunkInUse(uintptr_t& top) const {
  top = state_.objectTop;
  Chunk* chunk = newest();
  while (chunk != nullptr && !chunk->contains(top)) chunk = chunk->older;
  if (chunk == nullptr || top != chunk->low()) return chunk;
  chunk = chunk->older;  // grow() leaves no empty chunk behind.
  top = chunk == nullptr ? 0 : chunk->at(chunk->used);
  return chunk;
}

void ObjectStack::setNewest(Chunk* chunk, uintptr_t top) {
  state_.objectTop = top;
  state_.objectLow = chunk == nullptr ? 0 : chunk->low();
  state_.objectLimit = chunk == nullptr ? 0 : chunk->at(chunk->size);
}

namespace {

template <typename Chunk>
void freeUpTo(Chunk* chunk, const Chunk* keep, BlockCache& cache) {
  while (chunk != keep) {
    Chunk* older = chunk->older;
    cache.free(chunk, chunk->size);
    chunk = older;
  }
}

}  // namespace

uintptr_t ObjectStack::grow(size_t frameSize, size_t limit, BlockCache& cache) {
  constexpr size_t kMaxGrowth = 32 << 20;
  uintptr_t top = 0;
  Chunk* inUse = chunkInUse(top);
  if (inUse != nullptr) inUse->used = top - inUse->at(0);

  size_t needed = sizeof(Chunk) + frameSize;
  Chunk* chunk = newest();
  if (chunk != inUse && chunk->size >= needed) {
    freeUpTo(chunk->older, inUse, cache);
    chunk->older = inUse;
  } else {
    size_t total = needed;
    for (const Chunk* older = inUse; older != nullptr; older = older->older) total += older->used;
    if (total > limit) return 0;
    size_t size = blockSize(std::max(needed, chunk == nullptr ? 0 : std::min(size_t{chunk->size} * 2, kMaxGrowth)));
    freeUpTo(chunk, inUse, cache);
    chunk = new (cache.allocate(size)) Chunk{inUse, static_cast<uint32_t>(size), 0};
  }
  setNewest(chunk, chunk->low());
  return chunk->low();
}

void ObjectStack::trim(BlockCache& cache) {
  // Small chunks stay, or a busy goroutine would have to grow its stack again after each collection.
  constexpr size_t kWorthFreeing = 2048;
  if (state_.objectLimit - state_.objectLow < kWorthFreeing) return;
  uintptr_t top = 0;
  Chunk* inUse = chunkInUse(top);
  freeUpTo(newest(), inUse, cache);
  setNewest(inUse, top);
  if (inUse == nullptr || state_.objectLimit - top < 2 * kMaxBlockSize) return;
  uintptr_t unused = (top + kMaxBlockSize) / os::kPageSize * os::kPageSize;
  os::discard(reinterpret_cast<void*>(unused), state_.objectLimit - unused);
}

void ObjectStack::freeChunks(BlockCache& cache) {
  freeUpTo<Chunk>(newest(), nullptr, cache);
  setNewest(nullptr, 0);
}

uintptr_t ObjectStack::stableTop() const {
  uintptr_t top = 0;
  chunkInUse(top);
  return top;
}

void ObjectStack::scan(bool interrupted, void (*visit)(const void*, size_t)) const {
  uintptr_t top = 0;
  for (const Chunk* chunk = chunkInUse(top); chunk != nullptr; chunk = chunk->older) {
    uintptr_t end = chunk->contains(top) ? top : chunk->at(chunk->used);
    for (uintptr_t address = chunk->low(); address < end;) {
      const auto* frame = reinterpret_cast<const char*>(address);
      const abi::FrameMap& map = *reinterpret_cast<const abi::ObjectFrame*>(frame)->map;
      address += map.frameSize;
      if (interrupted && address == top) {
        visit(frame, map.pointerBytes);
        continue;
      }
      for (uint32_t i = 0; i < map.rangeCount; ++i) visit(frame + map.ranges()[i].offset, map.ranges()[i].size);
    }
  }
}

}  // namespace mgo::stack
