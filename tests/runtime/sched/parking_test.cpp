#include "runtime/sched/parking.h"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

namespace mgo::sched {
namespace {

TEST(Parking, WhoeverComesSecondGetsTheGoroutine) {
  Parking parking;
  for (int round = 0; round < 2; ++round) {
    EXPECT_TRUE(parking.commit());
    EXPECT_TRUE(parking.wake());
    EXPECT_FALSE(parking.wake());
    EXPECT_TRUE(parking.woken());
    EXPECT_FALSE(parking.commit());
  }
}

TEST(Parking, ARaceNeitherLosesNorDoublesAWakeUp) {
  struct Race {
    Parking parking;
    int stack = 0;
    int message = 0;
    int resumedWith = 0;
    void resume() { resumedWith += stack + message; }
  };
  std::vector<Race> races(200'000);
  std::atomic<int> ready = 0;
  auto together = [&] {
    for (++ready; ready < 2;) std::this_thread::yield();
  };
  std::jthread waker([&] {
    together();
    for (Race& race : races) {
      race.message = 1;
      if (race.parking.wake()) race.resume();
    }
  });
  together();
  for (Race& race : races) {
    race.stack = 2;
    if (!race.parking.commit()) race.resume();
  }
  waker.join();
  for (const Race& race : races) ASSERT_EQ(race.resumedWith, 3);
}

}  // namespace
}  // namespace mgo::sched
