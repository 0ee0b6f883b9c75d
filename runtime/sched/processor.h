// M and P: a thread, and the right to run goroutines.
//
// There are GOMAXPROCS Ps. A thread must hold one to run Go code or to allocate. Each P has its own run queue and
// caches, which the thread that holds it can therefore use without a lock. Ps are separate from threads so that a
// thread which blocks in the kernel can leave its P, and the goroutines queued there, to another.
#pragma once

#include "runtime/sched/goroutine.h"
#include "runtime/sched/idle_set.h"
#include "runtime/sched/run_queue.h"
#include "runtime/sched/upcalls.h"
#include "runtime/stack/code_map.h"

namespace mgo::sched {

struct M;

// The bits of P::attention. Each is a reason for the P to interrupt its goroutine and enter the scheduler.
enum Attention : uint32_t {
  kStopping = 1,    // The world is stopping, or GOMAXPROCS has retired this P.
  kSliceOver = 2,   // The goroutine has used up its time slice, and others are waiting.
  kTimerDue = 4,    // One of the P's timers is overdue.
  kCollecting = 8,  // The collector wants its share of the time.
};

// Fields that are not atomic belong to the thread that holds the P.
struct P {
  RunQueue<G> queue;
  // When the first of this P's timers is due. The timers themselves are in timer/, which keeps this up to date.
  alignas(os::kCacheLine) std::atomic<int64_t> earliestTimer{os::kNever};

  // Set by anyone and cleared by the owner, who reads it at every switch.
  alignas(os::kCacheLine) std::atomic<uint32_t> attention{0};
  // The owner counts its switches, time slices and system calls, with relaxed stores. Sysmon and thieves watch the
  // counts to tell whether the P is stuck in one of them.
  std::atomic<uint32_t> switches{0};
  std::atomic<uint32_t> slices{0};    // Goroutines that wake each other share a time slice.
  std::atomic<uint32_t> syscalls{0};  // Odd while the thread is in a system call; see syscall.cpp.
  std::atomic<int64_t> timersCheckedAt{0};
  std::atomic<int64_t> goroutines{0};  // The goroutines started here, less those that ended here.
  std::atomic<M*> thread{nullptr};
  std::atomic<uint32_t> stoppedIn{0};  // The last stop of the world that it has joined; see world.cpp.

  int id = 0;
  gc::Local* heap = nullptr;
  GoroutineCache deadGoroutines;
  stack::StackCache stacks;
};

// Fields that are not atomic belong to the thread itself.
struct M : cpu::ThreadBlock {
  P* p = nullptr;
  uint64_t randomState = 0;
  bool crashing = false;   // It is reporting a crash, so its goroutine is not preempted any more.
  bool searching = false;  // The IdleSet counts it as a searcher.
  int32_t pins = 0;        // While this is positive its goroutine keeps the P; see mgo_pin.

  G* boundGoroutine = nullptr;  // The goroutine that is locked to this thread, for either of these reasons:
  int64_t bindings = 0;         // so many calls of LockOSThread are still in force,
  bool initializing = false;    // or it is the main goroutine, and is initializing packages.

  void (*call)(void*) = nullptr;  // What suspendAndCall wants the scheduler to call.
  void* callArgument = nullptr;

  Sleeper sleeper;
  std::atomic<int32_t> threadId{0};
  std::atomic<bool> hasHadP{false};  // Since a trace last read its processor time.
  M* nextEnded = nullptr;
  uint64_t signalsBeforeFork = 0;  // The signal mask to restore after a fork.

  const stack::RuntimeFunction* volatile activity = nullptr;  // For the thread's signal handler; see profile::Activity.
  M* nextTimed = nullptr;                                     // thread_timers.cpp guards these two.
  int32_t profileTimer = -1;
};

// A goroutine changes threads whenever it stops, so these must be asked again after anything that may switch.
inline M& currentM() { return static_cast<M&>(os::currentThread()); }
inline P& currentP() { return *cpu::readThreadState<P*, offsetof(M, p)>(); }
inline G& currentG() { return *cpu::readThreadState<G*, offsetof(M, state.g)>(); }
inline G* runningG(const M& m) { return reinterpret_cast<G*>(m.state.g); }

// The P's thread if that is running a goroutine, outside any system call, or else null. It is only a hint.
inline const M* threadInGoroutine(const P& p) {
  const M* m = p.thread;
  return m != nullptr && p.syscalls % 2 == 0 && __atomic_load_n(&m->state.g, __ATOMIC_RELAXED) != nullptr ? m : nullptr;
}

// Adds to a counter that only the caller changes, and returns the sum. That needs no atomic read-modify-write.
template <typename T>
T bump(std::atomic<T>& counter, std::type_identity_t<T> by = 1) {
  T value = counter.load(std::memory_order_relaxed) + by;
  counter.store(value, std::memory_order_relaxed);
  return value;
}

// wyrand, by Wang Yi.
inline uint64_t randomBits(M& m) {
  m.randomState += 0xa0761d6478bd642f;
  __uint128_t product = static_cast<__uint128_t>(m.randomState) * (m.randomState ^ 0xe7037ed1a0b428db);
  return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
}
inline uint32_t randomBelow(M& m, uint32_t limit) { return (randomBits(m) >> 32) * limit >> 32; }

// ---- Ps

// Every P that has ever existed. Those from procCount() on are retired, but may still have timers.
std::span<P* const> allPs();
// The current value of GOMAXPROCS.
int procCount();
// At start-up, or with the world stopped.
void setProcCount(int count);
int defaultProcCount();
// The number of processors at start-up.
int cpuCount();

void attachP(M& m, int id);
// Takes the P from its thread and makes it idle.
void releaseP(P& p);
// The same, for when that thread will not go on to look for work. If there is any, this wakes another thread to do it.
void handOffP(P& p);

// A P answers for its own timers, and for those left on the retired Ps whose number is the same as its own modulo
// GOMAXPROCS. These give the time of the first, and run those that are due.
int64_t earliestTimerOf(const P& p);
void runTimersOf(P& p, int64_t now);
// Whether a timer that the caller's P answers for is due.
bool timerDue(int64_t now);
// When the first timer of any P is due, or os::kNever.
int64_t earliestTimer();

// ---- Threads

// Turns the process's first thread into an M, and returns it.
M& adoptMainThread(uint64_t seed);
// Locks the thread to `g`, which the caller must own, or unlocks it if `g` is null.
void bind(M& m, G* g);
// Starts a thread that searches for work with this P.
void startSearcher(int p);
// Starts a thread that will never have a P.
void startHelper(void (*function)());
// The memory of all threads' own stacks.
size_t threadBytes();
// Every M, even those whose thread has ended, is on this list. It only grows, at the front.
M* newestThread();
M* olderThread(M& m);
void forEachThread(auto visit) {
  for (M* m = newestThread(); m != nullptr; m = olderThread(*m)) visit(*m);
}
// Ends the calling thread, which has no P.
[[noreturn]] void endThread(M& m);

}  // namespace mgo::sched
