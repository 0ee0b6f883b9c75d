// Which pages of the arena are free, and which of them still take up memory.
//
// It is a bitmap, so adjacent free runs need no coalescing. Allocation is address-ordered first fit, which keeps the
// heap packed at the bottom of the arena, and the scavenger releases pages from the top.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace mgo::heap {

struct PageRange {
  size_t first = 0;
  size_t count = 0;
  size_t end() const { return first + count; }
};

class PageSet {
 public:
  // Sixty-four pages. A dirty page has been used since the system gave it to us; a clean one is zero.
  struct Word {
    uint64_t free;
    uint64_t dirty;
  };
  static constexpr size_t kWordPages = 64;

  // Adds clean, free pages at the top. `words` now has room for `pages`, a multiple of kWordPages.
  void grow(Word* words, size_t pages);

  // Returns the first page of the lowest free run of `count` pages. If there is none, the answer is
  // the start of the free run at the top, which growing the set would make long enough.
  size_t find(size_t count);
  // Returns the highest run of pages that are free and dirty, cut to `limit` pages. It may be empty.
  PageRange findDirty(size_t limit);

  // Returns the length of the shortest prefix of the range that has all its dirty pages.
  size_t dirtyPrefix(PageRange range) const;
  // Free pages become used, and so dirty.
  void take(PageRange range);
  // Used pages become free.
  void give(PageRange range, bool dirty);

  size_t pages() const { return pages_; }
  size_t freePages() const { return freePages_; }
  size_t dirtyPages() const { return dirtyPages_; }  // Free or not.

 private:
  static constexpr size_t kHintedCounts = 32;

  size_t search(size_t from, size_t count) const;

  Word* words_ = nullptr;
  size_t pages_ = 0;
  size_t freePages_ = 0;
  size_t dirtyPages_ = 0;
  std::array<size_t, kHintedCounts> noRunBelow_{};  // No run of i + 1 free pages starts below element i.
  size_t noDirtyFromWord_ = 0;                      // No page from this word on is both free and dirty.
};

}  // namespace mgo::heap
