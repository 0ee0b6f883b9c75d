#include "runtime/sched/run_queue.h"

#include <gtest/gtest.h>

#include <random>
#include <thread>
#include <vector>

namespace mgo::sched {
namespace {

// Not atomic, so ThreadSanitizer checks that taking an item also takes over its memory.
struct Item {
  int pushed = 0;
  int taken = 0;
};

using TinyQueue = RunQueue<Item, 4>;

TEST(RunQueue, OverflowMovesTheOlderHalfInOrder) {
  Item items[5];
  TinyQueue queue;
  GlobalQueue<Item> global;
  for (Item& item : items) queue.push(&item, global);
  Item* spilled[4] = {};
  ASSERT_EQ(global.pop(spilled), 2);
  EXPECT_EQ(spilled[0], &items[0]);
  EXPECT_EQ(spilled[1], &items[1]);
  for (int i = 2; i < 5; ++i) EXPECT_EQ(queue.pop(), &items[i]);
  EXPECT_TRUE(queue.isEmpty());
}

TEST(GlobalQueue, KeepsItsOrderWhenItGrowsWhileWrapped) {
  std::vector<Item> items(5000);
  GlobalQueue<Item> queue;
  size_t popped = 0;
  auto expectNext = [&] {
    Item* item = nullptr;
    queue.pop({&item, 1});
    return item == &items[popped++];
  };
  for (size_t i = 0; i < items.size(); ++i) {
    queue.push(&items[i]);
    ASSERT_TRUE(i % 3 != 0 || expectNext());
  }
  while (queue.size() != 0) ASSERT_TRUE(expectNext());
  EXPECT_EQ(popped, items.size());
}

TEST(RunQueue, EveryItemIsTakenOnceUnderContention) {
  constexpr unsigned kSeed = 7;
  SCOPED_TRACE(testing::Message() << "seed " << kSeed);
  std::vector<Item> items(200'000);
  TinyQueue queue;
  GlobalQueue<Item> global;
  std::atomic<size_t> stolen = 0;
  auto take = [](Item* item) {
    if (item != nullptr) item->taken += item->pushed;
  };
  {
    auto steal = [&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        Item* batch[TinyQueue::kHalf];
        uint32_t count = queue.takeHalf(batch);
        std::ranges::for_each(std::span(batch, count), take);
        stolen.fetch_add(count, std::memory_order_relaxed);
        take(queue.takeNext());
      }
    };
    std::jthread thieves[] = {std::jthread(steal), std::jthread(steal)};
    std::mt19937 random(kSeed);
    for (Item& item : items) {
      item.pushed = 1;
      if (Item* last = random() % 2 == 0 ? queue.swapNext(&item) : &item) queue.push(last, global);
      if (random() % 3 == 0) take(queue.pop());
      // Go on only once the thieves are really at work.
      while (queue.size() != 0 && stolen.load(std::memory_order_relaxed) == 0) std::this_thread::yield();
    }
  }
  take(queue.takeNext());
  while (!queue.isEmpty()) take(queue.pop());
  for (Item* item = nullptr; global.pop({&item, 1}) != 0;) take(item);
  EXPECT_EQ(std::ranges::count(items, 1, &Item::taken), items.size());
}

}  // namespace
}  // namespace mgo::sched
