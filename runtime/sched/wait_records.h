// Wait records: what a parked goroutine is waiting for.
//
// A goroutine's machine stack is copied away when it parks, so the nodes of wait queues cannot live there, and
// allocating them would slow every blocking operation down. So they are part of the G itself, or for a select, of an
// array on its object stack. Channels and semaphores fill them in. The collector and tracebacks read them.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runtime/abi/values.h"

namespace mgo::chan {
struct Channel;
}

namespace mgo::sched {

struct G;

// Why a goroutine is parked. The `begin` call of the blocking operation sets it, and the waker clears it. It also says
// which of the wait records in G's union is in use.
enum class WaitReason : uint8_t {
  kNone,
  kSemaphore,  // These six are in the order that mgo_semaphore_acquire_begin gives.
  kMutex,
  kReadLock,
  kWriteLock,
  kWaitGroup,
  kCond,
  kChanReceive,
  kChanSend,
  kSelect,
  kNilReceive,
  kNilSend,
  kEmptySelect,
  kSleep,
  kIo,
  kCoroutine,
};

// A send or a receive that is waiting in a channel's queue. The channel's lock guards it while it is there.
struct Waiter {
  chan::Channel* channel;
  void* value;
  bool sends;
  bool inSelect;  // If so it is the first field of a SelectCase, and otherwise it is G::channelWait.
  bool queued;
  Waiter* next;
  Waiter* previous;
};

// The memory of a runtime.selectCase, with a use for its scratch space.
struct SelectCase {
  Waiter waiter;
  G* goroutine;
  // Scratch space, so that a select need not allocate. Across the array, each of these two fields holds a permutation
  // of the cases' indices: the order in which to try them, and the order in which to lock their channels.
  uint32_t inRandomOrder;
  uint32_t inLockOrder;
};
static_assert(sizeof(SelectCase) == sizeof(go::SelectCase) &&
              offsetof(SelectCase, waiter.channel) == offsetof(go::SelectCase, channel) &&
              offsetof(SelectCase, waiter.value) == offsetof(go::SelectCase, value) &&
              offsetof(SelectCase, waiter.sends) == offsetof(go::SelectCase, send));

struct SelectWait {
  SelectCase* cases;
  int64_t count;
  std::atomic<bool> decided;  // Whoever sets it has chosen the case, and wakes the goroutine.
};

// See sync/semaphore.cpp.
struct SemaphoreWait {
  uint32_t* counter;
  G* next;
  G* last;
  G* children[2];
};

}  // namespace mgo::sched
