#include "runtime/stack/object_stack.h"

#include <gtest/gtest.h>

#include <random>
#include <set>
#include <vector>

namespace mgo::stack {
namespace {

// A frame whose only live variable follows its header.
struct Shape {
  abi::FrameMap map;
  abi::FrameMap::Range variable{8, 8};
  explicit Shape(uint32_t size) : map{size, 16, 1} {}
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
    if (frame < state.objectLow || frame + shape.map.frameSize > state.objectLimit) {
      frame = stack.grow(shape.map.frameSize, kLimit, cache);
      ++growths;
    }
    reinterpret_cast<abi::ObjectFrame*>(frame)->map = &shape.map;
    state.objectTop = frame + shape.map.frameSize;
    frames.push_back(frame);
  }
  void pop() {
    state.objectTop = frames.back();
    frames.pop_back();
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
    if (random() % 7 == 0) state.objectTop = stack.stableTop();
    scanned.clear();
    stack.scan(false, [](const void* start, size_t) { scanned.insert(reinterpret_cast<uintptr_t>(start) - 8); });
    ASSERT_EQ(scanned, std::set(frames.begin(), frames.end())) << "step " << step;
  }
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
