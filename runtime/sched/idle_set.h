// Idle Ps, sleeping threads, and the rule for when to wake one.
//
// Waking a thread for every new goroutine would spend most of the program's time in the kernel. So a thread that runs
// out of work first *searches*: it spins for a while, trying to steal from the other Ps. New work wakes a sleeping
// thread only if no thread is searching, since a searcher will find it.
//
// Why no wake-up is lost. All the accesses named here are sequentially consistent.
//   I1. Whoever adds work first publishes it in a queue (Q4), and then calls recruit(), which reads the number of
//       searchers and the number of idle Ps.
//       Not asserted: it orders steps, and any state may be seen between them.
//   I2. A thread that gives up makes its P idle and ends its search, and then looks at every queue once more.
//       If it sees work, it takes a P again.
//       Not asserted, as for I1.
//   I3. A searcher that finds work ends its search and calls recruit(), since there may be more.
//       Not asserted, as for I1.
// Suppose that recruit() woke nobody. Either it saw no idle P: then any P that becomes idle does so later, and
// I2 sees the work. Or it saw a searcher: then that search ends later, in I2, which sees the work, or in I3, where
// the argument starts again with one idle P fewer.
//
// Locks: LockRank::kScheduler guards the set and the list.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "runtime/os/lock.h"

namespace mgo::sched {

constexpr int kMaxProcs = 1024;
constexpr int kNoP = -1;

// A thread that can be put to sleep.
struct Sleeper {
  os::Event wakeUp;
  Sleeper* next = nullptr;
  int offeredP = kNoP;  // Written before wakeUp is signalled.

  void offer(int p) {
    offeredP = p;
    wakeUp.signal();
  }
  int awaitOffer() {
    wakeUp.wait();
    return offeredP;
  }
};

class IdleSet {
 public:
  // Sets the number of Ps. Those numbered `count` or more are never handed out, and any new ones start idle.
  void resize(int count) {
    os::Guard guard(lock_);
    for (; created_ < count; ++created_) bits_[created_ / 64] |= bit(created_);
    limit_ = count;
    int available = 0;
    for (int p = 0; p < count; ++p) available += contains(p);
    available_ = available;
  }

  // Returns an idle P, or kNoP.
  int acquire() {
    os::Guard guard(lock_);
    return takeLowest();
  }

  void release(int p) {
    os::Guard guard(lock_);
    bits_[p / 64] |= bit(p);
    --busy_;
    if (p < limit_) ++available_;
  }

  // The set is closed while the world is stopped, and then hands out no P. Whoever opens it again must call recruit()
  // if there may be work.
  void setClosed(bool closed) {
    os::Guard guard(lock_);
    closed_ = closed;
  }

  // Counts the caller as a searcher, unless half of the busy Ps are searching already. More would only burn processor
  // time.
  bool beginSearch() {
    if (2 * searching_.load() >= busy_.load()) return false;
    ++searching_;
    return true;
  }
  void forceSearch() { ++searching_; }
  void endSearch() { --searching_; }

  bool wantsSearcher() const { return searching_.load() == 0 && available_.load() != 0; }

  // If there is an idle P and no searcher, wakes a sleeping thread to search with that P. If no thread is asleep,
  // returns the P, and the caller must start a new thread for it. In every other case it returns kNoP.
  int recruit() {
    int none = 0;
    if (!wantsSearcher() || !searching_.compare_exchange_strong(none, 1)) return kNoP;
    lock_.lock();
    int p = takeLowest();
    Sleeper* sleeper = p == kNoP ? nullptr : sleepers_;
    if (sleeper != nullptr) {
      sleepers_ = sleeper->next;
      --sleeping_;
    }
    // This is under the lock, so that a thread which releases a P later sees that nobody is searching.
    if (p == kNoP) endSearch();
    lock_.unlock();
    if (sleeper == nullptr) return p;
    sleeper->offer(p);
    return kNoP;
  }

  // The last look of I2, by a thread that has released its P. If there is work after all, returns a P to search with,
  // or else kNoP.
  template <typename AnyWork>
  int lookAgain(bool wasSearching, AnyWork anyWork) {
    if (wasSearching) endSearch();
    int p = anyWork() ? acquire() : kNoP;
    if (p != kNoP) forceSearch();
    return p;
  }

  // Sleeps until recruited, and returns the P to search with.
  int sleep(Sleeper& self) {
    lock_.lock();
    self.next = sleepers_;
    sleepers_ = &self;
    ++sleeping_;
    lock_.unlock();
    return self.awaitOffer();
  }

  // Returns whether every P is idle and test() is true. No P can become busy while test() runs.
  template <typename Test>
  bool allIdleAnd(Test test) {
    os::Guard guard(lock_);
    return busy_ == 0 && test();
  }

  bool contains(int p) const { return (bits_[p / 64].load() & bit(p)) != 0; }
  int busy() const { return busy_.load(); }
  int available() const { return available_.load(); }
  int sleeping() const { return sleeping_.load(); }
  int searching() const { return searching_.load(); }

 private:
  static uint64_t bit(int p) { return uint64_t{1} << (p % 64); }

  int takeLowest() {
    if (closed_ || available_ == 0) return kNoP;
    int word = 0;
    while (bits_[word] == 0) ++word;
    int p = 64 * word + std::countr_zero(bits_[word].load());
    bits_[word] &= ~bit(p);
    --available_;
    ++busy_;
    return p;
  }

  std::atomic<int> searching_{0};
  std::atomic<int> available_{0};  // The idle Ps below limit_.
  std::atomic<int> busy_{0};
  std::atomic<int> sleeping_{0};
  os::Lock<os::LockRank::kScheduler> lock_;
  bool closed_ = false;
  int limit_ = 0;
  int created_ = 0;
  Sleeper* sleepers_ = nullptr;
  std::atomic<uint64_t> bits_[kMaxProcs / 64] = {};
};

}  // namespace mgo::sched
