#include "runtime/netpoll/descriptor.h"

#include <gtest/gtest.h>

#include <thread>

namespace mgo::netpoll {
namespace {

struct Waiter {
  Waiter* nextPollWaiter = nullptr;
  os::Event woken;
};

class DescriptorTest : public testing::Test {
 protected:
  Status wait(Direction direction = kRead) {
    return descriptor.wait(direction, &waiter, [](int64_t) {});
  }
  Waiter* report(Direction direction = kRead) { return descriptor.report(direction, generation); }

  Descriptor<Waiter> descriptor;
  uint16_t generation = descriptor.open();
  Waiter waiter;
};

TEST_F(DescriptorTest, AReportBetweenTheAttemptAndTheWaitIsKept) {
  EXPECT_EQ(descriptor.prepare(kRead), kGoAhead);
  EXPECT_EQ(report(), nullptr);
  EXPECT_EQ(wait(), kGoAhead);
  EXPECT_EQ(descriptor.prepare(kRead), kGoAhead);
  EXPECT_EQ(wait(), kPark);
  EXPECT_EQ(report(kWrite), nullptr);
  EXPECT_EQ(report(), &waiter);
  EXPECT_EQ(report(), nullptr);
}

TEST_F(DescriptorTest, AReportForAnEarlierDescriptorIsDropped) {
  uint16_t old = std::exchange(generation, descriptor.open());
  EXPECT_EQ(wait(), kPark);
  EXPECT_EQ(descriptor.report(kRead, old), nullptr);
  EXPECT_EQ(descriptor.report(kRead, generation), &waiter);
}

TEST_F(DescriptorTest, ClosingWakesWaitersAndRefusesNewOnes) {
  EXPECT_EQ(wait(), kPark);
  EXPECT_EQ(descriptor.close(kRead), &waiter);
  EXPECT_EQ(descriptor.prepare(kRead), kClosing);
  EXPECT_EQ(wait(), kClosing);
}

TEST_F(DescriptorTest, AnAlarmThatRingsEarlyIsToldTheRealDeadline) {
  const int64_t kDeadline = os::kNever - 1;
  descriptor.setDeadline(kRead, kDeadline);
  EXPECT_EQ(wait(), kPark);
  int64_t pending = -1;
  auto note = [&](int64_t deadline) { pending = deadline; };
  EXPECT_EQ(descriptor.expire(kRead, kDeadline - 1, note), nullptr);
  EXPECT_EQ(pending, kDeadline);
  EXPECT_EQ(descriptor.expire(kRead, kDeadline, note), &waiter);
  EXPECT_EQ(pending, 0);
}

TEST_F(DescriptorTest, NobodyWaitsAfterTheDeadline) {
  descriptor.setDeadline(kRead, 100);
  EXPECT_EQ(wait(), kTimedOut);
  EXPECT_EQ(descriptor.prepare(kRead), kTimedOut);
  EXPECT_EQ(descriptor.prepare(kWrite), kGoAhead);
}

// The "kernel" delivers one byte with one report, and the next only when that has been read.
TEST_F(DescriptorTest, NoReportIsLostInARace) {
  std::atomic<bool> hasByte = false;
  std::jthread kernel([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (hasByte.exchange(true)) {
        std::this_thread::yield();
      } else if (Waiter* asleep = report()) {
        asleep->woken.signal();
      }
    }
  });
  for (int bytes = 0; bytes < 5000;) {
    ASSERT_EQ(descriptor.prepare(kRead), kGoAhead);
    if (hasByte.exchange(false)) {
      ++bytes;
      continue;
    }
    if (bytes % 16 == 0) std::this_thread::yield();
    ASSERT_TRUE(wait() != kPark || waiter.woken.wait(os::monotonicTime() + 30 * os::kSecond)) << "byte " << bytes;
  }
}

}  // namespace
}  // namespace mgo::netpoll
