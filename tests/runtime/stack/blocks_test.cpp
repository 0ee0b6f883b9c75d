#include "runtime/stack/blocks.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace mgo::stack {
namespace {

TEST(Blocks, EachSizeGetsTheSmallestClassThatFits) {
  for (size_t size = 1; size <= kMaxBlockSize; ++size) {
    unsigned sizeClass = classOf(size);
    ASSERT_TRUE(sizeOfClass(sizeClass) >= size && (sizeClass == 0 || sizeOfClass(sizeClass - 1) < size)) << size;
  }
}

TEST(Blocks, NeverOverlapAndAllComeBack) {
  std::mt19937 random(1);
  BlockCache caches[2];
  std::map<char*, size_t> live;
  for (int step = 0; step < 20'000; ++step) {
    size_t size = 1 + random() % (size_t{16} << random() % 16);
    auto [block, isNew] = live.emplace(static_cast<char*>(caches[random() % 2].allocate(size)), size);
    ASSERT_TRUE(isNew);
    ASSERT_TRUE(std::next(block) == live.end() || block->first + size <= std::next(block)->first);
    ASSERT_TRUE(block == live.begin() || std::prev(block)->first + std::prev(block)->second <= block->first);
    if (random() % 4 == 0) continue;
    auto victim = block == live.begin() ? block : std::prev(block);
    caches[random() % 2].free(victim->first, victim->second);
    live.erase(victim);
  }
  for (auto [block, size] : live) caches[0].free(block, size);
  for (BlockCache& cache : caches) cache.flush();
  EXPECT_EQ(blockBytes(), 0);
  EXPECT_TRUE(hasEmptySlabs());
  releaseEmptySlabs();
  EXPECT_FALSE(hasEmptySlabs());
}

}  // namespace
}  // namespace mgo::stack
