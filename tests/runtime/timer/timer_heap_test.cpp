#include "runtime/timer/timer_heap.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>
#include <vector>

namespace mgo::timer {
namespace {

TimerHeap::Entry next(TimerHeap& heap) {
  while (true) {
    if (std::optional<TimerHeap::Entry> entry = heap.pop()) return *entry;
  }
}

TEST(TimerHeap, SleepersComeOutInOrder) {
  std::mt19937 random(1);
  TimerHeap heap;
  std::multiset<int64_t> times;
  for (int i = 0; i < 3000; ++i) {
    int64_t when = *times.insert(static_cast<int64_t>(random() % 1000));
    heap.add(reinterpret_cast<G*>(when * 64), when);
  }
  for (int64_t when : times) {
    TimerHeap::Entry entry = next(heap);
    ASSERT_EQ(entry.when, when);
    ASSERT_EQ(entry.alarm(), nullptr);
    ASSERT_EQ(entry.sleeper(), reinterpret_cast<G*>(when * 64));
  }
  EXPECT_EQ(heap.earliest(), os::kNever);
}

TEST(TimerHeap, AnAlarmThatIsPutOffMovesOnlyWhenItsOldTimeComes) {
  TimerHeap heap;
  Alarm alarm{};
  heap.set(alarm, 10);
  heap.set(alarm, 30);
  heap.set(alarm, 20);
  EXPECT_EQ(heap.earliest(), 10);
  EXPECT_FALSE(heap.pop().has_value());
  EXPECT_EQ(heap.earliest(), 20);
  EXPECT_EQ(next(heap).alarm(), &alarm);
}

TEST(TimerHeap, AlarmsAgreeWithAModel) {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    std::vector<Alarm> alarms(seed * 2);
    std::map<Alarm*, int64_t> model;
    TimerHeap heap;
    for (int step = 0; step < 1000; ++step) {
      Alarm& alarm = alarms[random() % alarms.size()];
      unsigned action = random() % 5;
      if (action == 0) {
        ASSERT_EQ(heap.cancel(alarm), model.erase(&alarm) == 1);
      } else if (action == 1 && !model.empty()) {
        TimerHeap::Entry first = next(heap);
        for (auto [unused, when] : model) ASSERT_LE(first.when, when);
        ASSERT_EQ(model.extract(first.alarm()).mapped(), first.when);
      } else {
        auto when = static_cast<int64_t>(random() % 100);
        ASSERT_EQ(heap.set(alarm, when), !model.insert_or_assign(&alarm, when).second);
      }
      int64_t earliest = os::kNever;
      for (auto [unused, when] : model) earliest = std::min(earliest, when);
      ASSERT_LE(heap.earliest(), earliest);
      ASSERT_EQ(heap.entries().size(), model.size());
    }
  }
}

}  // namespace
}  // namespace mgo::timer
