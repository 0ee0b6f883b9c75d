#include "runtime/heap/size_class.h"

#include <gtest/gtest.h>

#include <set>

namespace mgo::heap {
namespace {

std::set<size_t> slotSizes() {
  std::set<size_t> sizes;
  for (size_t size = kWordSize; size <= abi::kMaxShapeSize; size += kWordSize) sizes.insert(size);
  for (size_t sizeClass = 1; sizeClass < kClassCount; sizeClass++) {
    sizes.insert({kClassSizes[sizeClass], trailedSlotSize(sizeClass)});
  }
  return sizes;
}

TEST(SizeClass, IsTheSmallestThatFits) {
  for (size_t size = 1; size <= kMaxSmallSize; size++) {
    ASSERT_GE(kClassSizes[classOf(size)], size);
    ASSERT_LT(kClassSizes[classOf(size) - 1], size);
  }
}

TEST(SizeClass, UsableSizesAreGos) {
  EXPECT_EQ(usableSize(33, false), 48U);
  EXPECT_EQ(usableSize(512, true), 512U);
  EXPECT_EQ(usableSize(520, true), 568U);
  EXPECT_EQ(usableSize(1024, false), 1024U);
  EXPECT_EQ(usableSize(1024, true), 1144U);
  EXPECT_EQ(usableSize(32768, true), 32768U);
  EXPECT_EQ(usableSize(32769, false), 40960U);
}

TEST(SizeClass, TheUsableSizeLeavesRoomForTheTrailer) {
  for (size_t size = kWordSize; size <= kMaxTrailedSize; size += kWordSize) {
    size_t usable = usableSize(size, true);
    ASSERT_GE(usable, size);
    ASSERT_EQ(trailedClassOf(usable), trailedClassOf(size));
    ASSERT_EQ(usable + kWordSize, trailedSlotSize(trailedClassOf(size)));
  }
}

TEST(SizeClass, EveryOffsetOfEverySpanFindsItsSlot) {
  for (size_t slotSize : slotSizes()) {
    for (bool roomy : {false, true}) {
      size_t bytes = spanPages(slotSize, roomy) * kPageSize;
      ASSERT_GE(bytes, slotSize);
      ASSERT_LT((bytes - 1) / slotSize, kMaxSlots) << slotSize;
      size_t wrong = 0;
      for (size_t offset = 0; offset < bytes; offset++)
        wrong += offset * reciprocalOf(slotSize) >> 32 != offset / slotSize;
      ASSERT_EQ(wrong, 0U) << slotSize;
    }
  }
}

}  // namespace
}  // namespace mgo::heap
