#include "runtime/os/lock.h"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

namespace mgo::os {
namespace {

TEST(Lock, ExcludesOtherThreads) {
  constexpr int kThreads = 4;
  constexpr int kRounds = 20'000;
  Lock<LockRank::kChannel> lock;
  int count = 0;
  {
    std::vector<std::jthread> threads;
    threads.reserve(kThreads);
    for (int i = 0; i < kThreads; ++i) {
      threads.emplace_back([&] {
        for (int round = 0; round < kRounds; ++round) {
          Guard guard(lock);
          if (++count % 5000 == 0) std::this_thread::yield();  // So that the others go to sleep.
        }
      });
    }
  }
  EXPECT_EQ(count, kThreads * kRounds);
}

TEST(Event, KeepsOneSignalForTheNextWait) {
  Event event;
  EXPECT_FALSE(event.wait(0));
  event.signal();
  event.signal();
  EXPECT_TRUE(event.wait(0));
  EXPECT_FALSE(event.wait(monotonicTime() + kMicrosecond));
}

TEST(Settings, TheLastWholeNameWins) {
  char other[] = "GODEBUGGER=a=9";
  char settings[] = "GODEBUG=a=1,ab=2,,b=x,a=3,c";
  char* variables[] = {other, settings, nullptr};
  environment = variables;
  EXPECT_EQ(debugSetting("a"), 3);
  EXPECT_EQ(debugSetting("ab"), 2);
  EXPECT_EQ(debugSetting("b", 7), 7);
  EXPECT_EQ(debugSetting("c", 7), 7);
  environment = nullptr;
}

TEST(Printer, DropsWhatDoesNotFit) {
  char buffer[28];
  Printer out(buffer, sizeof buffer);
  out(INT64_MIN, " ", Hex{255}, " ", 12345U);
  EXPECT_EQ(std::string_view(buffer, out.length()), "-9223372036854775808 0xff 12");
}

}  // namespace
}  // namespace mgo::os
