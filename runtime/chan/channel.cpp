#include "runtime/chan/channel.h"

#include <utility>

#include "runtime/gc/collector.h"
#include "runtime/sched/scheduler.h"

namespace mgo::chan {
namespace {

using sched::WaitReason;

constexpr struct {
  abi::Layout layout{sizeof(Channel), 2};
  uint64_t mask = 0b11;
} kChannelLayout;
static_assert(offsetof(Channel, ring) == 0 && offsetof(Channel, timer) == 8);

// An operation on a nil channel parks in no queue, so nothing will ever wake the goroutine.
Outcome waitForever(WaitReason reason) {
  sched::currentG().waitReason = reason;
  return kWouldBlock;
}

template <bool kSends>
Outcome begin(Channel* channel, void* value) {
  if (channel == nullptr) return waitForever(kSends ? WaitReason::kNilSend : WaitReason::kNilReceive);
  channel->checkBubble(kSends ? "send on synctest channel from outside bubble"
                              : "receive on synctest channel from outside bubble");
  if (!kSends && channel->receiveIfDrained(value)) return kClosed;
  Waiter* partner = nullptr;
  channel->lock.lock();
  Outcome outcome = kSends ? channel->trySend(value, partner) : channel->tryReceive(value, partner);
  if (outcome == kWouldBlock) {
    sched::G& g = sched::currentG();
    g.waitReason = kSends ? WaitReason::kChanSend : WaitReason::kChanReceive;
    g.channelWait = {channel, value, kSends, false, false, nullptr, nullptr};
    channel->enqueue(g.channelWait);
  }
  channel->lock.unlock();
  if (partner != nullptr) complete(*partner, kDone);
  return outcome;
}

}  // namespace

void shadeElement(const Channel& channel, const void* value) {
  gc::shadeValues(value, channel.elementSize, channel.layout);
}

bool waitsOnlyInBubble(const sched::G& g, WaitReason reason) {
  if (reason != WaitReason::kSelect) return g.channelWait.channel->bubble != 0;
  return std::ranges::all_of(std::span(g.selectWait.cases, g.selectWait.count), [](const SelectCase& each) {
    return each.waiter.channel == nullptr || each.waiter.channel->bubble != 0;
  });
}

void complete(Waiter& waiter, Outcome outcome) {
  os::check(!waiter.queued && os::holdsNoLock(), "C2: a waiter is woken too soon");
  sched::G& g = goroutineOf(waiter);
  if (!waiter.inSelect) return sched::wake(&g, outcome);
  auto* chosen = reinterpret_cast<SelectCase*>(&waiter);
  MGO_TRACE(selected(g, *chosen, outcome == kClosed));
  sched::wake(&g, 2 * (chosen - g.selectWait.cases) + outcome);
}

}  // namespace mgo::chan

using namespace mgo;
using namespace mgo::chan;

void* mgo_chan_make(uint64_t elementSize, const abi::Layout* layout, int64_t capacity) {
  size_t ringSize = elementSize * capacity;
  Channel* channel = nullptr;
  if (layout == nullptr) {
    // The elements hold no pointers, so the channel and its ring can be one object that is never scanned.
    channel = static_cast<Channel*>(mgo_alloc(sizeof(Channel) + ringSize, nullptr));
    channel->ring = reinterpret_cast<char*>(channel + 1);
  } else {
    void* ring = ringSize == 0 ? nullptr : mgo_alloc(ringSize, layout);
    channel = static_cast<Channel*>(mgo_alloc(sizeof(Channel), &kChannelLayout.layout));
    channel->ring = static_cast<char*>(ring);  // A running goroutine has been scanned, so this needs no barrier.
  }
  channel->capacity = capacity;
  channel->layout = layout;
  channel->bubble = sched::currentG().bubble;
  channel->elementSize = elementSize;
  return channel;
}

int32_t mgo_chan_send_begin(void* channel, const void* value) {
  return begin<true>(static_cast<Channel*>(channel), const_cast<void*>(value));
}

int32_t mgo_chan_receive_begin(void* channel, void* value) {
  return begin<false>(static_cast<Channel*>(channel), value);
}

bool mgo_chan_close(void* address) {
  Channel& channel = *static_cast<Channel*>(address);
  channel.checkBubble("close of synctest channel from outside bubble");
  Waiter* first = nullptr;
  Waiter** last = &first;
  {
    os::Guard guard(channel.lock);
    if (channel.closed.load(std::memory_order_relaxed)) return false;
    MGO_RACE(race::release(sched::currentG(), &channel.closed, /*merge=*/false));
    channel.closed.store(true, std::memory_order_release);
    for (WaitQueue* queue : {&channel.receivers, &channel.senders}) {
      while (Waiter* waiter = queue->take()) {
        MGO_RACE(race::acquire(goroutineOf(*waiter), &channel.closed));
        if (!waiter->sends) channel.clear(waiter->value);
        *last = waiter;
        last = &waiter->next;
      }
    }
    *last = nullptr;
    channel.fullyClosed.store(true, std::memory_order_release);
  }
  while (first != nullptr) complete(*std::exchange(first, first->next), kClosed);
  return true;
}

int64_t mgo_chan_length(void* channel) {
  return channel == nullptr ? 0 : static_cast<int64_t>(static_cast<Channel*>(channel)->count.load());
}

int64_t mgo_chan_capacity(void* channel) {
  return channel == nullptr ? 0 : static_cast<int64_t>(static_cast<Channel*>(channel)->capacity);
}
