#include "runtime/sched/idle_set.h"

#include <gtest/gtest.h>

#include <random>
#include <semaphore>
#include <thread>

namespace mgo::sched {
namespace {

TEST(IdleSet, HandsOutNothingWhileClosedOrRetired) {
  IdleSet set;
  set.resize(70);
  for (int p = 0; p < 70; ++p) ASSERT_EQ(set.acquire(), p);
  EXPECT_EQ(set.acquire(), kNoP);
  set.resize(2);
  set.release(69);
  EXPECT_EQ(set.acquire(), kNoP);
  set.release(1);
  set.setClosed(true);
  EXPECT_EQ(set.recruit(), kNoP);
  EXPECT_EQ(set.searching(), 0);
  set.setClosed(false);
  EXPECT_EQ(set.recruit(), 1);
  set.resize(70);
  EXPECT_EQ(set.recruit(), kNoP) << "one searcher is enough";
  EXPECT_EQ(set.acquire(), 69);
}

// Threads that follow I1 to I3, where a piece of work keeps its P until the test lets it go. So if a wake-up is
// lost, some work never starts.
class Pool {
 public:
  static constexpr int kProcs = 3;

  Pool() { set_.resize(kProcs); }

  void add() {
    ++work_;
    recruit();
  }
  bool awaitStart() { return started_.try_acquire_for(std::chrono::seconds(30)); }
  void letGo(int count) { finish_.release(count); }

 private:
  void recruit() {
    if (int p = set_.recruit(); p != kNoP) std::thread([this, p] { run(p); }).detach();
  }

  bool takeWork() {
    int count = work_;
    while (count != 0 && !work_.compare_exchange_weak(count, count - 1)) continue;
    return count != 0;
  }

  [[noreturn]] void run(int p) {
    Sleeper self;
    for (bool searching = true;;) {
      if (takeWork()) {
        if (searching) {
          set_.endSearch();
          recruit();
        }
        started_.release();
        finish_.acquire();
        searching = set_.beginSearch();
        continue;
      }
      std::this_thread::yield();  // Widens the window in which work arrives unseen.
      set_.release(p);
      p = set_.lookAgain(searching, [&] { return work_ != 0; });
      if (p == kNoP) p = set_.sleep(self);
      searching = true;
    }
  }

  IdleSet set_;
  std::atomic<int> work_ = 0;
  std::counting_semaphore<> started_{0};
  std::counting_semaphore<> finish_{0};
};

TEST(IdleSet, WorkNeverWaitsWhileAPIsIdle) {
  constexpr unsigned kSeed = 3;
  std::mt19937 random(kSeed);
  static Pool& pool = *new Pool;  // Its threads never end.
  for (int round = 0; round < 3000; ++round) {
    int count = 1 + static_cast<int>(random() % Pool::kProcs);
    for (int i = 0; i < count; ++i) pool.add();
    for (int i = 0; i < count; ++i) ASSERT_TRUE(pool.awaitStart()) << "seed " << kSeed << ", round " << round;
    pool.letGo(count);
    for (unsigned turns = random() % 3; turns > 0; --turns) std::this_thread::yield();
  }
}

}  // namespace
}  // namespace mgo::sched
