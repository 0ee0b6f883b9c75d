#include "runtime/stack/blocks.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <random>
#include <vector>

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
  EXPECT_TRUE(hasIdleBlocks());
  releaseIdleBlocks();
  EXPECT_FALSE(hasIdleBlocks());
}

TEST(Blocks, SurvivorsKeepOnlyTheirOwnPages) {
  for (size_t size : {48, 1000, 10'000}) {
    BlockCache cache;
    std::vector<char*> blocks(8 * kSlabSize / size);
    for (char*& block : blocks) block = static_cast<char*>(std::memset(cache.allocate(size), 1, size));
    size_t stride = kSlabSize / 4 / size;
    for (size_t i = 0; i < blocks.size(); ++i) {
      if (i % stride != 0) cache.free(blocks[i], size);
    }
    cache.flush();
    releaseIdleBlocks();
    releaseIdleBlocks();
    size_t resident = std::ranges::count_if(blocks, [&](const char* block) { return block[size / 2] == 1; });
    EXPECT_LT(resident, blocks.size() / 10) << size;
    for (size_t i = 0; i < blocks.size(); i += stride) {
      EXPECT_EQ(std::count(blocks[i], blocks[i] + size, 1), size);
      cache.free(blocks[i], size);
    }
    cache.flush();
  }
}

}  // namespace
}  // namespace mgo::stack
