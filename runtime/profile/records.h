// Counting by stack, and handing the counts to the library.
#pragma once

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "runtime/heap/region.h"
#include "runtime/os/lock.h"
#include "runtime/profile/call_stack.h"

namespace mgo::profile {

// Fills a buffer of the library's with words, and counts those that do not fit.
class Words {
 public:
  Words(uintptr_t* words, int64_t capacity) : words_(words), capacity_(capacity) {}

  void put(uintptr_t word) {
    if (size_ < capacity_) words_[size_] = word;
    ++size_;
  }
  int64_t size() const { return size_; }
  int64_t room() const { return capacity_ - size_; }

 private:
  uintptr_t* words_;
  int64_t capacity_;
  int64_t size_ = 0;
};

// A record is four values, a number of frames, and the pcs of those.
class Records : public Words {
 public:
  using Values = std::array<int64_t, 4>;
  static constexpr int64_t kMostWords = std::tuple_size_v<Values> + 1 + kMaxDepth;

  Records(uintptr_t* words, int64_t capacity, void** labels = nullptr) : Words(words, capacity), labels_(labels) {}

  void add(const Values& values, std::span<const uint32_t> frames, void* labels = nullptr, size_t most = kMaxDepth) {
    uintptr_t pcs[kTakenDepth];
    size_t depth = expand(frames, {pcs, most});
    for (int64_t value : values) put(value);
    put(depth);
    for (uintptr_t pc : std::span(pcs, depth)) put(pc);
    if (labels_ != nullptr && room() >= 0) mgo_swap_pointer(labels_++, labels);
  }

 private:
  void** labels_;
};

// The memory of all tables.
inline std::atomic<size_t> tableBytes;

// A hash table from a stack and a size to its Counts. Entries are never removed or moved.
template <typename Counts>
class Table {
 public:
  // It guards all the rest, and the Counts.
  os::Lock<os::LockRank::kProfile> lock;

  Counts& find(std::span<const uint32_t> frames, size_t size = 0) {
    if (chains_ == nullptr) chains_ = static_cast<Entry**>(allocate(sizeof(void*) << kChainBits));
    uint64_t hash = size;
    for (uint32_t frame : frames) hash = (std::rotl(hash, 23) + frame) * 0x9e3779b97f4a7c15;
    Entry*& chain = chains_[hash >> (64 - kChainBits)];
    for (Entry* entry = chain; entry != nullptr; entry = entry->sameChain) {
      if (entry->size == size && std::ranges::equal(entry->frames(), frames)) return entry->counts;
    }
    newest_ = chain =
        new (allocate(sizeof(Entry) + frames.size_bytes())) Entry{chain, newest_, size, frames.size(), {}};
    std::ranges::copy(frames, newest_->frames().begin());
    return newest_->counts;
  }

  // Calls visit(counts, frames, size) for each entry.
  template <typename Visit>
  void forEach(Visit visit) {
    for (Entry* entry = newest_; entry != nullptr; entry = entry->older)
      visit(entry->counts, entry->frames(), entry->size);
  }

 private:
  static constexpr unsigned kChainBits = 14;

  struct Entry {
    Entry* sameChain;
    Entry* older;
    size_t size;
    size_t depth;  // So many frames follow.
    Counts counts;
    std::span<uint32_t> frames() { return {reinterpret_cast<uint32_t*>(this + 1), depth}; }
  };

  static void* allocate(size_t size) {
    tableBytes += size;
    return heap::allocateForever(size, alignof(Entry));
  }

  Entry** chains_ = nullptr;
  Entry* newest_ = nullptr;
};

}  // namespace mgo::profile
