#include "runtime/timer/bubble.h"

#include "runtime/sched/scheduler.h"

extern "C" char executableEnd[] asm("_end");  // The linker defines it.

namespace mgo::timer {
namespace {

using sched::BubbleId;
using sched::WaitReason;

constexpr size_t kMaxBubbles = UINT16_MAX;
constexpr int64_t kStartOf2000 = 946'684'800'000'000'000;

// These are mapped when the first is made. Only the holder of tableLock gives a bubble a driver or takes it away.
os::Lock<os::LockRank::kBubble> tableLock;
Bubble* bubbles;
std::atomic<size_t> bubblesTried;

BubbleId newBubble(G& driver) {
  os::Guard guard(tableLock);
  if (bubbles == nullptr) bubbles = static_cast<Bubble*>(os::mapOrDie(kMaxBubbles * sizeof(Bubble)));
  for (size_t i = 0; i < kMaxBubbles; ++i) {
    size_t index = bubblesTried++ % kMaxBubbles;
    Bubble& bubble = bubbles[index];
    if (bubble.driver != nullptr) continue;
    bubble.timers.fake = true;
    bubble.now = kStartOf2000;
    bubble.members = bubble.active = 1;
    bubble.driver = &driver;
    return index + 1;
  }
  os::fatal("runtime: too many synctest bubbles");
}

Bubble& currentBubble() { return bubbleAt(sched::currentG().bubble); }

bool blocksDurably(const G& g) {
  switch (WaitReason reason = g.waitReason) {
    case WaitReason::kChanReceive:
    case WaitReason::kChanSend:
    case WaitReason::kSelect:
      return chan::waitsOnlyInBubble(g, reason);
    case WaitReason::kWaitGroup:  // A sync.WaitGroup keeps its bubble in the word after its semaphore.
      return std::atomic_ref(g.semaphoreWait.counter[1]) == g.bubble;
    case WaitReason::kCond:
    case WaitReason::kNilReceive:
    case WaitReason::kNilSend:
    case WaitReason::kEmptySelect:
    case WaitReason::kSleep:
    case WaitReason::kCoroutine:
      return true;
    default:
      return false;
  }
}

// Counts one active member fewer, and drops the lock. If that was the last, wakes whoever waits for it. That goroutine
// is counted at once, so the bubble cannot fall idle a second time before it runs.
void deactivateAndUnlock(Bubble& bubble) {
  G* next = nullptr;
  if (--bubble.active == 0) {
    next = bubble.waiter != nullptr ? std::exchange(bubble.waiter, nullptr) : bubble.driver;
    next->durable = false;
    bubble.active = 1;
  }
  bubble.lock.unlock();
  if (next != nullptr) sched::wake(next);
}

}  // namespace

Bubble& bubbleAt(BubbleId id) { return bubbles[id - 1]; }

std::span<Bubble> allBubbles() {
  size_t count = std::min(bubblesTried.load(), kMaxBubbles);
  return {count == 0 ? nullptr : bubbles, count};
}

void joinBubble(G& g) {
  Bubble& bubble = bubbleAt(g.bubble);
  os::Guard guard(bubble.lock);
  ++bubble.members;
  ++bubble.active;
}

void leaveBubble(G& g) {
  Bubble& bubble = bubbleAt(g.bubble);
  g.bubble = 0;
  bubble.lock.lock();
  --bubble.members;
  if (bubble.root == &g) bubble.root = nullptr;
  deactivateAndUnlock(bubble);
}

// The lock is held across the commit, so that a waker, which takes it in noteWoken, finds the goroutine counted.
bool parkInBubble(G& g) {
  if (!blocksDurably(g)) return g.parking.commit();
  Bubble& bubble = bubbleAt(g.bubble);
  bubble.lock.lock();
  g.durable = true;
  if (g.parking.commit()) {
    deactivateAndUnlock(bubble);
    return true;
  }
  g.durable = false;
  bubble.lock.unlock();
  return false;
}

void noteWoken(G& g, WaitReason reason) {
  if (reason == WaitReason::kCond && sched::currentG().bubble != g.bubble)
    os::fatal("semaphore wake of synctest goroutine from outside bubble");
  Bubble& bubble = bubbleAt(g.bubble);
  os::Guard guard(bubble.lock);
  if (!g.durable) return;
  g.durable = false;
  ++bubble.active;
}

}  // namespace mgo::timer

using namespace mgo;
using namespace mgo::timer;

void mgo_bubble_start(const abi::Closure* function) {
  G& driver = sched::currentG();
  driver.bubble = newBubble(driver);
  G& root = sched::newGoroutine(function, reinterpret_cast<uintptr_t>(__builtin_return_address(0)));
  currentBubble().root = &root;
  sched::makeRunnable(root);
}

bool mgo_bubble_idle_begin() {
  G& g = sched::currentG();
  Bubble& bubble = currentBubble();
  os::Guard guard(bubble.lock);
  if (&g != bubble.driver) {
    if (bubble.waiter != nullptr) return false;
    bubble.waiter = &g;
  }
  g.waitReason = WaitReason::kSleep;
  return true;
}

bool mgo_bubble_advance() {
  Bubble& bubble = currentBubble();
  {
    os::Guard guard(bubble.timers.lock);
    int64_t next = bubble.timers.heap.earliest();
    if (bubble.root == nullptr || next == os::kNever) return false;
    bubble.now = next == os::kNever - 1 ? os::kNever : next;  // The heap holds the last instant as the one before it.
  }
  mgo_bubble_fire();
  return true;
}

void mgo_bubble_fire() {
  Bubble& bubble = currentBubble();
  while (fireBatch(bubble.timers, bubble.now) != 0) continue;
}

int32_t mgo_bubble_end() {
  enum Ending : int32_t { kAllEnded, kDeadlock, kRootEnded };
  Bubble& bubble = currentBubble();
  sched::currentG().bubble = 0;
  // Blocked goroutines keep their bubble for ever. The driver stays counted as active, so it is never woken again.
  if (bubble.members > 1) return bubble.root != nullptr ? kDeadlock : kRootEnded;
  discardAlarms(bubble.timers);
  os::Guard guard(tableLock);
  bubble.driver = nullptr;
  return kAllEnded;
}

int64_t mgo_bubble_time() { return sched::currentG().bubble == 0 ? 0 : currentBubble().now.load(); }

uint32_t mgo_bubble_for(uintptr_t address) {
  return address < reinterpret_cast<uintptr_t>(executableEnd) ? 0 : sched::currentG().bubble;
}
