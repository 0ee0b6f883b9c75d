// Memory that grows in place.
//
// The arena and the tables that describe it lie at fixed addresses, far below where the kernel
// puts other mappings and far above the program. So their addresses are constants in the code, a
// table never moves under a reader, and nothing is reserved ahead that `ulimit -v` would count.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mgo::heap {

constexpr uintptr_t kArenaBase = 0xc0'0000'0000;  // Where Go has long had its heap, so %p looks familiar.
constexpr size_t kArenaCapacity = size_t{1} << 40;

enum class Table : uint8_t {
  kPageMap,
  kPageSet,
  kSpans,
  kForever,
  kGreyQueue,
  kReachedBits,
  kReachedStack,
  kLeakWaits,
  kLeakSuspects
};
constexpr size_t kTableCapacity = size_t{1} << 37;

constexpr uintptr_t baseOf(Table table) {
  return kArenaBase + kArenaCapacity + static_cast<size_t>(table) * kTableCapacity;
}

constexpr size_t roundUp(size_t n, size_t unit) { return (n + unit - 1) / unit * unit; }

// One table's memory. Its owner's lock guards it.
template <Table kTable, typename T>
class Region {
 public:
  static T* data() { return reinterpret_cast<T*>(baseOf(kTable)); }

  // Makes sure that so many elements are mapped. New ones are zero.
  void reserve(size_t count);

 private:
  size_t mapped_ = 0;
};

// Extends the `mapped` bytes at `base` to at least `wanted`, and returns their new number.
size_t growTable(uintptr_t base, size_t mapped, size_t wanted);
// The bytes of all tables together.
size_t tableBytes();

template <Table kTable, typename T>
void Region<kTable, T>::reserve(size_t count) {
  if (count * sizeof(T) > mapped_) mapped_ = growTable(baseOf(kTable), mapped_, count * sizeof(T));
}

// Returns zeroed memory that is never scanned or freed. `alignment` is a power of two.
void* allocateForever(size_t size, size_t alignment);

[[noreturn]] void outOfMemory(size_t request);

}  // namespace mgo::heap
