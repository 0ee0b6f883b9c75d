// G: all that the runtime knows of one goroutine. It is only 128 bytes, because a program may have millions. Gs are
// outside the collected heap, and one whose goroutine has ended is reused for the next.
//
// Invariants
//   R1. A G has one owner at a time: the thread that runs it, the run queue that holds it or, while it is
//       parked, whoever takes it out of the place where it waits. Only the owner changes it.
//   R2. The one exception is that the collector reads a stopped G, and may shrink its stacks, while it holds the
//       StackLock. It does that once in each cycle, and the owner does not run the G until it has been done.
//   R3. Gs are never freed, so a stale pointer to one is safe to read.
//       Not asserted: there is no code that could free one.
#pragma once

#include <atomic>

#include "runtime/abi/thread.h"
#include "runtime/sched/parking.h"
#include "runtime/sched/wait_records.h"
#include "runtime/stack/machine_stack.h"

namespace mgo::sched {

enum class Status : uint8_t { kDead, kRunnable, kRunning, kWaiting, kSyscall };

// The number of a bubble (timer/bubble.h), or 0 for none.
using BubbleId = uint16_t;

struct CoroutineWait {
  G* heir;          // The coroutine that it has switched to.
  uint64_t heirId;  // At a prompt, a fatal error can end the heir and leave its G to another.
  bool inherits;    // The heir is yet to be woken, on this locked thread. A debugger may also lock it after the wake.
};

struct FreeLinks {
  G* next;
  G* nextBatch;
};

// What only profiles and the race detector need to know of a goroutine, and a G has no room for. The G's owner changes
// them.
struct Notes {
  std::atomic<void*> labels;  // Those of runtime/pprof, if G::labelled. They are a root.
  int64_t since;              // When it parked or became runnable, if G::timed.
  void* detector;
};

struct alignas(64) G {
  abi::GoroutineState state;
  stack::MachineStack stack;
  // The low bit is the StackLock (R2). The others hold the number of the last collection cycle that scanned the
  // goroutine.
  std::atomic<uint32_t> scanState;
  // The owner stores this, with relaxed order. Others read it only for reports, and to pass over dead goroutines.
  std::atomic<Status> status;
  WaitReason waitReason;
  Parking parking;
  bool system : 1;           // The runtime started it, so NumGoroutine and tracebacks leave it out.
  bool bound : 1;            // It is locked to a thread, which Carrier::thread names.
  bool mayHoldAssembly : 1;  // Assembly has called Go since the stack was last seen to have none (K2).
  bool panicsOnFault : 1;
  bool durable : 1;   // Its bubble has counted it as durably blocked.
  bool labelled : 1;  // These two say which of its Notes are in use.
  bool timed : 1;

  int64_t result;  // What mgo_park_for_result or mgo_syscall will return when the goroutine resumes.
  union {
    const abi::Closure* function;  // Until it first runs.
    Waiter channelWait;
    SelectWait selectWait;
    SemaphoreWait semaphoreWait;
    G* nextPollWaiter;
    CoroutineWait coroutineWait;
    FreeLinks free;
    Notes* slabNotes;  // The first G of a slab is never used, and has the Notes of the others, or null.
  };
  uint64_t id : 48;
  BubbleId bubble;
  uint32_t createdAt;  // The return address of the go statement.
  uint32_t parentAge;  // Its id less its creator's, modulo 2^32, or 0 if it has none. That saves 4 bytes.

  void setStatus(Status next) { status.store(next, std::memory_order_relaxed); }
  Status getStatus() const { return status.load(std::memory_order_relaxed); }
};
static_assert(sizeof(G) == 128 && offsetof(G, state) == 0);

// Maps memory for them if need be.
Notes& notesOf(const G& g);
// A signal handler may call the first for the goroutine that it has interrupted. The second is for one that is scanned.
inline void* labelsOf(const G& g) { return g.labelled ? notesOf(g).labels.load() : nullptr; }
void setLabels(G& g, void* labels);

// A P's free list of dead Gs, so that starting and ending a goroutine seldom takes a lock.
class GoroutineCache {
 public:
  G* take() {
    if (first_ == nullptr) [[unlikely]]
      refill();
    G* g = first_;
    first_ = g->free.next;
    --count_;
    return g;
  }

  void give(G* g) {
    if (count_ == kBatch) [[unlikely]]
      spill();
    g->free.next = first_;
    first_ = g;
    ++count_;
  }

  uint64_t nextId();
  // The ids that all Ps have taken, and those that this one has yet to give out.
  static uint64_t idsTaken();
  uint64_t idsLeft() const { return idLimit_ - id_; }

  // Gs move to and from the shared pool in batches of this size.
  static constexpr size_t kBatch = 64;

 private:
  void refill();
  void spill();

  G* first_ = nullptr;
  size_t count_ = 0;
  G* fullBatch_ = nullptr;
  uint64_t id_ = 0;
  uint64_t idLimit_ = 0;
};

// Keeps others from reading or moving a stopped goroutine's stack (R2).
class [[nodiscard]] StackLock {
 public:
  explicit StackLock(G& g);
  StackLock(const StackLock&) = delete;
  StackLock& operator=(const StackLock&) = delete;
  ~StackLock() { g_.scanState.store(cycle_ * 2, std::memory_order_release); }

  uint32_t scannedIn() const { return cycle_; }
  void markScanned(uint32_t cycle) { cycle_ = cycle; }

 private:
  G& g_;
  uint32_t cycle_;
};

// Every G, dead or alive, has a slot below this number, which never shrinks.
size_t goroutineSlots();
G& goroutineAt(size_t slot);

}  // namespace mgo::sched
