// select: try the cases in a random order, and if none can proceed, wait in all their queues at once.
//
// Usually some case is ready, and then only that channel's lock is taken. To conclude that *no* case is ready, and so
// to wait or to take the default, needs all the channels locked at once. Otherwise a channel that has been tried could
// become ready while one that has not ceased to be, and the select would block although some case was ready at every
// moment. The locks are taken in order of address, so that two selects cannot deadlock.
#include <span>
#include <utility>

#include "runtime/chan/channel.h"
#include "runtime/sched/scheduler.h"

namespace mgo::chan {
namespace {

constexpr int64_t kDefault = -1;
constexpr int64_t kPark = -2;

class Select {
 public:
  explicit Select(std::span<SelectCase> cases) : cases_(cases) {}

  int64_t begin(bool block) {
    if (!tryOneByOne()) {
      if (!block && open_ <= 1) return kDefault;
      sortByChannel();
      forEachChannel([](Channel& channel) { channel.lock.lock(); });
      if (!tryAll() && block) wait();
      forEachChannel([](Channel& channel) { channel.lock.unlock(); });
    }
    if (partner_ != nullptr) complete(*partner_, kDone);
    return answer_;
  }

 private:
  bool attempt(uint32_t index) {
    Waiter& wish = cases_[index].waiter;
    Outcome outcome =
        wish.sends ? wish.channel->trySend(wish.value, partner_) : wish.channel->tryReceive(wish.value, partner_);
    if (outcome != kWouldBlock) answer_ = 2 * int64_t{index} + outcome;
    return outcome != kWouldBlock;
  }

  // Tries the cases under one lock at a time. It does one step of a Fisher-Yates shuffle before each, so every case
  // that is ready is equally likely to be chosen.
  bool tryOneByOne() {
    for (uint32_t i = 0; i < cases_.size(); ++i) {
      if (cases_[i].waiter.channel == nullptr) continue;
      cases_[i].waiter.channel->checkBubble("select on synctest channel from outside bubble");
      cases_[open_++].inRandomOrder = i;
    }
    sched::M& m = sched::currentM();
    for (uint32_t i = 0; i < open_; ++i) {
      if (i + 1 < open_) std::swap(cases_[i].inRandomOrder, cases_[i + sched::randomBelow(m, open_ - i)].inRandomOrder);
      Waiter& wish = cases_[cases_[i].inRandomOrder].waiter;
      if (!wish.channel->mayProceed(wish.sends)) continue;
      if (!wish.sends && wish.channel->receiveIfDrained(wish.value)) {
        answer_ = 2 * int64_t{cases_[i].inRandomOrder} + kClosed;
        return true;
      }
      os::Guard guard(wish.channel->lock);
      if (attempt(cases_[i].inRandomOrder)) return true;
    }
    return false;
  }

  bool tryAll() {
    return std::ranges::any_of(cases_.first(open_),
                               [&](const SelectCase& each) { return attempt(each.inRandomOrder); });
  }

  Channel* channelInLockOrder(uint32_t i) const { return cases_[cases_[i].inLockOrder].waiter.channel; }

  // Shellsort, which needs no memory, and is insertion sort for a select of the usual size.
  void sortByChannel() {
    for (uint32_t i = 0; i < open_; ++i) cases_[i].inLockOrder = cases_[i].inRandomOrder;
    uint32_t gap = 1;
    while (gap < open_ / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
      for (uint32_t i = gap; i < open_; ++i) {
        for (uint32_t j = i; j >= gap && channelInLockOrder(j - gap) > channelInLockOrder(j); j -= gap) {
          std::swap(cases_[j - gap].inLockOrder, cases_[j].inLockOrder);
        }
      }
    }
  }

  template <typename Action>
  void forEachChannel(Action action) const {
    for (uint32_t i = 0; i < open_; ++i) {
      if (i == 0 || channelInLockOrder(i) != channelInLockOrder(i - 1)) action(*channelInLockOrder(i));
    }
  }

  void wait() {
    sched::G& g = sched::currentG();
    g.selectWait.cases = cases_.data();
    g.selectWait.count = std::ssize(cases_);
    g.selectWait.decided.store(false, std::memory_order_relaxed);
    g.waitReason = cases_.empty() ? sched::WaitReason::kEmptySelect : sched::WaitReason::kSelect;
    for (uint32_t i = 0; i < open_; ++i) {
      SelectCase& each = cases_[cases_[i].inRandomOrder];
      each.goroutine = &g;
      each.waiter.inSelect = true;
      each.waiter.channel->enqueue(each.waiter);
    }
    answer_ = kPark;
  }

  std::span<SelectCase> cases_;
  uint32_t open_ = 0;  // The cases whose channel is not nil.
  Waiter* partner_ = nullptr;
  int64_t answer_ = kDefault;
};

[[gnu::noinline]] int64_t runSelect(std::span<SelectCase> cases, bool block) { return Select(cases).begin(block); }

std::span<SelectCase> casesAt(void* address, int64_t count) {
  return {static_cast<SelectCase*>(address), static_cast<size_t>(count)};
}

}  // namespace
}  // namespace mgo::chan

using namespace mgo;
using namespace mgo::chan;

int64_t mgo_select_begin(void* cases, int64_t count, bool block) {
  // Loops often poll one channel, to learn that they have not been cancelled.
  if (count == 1 && !block) {
    const Waiter& only = casesAt(cases, count)[0].waiter;
    if (only.channel == nullptr || (only.channel->bubble == 0 && !only.channel->mayProceed(only.sends)))
      return kDefault;
  }
  return runSelect(casesAt(cases, count), block);
}

// After a select has been woken, takes its other waiters out of their queues. It locks even the channels whose waiter
// has been removed already, because the thread that removed it may still be reading it.
void mgo_select_finish(void* cases, int64_t count) {
  for (SelectCase& each : casesAt(cases, count)) {
    if (each.waiter.channel == nullptr) continue;
    os::Guard guard(each.waiter.channel->lock);
    if (each.waiter.queued) each.waiter.channel->dequeue(each.waiter);
  }
}
