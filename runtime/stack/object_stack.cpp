#include "runtime/stack/object_stack.h"

#include <algorithm>
#include <new>
#include <utility>

#include "runtime/os/print.h"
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
  os::check(chunk != nullptr || top == 0, "O1: the top of an object stack is in none of its chunks");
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

// Fills dead variables with 0xdd. A word of such bytes is not a valid address, so any use of it as a pointer faults.
void poison(const char* start, size_t size) { __builtin_memset(const_cast<char*>(start), 0xdd, size); }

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

bool ObjectStack::contains(const void* address) const {
  const Chunk* chunk = newest();
  while (chunk != nullptr && !chunk->contains(reinterpret_cast<uintptr_t>(address))) chunk = chunk->older;
  return chunk != nullptr;
}

// Calls visit(frame, map, isNewest).
template <typename Visit>
void ObjectStack::forEachFrame(Visit visit) const {
  uintptr_t top = 0;
  for (const Chunk* chunk = chunkInUse(top); chunk != nullptr; chunk = chunk->older) {
    uintptr_t end = chunk->contains(top) ? top : chunk->at(chunk->used);
    for (uintptr_t address = chunk->low(); address < end;) {
      const auto* frame = reinterpret_cast<const char*>(address);
      const abi::FrameMap& map = *reinterpret_cast<const abi::ObjectFrame*>(frame)->map;
      address += map.layout->size;
      os::check(address <= end, "O2: a frame passes the end of what its chunk holds");
      visit(frame, map, address == top);
    }
  }
}

// Generated code pops frames without the runtime, so this is done whenever the goroutine is scanned.
void ObjectStack::poisonPoppedFrames() const {
  constexpr size_t kMostBytes = 16 << 10;  // In each chunk. Going further would touch pages that were given back.
  uintptr_t top = 0;
  const Chunk* inUse = chunkInUse(top);
  for (const Chunk* chunk = newest(); chunk != nullptr; chunk = chunk->older) {
    uintptr_t start = chunk == inUse ? top : chunk->low();
    poison(reinterpret_cast<const char*>(start), std::min(chunk->at(chunk->size) - start, kMostBytes));
    if (chunk == inUse) break;
  }
}

ObjectScan::ObjectScan(abi::GoroutineState& state, BlockCache& cache) : stack_(state), cache_(cache) {
  size_t count = 0;
  stack_.forEachFrame([&](const char*, const abi::FrameMap& map, bool) { count += map.layout->variableCount; });
  if (count == 0) return;
  variables_ = {static_cast<Variable*>(cache.allocate(count * sizeof(Variable))), count};

  Variable* variable = variables_.data();
  stack_.forEachFrame([&](const char* frame, const abi::FrameMap& map, bool) {
    Variable* first = variable;
    const char* start = frame + sizeof(abi::ObjectFrame);
    for (uint32_t end : std::span(map.layout->ends(), map.layout->variableCount))
      *variable++ = {std::exchange(start, frame + end), frame + end, nullptr};
    // Sorting will move the records, so for now `next` only marks those that are live.
    for (abi::FrameMap::Range range : std::span(map.ranges(), map.rangeCount)) {
      for (Variable& live : std::span(first + range.first, first + range.end)) live.next = &last_;
    }
  });
  std::ranges::sort(variables_, {}, &Variable::start);
  for (Variable& each : variables_) {
    if (std::exchange(each.next, nullptr) != nullptr) reach(each);
  }
  follow(state.defers);
  follow(state.panics);
}

ObjectScan::~ObjectScan() {
  if (!variables_.empty()) cache_.free(variables_.data(), variables_.size_bytes());
}

void ObjectScan::reach(Variable& variable) {
  if (variable.next == nullptr) variable.next = std::exchange(pending_, &variable);
}

void ObjectScan::follow(const void* pointer) {
  const auto* address = static_cast<const char*>(pointer);
  if (variables_.empty() || address < variables_.front().start || address >= variables_.back().end) return;
  Variable& nearest = std::ranges::upper_bound(variables_, address, {}, &Variable::start)[-1];
  if (address < nearest.end) reach(nearest);
}

void ObjectScan::followWords(const void* start, size_t size) {
  // Another goroutine may be writing the value that this one waits to receive.
  for (const void* const& word : std::span(static_cast<const void* const*>(start), size / sizeof(void*)))
    follow(__atomic_load_n(&word, __ATOMIC_RELAXED));
}

void ObjectScan::finish(bool interrupted, Visit visit) {
  if (interrupted) {
    stack_.forEachFrame([&](const char* frame, const abi::FrameMap& map, bool isNewest) {
      for (uint32_t end : std::span(map.layout->ends(), isNewest ? map.layout->variableCount : 0))
        follow(frame + end - 1);
    });
  }
  while (pending_ != &last_) {
    const Variable& variable = *std::exchange(pending_, pending_->next);
    visit(variable.start, variable.end - variable.start);
    followWords(variable.start, variable.end - variable.start);
  }

  // A function that was interrupted may be in the middle of pushing a frame.
  if (!os::kChecked || interrupted) return;
  stack_.poisonPoppedFrames();
  for (const Variable& variable : variables_) {
    if (variable.next == nullptr) poison(variable.start, variable.end - variable.start);  // O3
  }
}

}  // namespace mgo::stack
