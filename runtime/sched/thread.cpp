// Starting and ending Ms. A thread that has nothing to do sleeps and is reused; see idle_set.h. A thread ends only when
// a goroutine that is locked to it does, because that goroutine may have changed the thread's state in the kernel.
#include "runtime/os/thread.h"

#include <array>
#include <new>

#include "runtime/os/signal.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"
#include "runtime/sched/thread_timers.h"

namespace mgo::sched {
namespace {

// One mapping holds all that a thread needs.
struct ThreadMemory {
  char signalStack[48 << 10];
  char schedulerStack[128 << 10];
  alignas(os::kCacheLine) M m;
  ThreadMemory* older;
};

std::atomic<int64_t> threads;
std::atomic<int64_t> maxThreads{10'000};
const M* mainThread;
std::atomic<ThreadMemory*> newest;  // A list of all, which only grows.

// How many threads are being started, or -1 while a system call goes round all of them. A thread that started then
// could be missed, or could inherit the effect and then make the call again.
std::atomic<int32_t> starting;
constinit struct {
  std::array<uintptr_t, 7> words;
  int64_t result;
  std::atomic<bool> pending;  // Set by the caller, and cleared by the thread whose turn it is.
  void make() {
    result = os::call(static_cast<int64_t>(words[0]), words[1], words[2], words[3], words[4], words[5], words[6]);
  }
} sharedCall{};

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

// Finds the memory of a thread that has ended, to use again. The kernel clears a thread's id once it has left its
// stack.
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
  // The first thread has no M yet, which the checked runtime's locks need.
  ThreadMemory* memory = mainThread == nullptr ? nullptr : takeEnded();
  if (memory == nullptr) {
    memory = static_cast<ThreadMemory*>(os::mapOrDie(sizeof(ThreadMemory)));
    memory->older = newest;
    while (!newest.compare_exchange_weak(memory->older, memory)) {
    }
  }
  M& m = *new (&memory->m) M;
  m.schedulerStack = reinterpret_cast<uintptr_t>(&m);
  m.randomState = seed;
  return m;
}

void setUp(M& m) {
  os::setUpThread(&m, memoryOf(m).signalStack, sizeof memoryOf(m).signalStack);
  addTimedThread(m);
}

void launch(M& m, void (*function)(void*)) {
  for (int32_t count = starting; count < 0 || !starting.compare_exchange_weak(count, count + 1); count = starting)
    os::yieldThread();
  int64_t result = os::startThread(&m, m.threadId, function, &m);
  --starting;
  if (result >= 0) return;
  os::print("runtime: failed to create new OS thread (have ", threads - 1, " already; errno=", -result, ")\n");
  os::print("runtime: may need to increase max user processes (ulimit -u)\n");
  os::fatal("cannot create a thread");
}

void updateBinding(M& m) {
  if (policy != nullptr) return;  // Its goroutines take turns on one thread.
  bind(m, m.bindings > 0 || m.initializing ? &currentG() : nullptr);
  currentG().stack.carrier().thread = &m;
}

}  // namespace

void bind(M& m, G* g) {
  if (m.boundGoroutine != nullptr) m.boundGoroutine->bound = false;
  m.boundGoroutine = g;
  if (g != nullptr) g->bound = true;
}

M& adoptMainThread(uint64_t seed) {
  M& m = newM(seed);
  m.threadId = static_cast<int32_t>(os::call(SYS_gettid));
  mainThread = &m;
  setUp(m);
  return m;
}

void startSearcher(int p) {
  // A new thread inherits its creator's namespaces, priority and more, and a goroutine that is locked to this thread
  // may have changed those. So sysmon's thread is the creator then.
  if (currentM().boundGoroutine != nullptr) return requestSearcher(p);
  M& m = newM(randomBits(currentM()));
  m.searching = true;
  m.sleeper.offeredP = p;
  launch(m, [](void* argument) {
    M& self = *static_cast<M*>(argument);
    setUp(self);
    attachP(self, self.sleeper.offeredP);
    mgo_enter_scheduler(cpu::Switch::kNewThread, nullptr);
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

size_t threadBytes() { return threads * sizeof(ThreadMemory); }

M* newestThread() { return &newest.load()->m; }
M* olderThread(M& m) { return memoryOf(m).older != nullptr ? &memoryOf(m).older->m : nullptr; }

void endThread(M& m) {
  MGO_TRACE(activity(trace::Activity::kEnded));
  removeTimedThread(m);
  // Without its first thread a process looks dead to much of /proc.
  if (&m == mainThread) os::sleepForever();
  --threads;
  endedLock.lock();
  m.nextEnded = ended;
  ended = &m;
  endedLock.unlock();
  os::exitThread();
}

}  // namespace mgo::sched

using namespace mgo::sched;

int64_t mgo_set_max_threads(int64_t limit) {
  int64_t old = maxThreads.exchange(limit);
  checkThreadCount();
  return old;
}

int64_t mgo_thread_count() { return threads; }

// Linux keeps user ids and the like for each thread, so each has to change its own, which it does in a signal handler.
int64_t mgo_syscall_on_all_threads(uintptr_t number, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e,
                                   uintptr_t f) {
  using namespace mgo;
  constexpr int kSignal = 33;  // C libraries reserve it for the same purpose.
  for (int32_t none = 0; !starting.compare_exchange_weak(none, -1); none = 0) os::yieldThread();
  os::handleSignal(kSignal, [](int, siginfo_t*, void*) {
    if (!sharedCall.pending) return;
    sharedCall.make();
    sharedCall.pending = false;
  });
  sharedCall.words = {number, a, b, c, d, e, f};
  sharedCall.make();
  int64_t result = sharedCall.result;
  for (ThreadMemory* memory = newest; result >= 0 && memory != nullptr; memory = memory->older) {
    int32_t id = memory->m.threadId;
    if (id == 0 || &memory->m == &currentM()) continue;
    sharedCall.pending = true;
    os::signalThread(id, kSignal);
    while (sharedCall.pending && memory->m.threadId == id) os::yieldThread();
    if (sharedCall.result != result) os::fatal("AllThreadsSyscall6 results differ between threads; runtime corrupted");
  }
  sharedCall.pending = false;
  starting = 0;
  return result;
}

void mgo_lock_thread(bool lock) {
  M& m = currentM();
  m.bindings = std::max<int64_t>(0, m.bindings + (lock ? 1 : -1));
  updateBinding(m);
}

void mgo_end_initialization() {
  currentM().initializing = false;
  updateBinding(currentM());
}
