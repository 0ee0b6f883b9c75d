#include "runtime/heap/page_set.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace mgo::heap {
namespace {

// A PageSet beside a plain model of one.
class PageSetTest : public testing::Test {
 protected:
  struct Page {
    bool free = true;
    bool dirty = false;
  };

  size_t modelFind(size_t count) const {
    size_t run = 0;
    for (size_t page = 0; page < model.size(); page++) {
      run = model[page].free ? run + 1 : 0;
      if (run == count) return page + 1 - count;
    }
    return model.size() - run;
  }

  PageRange allocate(size_t count) {
    PageRange range{set.find(count), count};
    EXPECT_EQ(range.first, modelFind(count));
    if (range.end() > model.size()) {
      model.resize((range.end() + 63) / 64 * 64);
      set.grow(words.data(), model.size());
    }
    size_t dirtyPrefix = 0;
    for (size_t i = 0; i < count; i++) dirtyPrefix = model[range.first + i].dirty ? i + 1 : dirtyPrefix;
    EXPECT_EQ(set.dirtyPrefix(range), dirtyPrefix);
    set.take(range);
    std::fill_n(&model[range.first], count, Page{.free = false, .dirty = true});
    return range;
  }

  void free(PageRange range, bool dirty) {
    set.give(range, dirty);
    std::fill_n(&model[range.first], range.count, Page{.free = true, .dirty = dirty});
  }

  void release(size_t limit) {
    auto releasable = [&](size_t page) { return model[page].free && model[page].dirty; };
    size_t end = model.size();
    while (end > 0 && !releasable(end - 1)) end--;
    size_t count = 0;
    while (count < std::min(limit, end) && releasable(end - count - 1)) count++;

    PageRange range = set.findDirty(limit);
    ASSERT_EQ(range.count, count);
    if (count == 0) return;
    ASSERT_EQ(range.end(), end);
    set.take(range);
    free(range, /*dirty=*/false);
  }

  PageSet set;
  std::vector<PageSet::Word> words = std::vector<PageSet::Word>(4096);
  std::vector<Page> model;
};

TEST_F(PageSetTest, MergesFreeRunsAcrossWords) {
  PageRange a = allocate(50), b = allocate(50), c = allocate(50);
  allocate(1);
  free(a, true);
  free(c, true);
  EXPECT_EQ(set.find(150), 151U);
  free(b, true);
  EXPECT_EQ(set.find(150), 0U);
}

TEST_F(PageSetTest, AgreesWithTheModel) {
  std::mt19937 random(1);
  std::vector<PageRange> used;
  for (int step = 0; step < 20000 && !HasFailure(); step++) {
    if (random() % 10 == 0) {
      release(1 + random() % 100);
    } else if (random() % 100 >= used.size()) {
      used.push_back(allocate(1 + random() % (1 << random() % 9)));
    } else {
      std::swap(used[random() % used.size()], used.back());
      free(used.back(), /*dirty=*/true);
      used.pop_back();
    }
    ASSERT_EQ(set.freePages(), std::ranges::count(model, true, &Page::free));
    ASSERT_EQ(set.dirtyPages(), std::ranges::count(model, true, &Page::dirty));
  }
}

}  // namespace
}  // namespace mgo::heap
