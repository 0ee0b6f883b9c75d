#include "runtime/heap/page_set.h"

#include <algorithm>
#include <bit>

namespace mgo::heap {
namespace {

constexpr size_t kBits = PageSet::kWordPages;

// Calls visit(index, mask) for each word that the range touches.
template <typename Visit>
void forEachWord(PageRange range, Visit visit) {
  for (size_t page = range.first; page < range.end();) {
    size_t count = std::min(range.end() - page, kBits - page % kBits);
    visit(page / kBits, ~uint64_t{0} >> (kBits - count) << page % kBits);
    page += count;
  }
}

// Keeps each bit that is the lowest of `count` set bits in a row.
uint64_t startsOfRuns(uint64_t bits, size_t count) {
  for (size_t length = 1; length < count;) {
    size_t step = std::min(length, count - length);
    bits &= bits >> step;
    length += step;
  }
  return bits;
}

}  // namespace

void PageSet::grow(Word* words, size_t pages) {
  words_ = words;
  // The hints hold: find never moves one past the start of the free run at the top.
  std::fill(words + pages_ / kBits, words + pages / kBits, Word{.free = ~uint64_t{0}, .dirty = 0});
  freePages_ += pages - pages_;
  pages_ = pages;
}

size_t PageSet::search(size_t from, size_t count) const {
  size_t run = 0;  // Of free pages, ending where the current word starts.
  for (size_t index = from / kBits; index < pages_ / kBits; index++) {
    uint64_t free = words_[index].free;
    size_t lowest = std::countr_one(free);
    if (run + lowest >= count) return index * kBits - run;
    if (lowest == kBits) {
      run += kBits;
      continue;
    }
    uint64_t starts = free != 0 && count < kBits ? startsOfRuns(free, count) : 0;
    if (starts != 0) return index * kBits + std::countr_zero(starts);
    run = std::countl_one(free);
  }
  return pages_ - run;
}

size_t PageSet::find(size_t count) {
  size_t hinted = std::min(count, kHintedCounts);
  size_t& hint = noRunBelow_[hinted - 1];
  hint = search(hint, hinted);
  return count == hinted ? hint : search(hint, count);
}

PageRange PageSet::findDirty(size_t limit) {
  auto candidates = [&](size_t index) { return words_[index].free & words_[index].dirty; };
  while (noDirtyFromWord_ > 0 && candidates(noDirtyFromWord_ - 1) == 0) noDirtyFromWord_--;
  if (noDirtyFromWord_ == 0) return {};

  size_t end = noDirtyFromWord_ * kBits - std::countl_zero(candidates(noDirtyFromWord_ - 1));
  size_t first = end;
  while (first > 0 && end - first < limit && (candidates((first - 1) / kBits) >> (first - 1) % kBits & 1) != 0) first--;
  return {first, end - first};
}

size_t PageSet::dirtyPrefix(PageRange range) const {
  size_t end = range.first;
  forEachWord(range, [&](size_t index, uint64_t mask) {
    if (uint64_t dirty = words_[index].dirty & mask) end = index * kBits + std::bit_width(dirty);
  });
  return end - range.first;
}

void PageSet::take(PageRange range) {
  forEachWord(range, [&](size_t index, uint64_t mask) {
    Word& word = words_[index];
    dirtyPages_ += std::popcount(mask & ~word.dirty);
    word.free &= ~mask;
    word.dirty |= mask;
  });
  freePages_ -= range.count;
}

void PageSet::give(PageRange range, bool dirty) {
  forEachWord(range, [&](size_t index, uint64_t mask) {
    words_[index].free |= mask;
    if (!dirty) words_[index].dirty &= ~mask;
  });
  freePages_ += range.count;
  if (dirty) {
    noDirtyFromWord_ = std::max(noDirtyFromWord_, (range.end() + kBits - 1) / kBits);
  } else {
    dirtyPages_ -= range.count;
  }
  // A new run of i + 1 pages includes one of these, so it starts at most i pages before them.
  for (size_t i = 0; i < kHintedCounts; i++) {
    noRunBelow_[i] = std::min(noRunBelow_[i], range.first - std::min(range.first, i));
  }
}

}  // namespace mgo::heap
