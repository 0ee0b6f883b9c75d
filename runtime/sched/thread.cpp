// Starting and ending Ms. A thread that has nothing to do sleeps and is reused; see idle_set.h. One ends only
// together with a goroutine that is locked to it, and may have changed its state.
#include "runtime/os/thread.h"

#include <new>

#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"

namespace mgo::sched {
namespace {

// One mapping holds all that a thread needs.
struct ThreadMemory {
  char signalStack[48 << 10];
  char schedulerStack[128 << 10];
  alignas(os::kCacheLine) M m;
};

std::atomic<int64_t> threads;
std::atomic<int64_t> maxThreads{10'000};
const M* mainThread;

os::Lock<os::LockRank::kScheduler> endedLock;
M* ended;

ThreadMemory& memoryOf(M& m) {
  return *reinterpret_cast<ThreadMemory*>(reinterpret_cast<char*>(&m) - offsetof(ThreadMemory, m));
}

void checkThreadCount() {
  if (threads <= maxThreads) return;
  os::print("runtime: program exceeds ", maxThreads.load(), "-thread limit\n");
  os::fatal("thread exhaustion");
}

// The kernel clears a thread's id once it is off its stack.
ThreadMemory* takeEnded() {
  os::Guard guard(endedLock);
  for (M** link = &ended; *link != nullptr; link = &(*link)->nextEnded) {
    M& m = **link;
    if (m.threadId != 0) continue;
    *link = m.nextEnded;
    return &memoryOf(m);
  }
  return nullptr;
}

M& newM(uint64_t seed) {
  ++threads;
  checkThreadCount();
  ThreadMemory* memory = takeEnded();
  if (memory == nullptr) memory = static_cast<ThreadMemory*>(os::mapOrDie(sizeof(ThreadMemory)));
  M& m = *new (&memory->m) M;
  m.schedulerStack = reinterpret_cast<uintptr_t>(&m);
  m.randomState = seed;
  return m;
}

void setUp(M& m) { os::setUpThread(&m, memoryOf(m).signalStack, sizeof memoryOf(m).signalStack); }

void launch(M& m, void (*function)(void*)) {
  int64_t result = os::startThread(&m, m.threadId, function, &m);
  if (result >= 0) return;
  os::print("runtime: failed to create new OS thread (have ", threads - 1, " already; errno=", -result, ")\n");
  os::print("runtime: may need to increase max user processes (ulimit -u)\n");
  os::fatal("cannot create a thread");
}

}  // namespace

M& adoptMainThread(uint64_t seed) {
  M& m = newM(seed);
  m.threadId = static_cast<int32_t>(os::call(SYS_gettid));
  mainThread = &m;
  setUp(m);
  return m;
}

void startSearcher(int p) {
  // A new thread would inherit whatever the goroutine has done to this one: its namespaces, priority and more.
  if (currentM().boundGoroutine != nullptr) return requestSearcher(p);
  M& m = newM(randomBits(currentM()));
  m.searching = true;
  m.sleeper.offeredP = p;
  launch(m, [](void* argument) {
    M& self = *static_cast<M*>(argument);
    setUp(self);
    attachP(self, self.sleeper.offeredP);
    mgo_enter_scheduler(os::Switch::kNewThread, nullptr);
  });
}

void startHelper(void (*function)()) {
  M& m = newM(randomBits(currentM()));
  m.callArgument = reinterpret_cast<void*>(function);
  launch(m, [](void* argument) {
    M& self = *static_cast<M*>(argument);
    setUp(self);
    reinterpret_cast<void (*)()>(self.callArgument)();
  });
}

void endThread(M& m) {
  // Without its first thread a process looks dead to much of /proc.
  if (&m == mainThread) os::sleepForever();
  --threads;
  endedLock.lock();
  m.nextEnded = ended;
  ended = &m;
  endedLock.unlock();
  os::exitThread();
}

int64_t threadCount() { return threads; }

}  // namespace mgo::sched

using namespace mgo::sched;

int64_t mgo_set_max_threads(int64_t limit) {
  int64_t old = maxThreads.exchange(limit);
  checkThreadCount();
  return old;
}

void mgo_lock_thread(bool lock) {
  M& m = currentM();
  G& g = currentG();
  m.bindings = std::max<int64_t>(0, m.bindings + (lock ? 1 : -1));
  g.bound = m.bindings > 0;
  m.boundGoroutine = g.bound ? &g : nullptr;
  g.stack.carrier().thread = &m;
}
