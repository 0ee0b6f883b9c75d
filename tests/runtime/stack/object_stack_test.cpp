#include "runtime/stack/object_stack.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <vector>

namespace mgo::stack {
namespace {

// A frame with a variable of one word in each word after its header, up to four. Only the first is live.
struct Shape {
  abi::FrameLayout layout;
  uint32_t ends[4] = {16, 24, 32, 40};
  abi::FrameMap map{&layout, 1};
  abi::FrameMap::Range live{0, 1};
  explicit Shape(uint32_t size) : layout{size, std::min(size / 8 - 1, 4U)} {}
};

constexpr size_t kLimit = size_t{1} << 30;

std::set<uintptr_t> scanned;

class ObjectStackTest : public testing::Test {
 protected:
  void TearDown() override {
    stack.freeAll(cache);
    cache.flush();
    EXPECT_EQ(blockBytes(), 0);
  }

  // What generated code does.
  void push(const Shape& shape) {
    uintptr_t frame = state.objectTop;
    if (frame < state.objectLow || frame + shape.layout.size > state.objectLimit) {
      frame = stack.grow(shape.layout.size, kLimit, cache);
      ++growths;
    }
    reinterpret_cast<abi::ObjectFrame*>(frame)->map = &shape.map;
    std::fill_n(reinterpret_cast<uintptr_t*>(frame) + 1, shape.layout.variableCount, 0);
    state.objectTop = frame + shape.layout.size;
    frames.push_back(frame);
  }
  void pop() {
    state.objectTop = frames.back();
    frames.pop_back();
  }

  // Returns the address of each variable that is scanned.
  std::set<uintptr_t> scan(uintptr_t root = 0, bool interrupted = false) {
    scanned.clear();
    ObjectScan objects(state, cache);
    objects.follow(reinterpret_cast<const void*>(root));
    objects.finish(interrupted, [](const void* start, size_t) {
      EXPECT_TRUE(scanned.insert(reinterpret_cast<uintptr_t>(start)).second);
    });
    return scanned;
  }

  abi::GoroutineState state{};
  ObjectStack stack{state};
  BlockCache cache;
  std::vector<uintptr_t> frames;
  int growths = 0;
};

TEST_F(ObjectStackTest, ScanningFindsExactlyTheLiveFrames) {
  const Shape shapes[] = {Shape(16), Shape(16), Shape(48), Shape(200), Shape(5000), Shape(300'000)};
  std::mt19937 random(1);
  for (int step = 0; step < 20'000; ++step) {
    frames.empty() || random() % 100 < 46 ? push(shapes[random() % std::size(shapes)]) : pop();
    if (random() % 7 == 0) stack.trim(cache);
    if (random() % 7 == 0 && !frames.empty())  // As a recovery does.
      state.objectTop = frames.back() + reinterpret_cast<abi::ObjectFrame*>(frames.back())->map->layout->size;
    std::set<uintptr_t> expected;
    for (uintptr_t frame : frames) expected.insert(frame + 8);
    ASSERT_EQ(scan(), expected) << "step " << step;
  }
}

TEST_F(ObjectStackTest, ScanningFollowsPointersToVariables) {
  const Shape shape(40);
  push(shape);
  push(shape);
  uintptr_t older = frames[0];
  uintptr_t newer = frames[1];
  auto point = [](uintptr_t from, uintptr_t to) { *reinterpret_cast<uintptr_t*>(from) = to; };
  point(newer + 8, older + 19);
  point(older + 16, newer + 8);
  point(newer + 16, older + 24);
  point(newer + 24, newer);  // A header is no variable.
  EXPECT_EQ(scan(0, /*interrupted=*/true),
            (std::set{older + 8, older + 16, older + 24, newer + 8, newer + 16, newer + 24, newer + 32}));
  EXPECT_EQ(scan(newer + 16), (std::set{older + 8, older + 16, older + 24, newer + 8, newer + 16}));
  state.defers = reinterpret_cast<void*>(older + 24);
  EXPECT_EQ(scan(), (std::set{older + 8, older + 16, older + 24, newer + 8}));
}

TEST_F(ObjectStackTest, ALoopAcrossChunksSoonStopsGrowing) {
  const Shape shape(48);
  for (int round = 0; round < 1000; ++round) {
    for (int depth = 0; depth < 20; ++depth) push(shape);
    while (!frames.empty()) pop();
  }
  EXPECT_LT(growths, 10);
}

TEST_F(ObjectStackTest, RefusesToPassItsLimit) { EXPECT_EQ(stack.grow(kLimit, kLimit, cache), 0); }

}  // namespace
}  // namespace mgo::stack
