#include "runtime/gc/pointer_slots.h"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace mgo::gc {
namespace {

TEST(PointerSlots, AnyStretchOfAnyArrayGivesExactlyItsPointers) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 20000; trial++) {
    size_t stride = 1 + random() % (1 << random() % 9);
    size_t pointerWords = 1 + random() % stride;
    std::vector<uint64_t> layout{stride * heap::kWordSize, pointerWords, 0, 0, 0, 0};
    uint64_t* mask = &layout[2];
    for (size_t word = 0; word < pointerWords; word++) mask[word / 64] |= (random() % 2) << word % 64;

    size_t from = random() % 2 * (random() % 600);
    size_t to = from + random() % 600;
    std::vector<size_t> expected, found;
    for (size_t word = from; word < to; word++) {
      if ((mask[word % stride / 64] >> word % stride % 64 & 1) != 0) expected.push_back(word);
    }
    forEachMask(0, from, to, *reinterpret_cast<abi::Layout*>(layout.data()), [&](uintptr_t address, uint64_t bits) {
      for (; bits != 0; bits &= bits - 1) found.push_back(address / heap::kWordSize + std::countr_zero(bits));
    });
    ASSERT_EQ(found, expected) << "trial " << trial;
  }
}

}  // namespace
}  // namespace mgo::gc
