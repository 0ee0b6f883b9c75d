// The race detector: what stands between a program that was built with -race and ThreadSanitizer.
//
// ThreadSanitizer keeps a vector clock for each goroutine, and the last few accesses to each word of memory. It reports
// two accesses that no chain of releases and acquires puts in order. The runtime's own locks and atomic instructions
// are invisible to it, so it knows just the edges that it is told of here, which are those of Go's memory model.
//
// A call of it costs far more than the access, so three things keep most accesses from getting that far.
//   - Whatever the main goroutine does before there is another happens before all else. Until then mgo_race_watching is
//     false, and generated code skips its checks.
//   - A goroutine's *epoch* lasts until it releases something, and repeating an access within one tells nothing new. So
//     each P has a *filter*, a direct-mapped cache of the addresses that have been noted, which the target's assembly
//     consults. An entry has the epoch's tag added to it, so a new tag empties the filter.
//   - Only the heap and the variables of packages are watched. A variable on the object stack has one goroutine.
//
// Context: on a P.
#include "runtime/race/call_stack.h"
#include "runtime/sched/scheduler.h"
#include "runtime/stack/traceback.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker puts the variables of packages between these two.
extern "C" const char _etext[], _end[];

extern "C" {
std::atomic<bool> mgo_race_watching;
}

namespace mgo::race {
namespace {

using namespace __tsan;  // NOLINT(google-build-using-namespace)
using sched::G;

struct Goroutine {
  ThreadState* thread;
  CallStack stack;
  os::UnrankedLock* atomicLock;  // The one that it holds, if any.
};

struct PerP {
  Processor* processor;
  ThreadState* timers;  // The parent of the goroutines that timers start. It never acquires anything.
  uint64_t* filter;
  uint64_t epochs;
};

ThreadState* mainThread;  // Until the main goroutine takes it.
PerP perP[sched::kMaxProcs];
std::atomic<size_t> shadowedBytes;  // Of the arena.

// A Store takes the place of the earlier releases of its address. If it did so between another goroutine's Load and
// acquire, that would miss the edge from the value which it had read. So both hold a lock, chosen by the address. The
// holder is pinned and does not allocate, or else it could stop for a pause that a waiting thread would never join.
struct alignas(os::kCacheLine) AtomicLock : os::UnrankedLock {};
AtomicLock atomicLocks[251];

Goroutine& goroutineOf(const G& g) {
  void*& record = sched::notesOf(g).detector;
  if (record == nullptr) record = new (heap::allocateForever(sizeof(Goroutine), os::kCacheLine)) Goroutine{};
  return *static_cast<Goroutine*>(record);
}

cpu::RaceState& here() { return os::currentThread().race; }
Goroutine& running() { return *static_cast<Goroutine*>(here().goroutine); }
PerP& thisP() { return perP[sched::currentP().id]; }

// ThreadSanitizer keeps no frame pointers. While one of these exists, a signal handler starts from its owner's frame.
class Calling {
 public:
  [[gnu::always_inline]] Calling() {
    here().frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  Calling(const Calling&) = delete;
  Calling& operator=(const Calling&) = delete;
  ~Calling() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    here().frame = 0;
  }
};

// Tags are scattered so that no two in use differ by as little as two addresses do. A collision only hides an access.
void startEpoch() {
  constexpr uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
  here().tag = (++thisP().epochs * sched::kMaxProcs + sched::currentP().id) * kGoldenRatio;
}

// How many bytes from here on are watched.
size_t watchedFrom(uintptr_t address) {
  if (mgo_race_watching.load(std::memory_order_relaxed)) {
    size_t shadowed = shadowedBytes.load(std::memory_order_acquire);
    if (address - heap::kArenaBase < shadowed) return heap::kArenaBase + shadowed - address;
    if (address >= uintptr_t(_etext) && address < uintptr_t(_end)) return uintptr_t(_end) - address;
  }
  return 0;
}

bool isWatched(const void* address) { return watchedFrom(reinterpret_cast<uintptr_t>(address)) != 0; }

void shadowArenaUpTo(uintptr_t end) {
  size_t wanted = heap::roundUp(end - heap::kArenaBase, os::kHugePageSize);
  for (size_t shadowed = shadowedBytes; shadowed < wanted; shadowedBytes.compare_exchange_strong(shadowed, wanted))
    __tsan_map_shadow(heap::kArenaBase, wanted);  // It maps only what it has not yet.
}

// Tells ThreadSanitizer of the calls that led to the generated function that `link` returns to.
ThreadState* locate(const cpu::FrameLink& link) {
  Goroutine& self = running();
  uintptr_t top = sched::currentG().stack.carrier().top;
  self.stack.update(self.thread, link.callerFrame, std::exchange(here().mark, 0), top);
  return self.thread;
}

// An address well inside the check's call instruction, which cannot be taken for the return address of the next call.
uintptr_t pcOfCheck(const cpu::FrameLink& link) {
  uintptr_t address = __atomic_load_n(&link.returnAddress, __ATOMIC_ACQUIRE);
  bool diverted = address == reinterpret_cast<uintptr_t>(mgo_preempt_on_return);
  return (diverted ? os::currentThread().divertedReturn : address) - 2;
}

template <bool kWrites>
void noteValue(uintptr_t address, uint64_t shift, const cpu::FrameLink& link) {
  here().filter[(address >> shift) % MGO_RACE_FILTER_SIZE] = 2 * address + kWrites + here().tag;
  if (watchedFrom(address) == 0) return;
  Calling calling;
  (kWrites ? __tsan_write : __tsan_read)(locate(link), address, pcOfCheck(link));
}

template <bool kWrites>
void noteRange(uintptr_t start, size_t size, const cpu::FrameLink& link) {
  size = std::min(size, watchedFrom(start));
  if (size == 0) return;
  Calling calling;
  (kWrites ? __tsan_write_range : __tsan_read_range)(locate(link), start, size, pcOfCheck(link));
}

void noteAtomic(const void* address, uintptr_t kind, const cpu::FrameLink& link) {
  if (!isWatched(address)) return;
  Calling calling;
  MemoryAccess(locate(link), pcOfCheck(link), reinterpret_cast<uintptr_t>(address), 1, kAccessAtomic | kind);
}

void describeCode(CodeDescription& code) {
  uintptr_t pc = code.pc;
  const abi::SourcePosition* position = stack::positionOfPc(pc);
  if (position != nullptr && stack::isWrapper(*position) && stack::inlinedAt(pc) != 0) pc = stack::inlinedAt(pc);
  stack::FrameDescription frame{};
  if (!stack::describe(pc, frame)) return;
  uintptr_t caller = stack::inlinedAt(pc);
  code = {caller != 0 ? caller : code.pc,  frame.name, frame.file, static_cast<uintptr_t>(frame.line),
          (pc & UINT32_MAX) - frame.entry, 1};
}

void answer(Request request, void* record) {
  if (request == Request::kProcessor) *static_cast<Processor**>(record) = thisP().processor;
  if (request == Request::kDescribeCode) describeCode(*static_cast<CodeDescription*>(record));
}

// A P may fire timers before it has run any goroutine.
PerP& preparedP() {
  PerP& p = thisP();
  if (p.processor == nullptr) __tsan_proc_create(&p.processor);
  if (p.filter == nullptr) p.filter = static_cast<uint64_t*>(os::mapOrDie(MGO_RACE_FILTER_SIZE * sizeof(uint64_t)));
  return p;
}

ThreadState* threadOf(const G& g) {
  preparedP();
  return goroutineOf(g).thread;
}

}  // namespace

void initialize() {
  Calling calling;
  ThreadState* first = nullptr;
  __tsan_init(&first, &thisP().processor, answer);
  uintptr_t start = uintptr_t(_etext) / os::kPageSize * os::kPageSize;
  __tsan_map_shadow(start, heap::roundUp(uintptr_t(_end) - start, os::kPageSize));
  shadowArenaUpTo(heap::kArenaBase + 1);
  __tsan_go_start(first, &mainThread, 0);  // Reports call the second thread the main goroutine.
}

// As in Go, ThreadSanitizer first gives other goroutines a second in which to race.
void finish() {
  static std::atomic<bool> finishing;
  if ((mgo_goroutine_count() == 1 && mgo_race_count() == 0) || finishing.exchange(true)) return;
  Calling calling;
  __tsan_fini();
}

void startWatching() {
  if (!mgo_race_watching.load(std::memory_order_relaxed)) mgo_race_watching = true;
}

void create(G& g) {
  Goroutine& child = goroutineOf(g);
  child.stack.reset(/*isMain=*/mainThread != nullptr);
  if (mainThread != nullptr) {
    child.thread = std::exchange(mainThread, nullptr);
    return;
  }
  if (!g.system) startWatching();  // The goroutine that runs finalizers does so before the first.

  Calling calling;
  PerP& p = preparedP();
  if (sched::runningG(sched::currentM()) == nullptr) {
    if (p.timers == nullptr) __tsan_go_start(nullptr, &p.timers, 0);
    return __tsan_go_start(p.timers, &child.thread, g.createdAt);
  }
  const auto* link = static_cast<const cpu::FrameLink*>(__builtin_frame_address(0));
  while (!stack::isGenerated(link->returnAddress - 1))
    link = reinterpret_cast<const cpu::FrameLink*>(link->callerFrame);
  __tsan_go_start(locate(*link), &child.thread, g.createdAt);
  startEpoch();
}

// While the goroutine was stopped its stack may have moved, and a collection may have freed what it had touched.
void run(G& g) {
  Calling calling;
  here().filter = preparedP().filter;
  here().goroutine = &goroutineOf(g);
  here().mark = UINTPTR_MAX;
  startEpoch();
}

void end(G& g) {
  Calling calling;
  __tsan_go_end(goroutineOf(g).thread);
}

void forget(uintptr_t start, size_t size) {
  Calling calling;
  shadowArenaUpTo(start + size);
  if (watchedFrom(start) == 0) return;
  preparedP();
  __tsan_free(start, size);
  __tsan_malloc(nullptr, 0, start, size);
}

void acquire(G& g, const void* address) {
  if (!isWatched(address)) return;
  Calling calling;
  __tsan_acquire(threadOf(g), address);
}

void release(G& g, const void* address, bool merge) {
  if (!isWatched(address)) return;
  Calling calling;
  (merge ? __tsan_release_merge : __tsan_release)(threadOf(g), address);
  startEpoch();
}

void exchange(G& g, const void* address) {
  if (!isWatched(address)) return;
  Calling calling;
  __tsan_release_acquire(threadOf(g), address);
  startEpoch();
}

extern "C" {

// The target's assembly calls these for the checks of the same names. `link` leads back to the generated code.

void mgo_race_read_slow(uintptr_t address, uint64_t shift, const cpu::FrameLink& link) {
  noteValue<false>(address, shift, link);
}

void mgo_race_write_slow(uintptr_t address, uint64_t shift, const cpu::FrameLink& link) {
  noteValue<true>(address, shift, link);
}

void mgo_race_read_range_slow(uintptr_t start, size_t size, const cpu::FrameLink& link) {
  noteRange<false>(start, size, link);
}

void mgo_race_write_range_slow(uintptr_t start, size_t size, const cpu::FrameLink& link) {
  noteRange<true>(start, size, link);
}

void mgo_race_atomic_read_slow(const void* address, size_t, const cpu::FrameLink& link) {
  noteAtomic(address, kAccessRead, link);
}

void mgo_race_atomic_write_slow(const void* address, size_t, const cpu::FrameLink& link) {
  noteAtomic(address, 0, link);
}

void mgo_race_begin_atomic(const void* address) {
  if (!isWatched(address)) return;
  mgo_pin();
  running().atomicLock = &atomicLocks[reinterpret_cast<uintptr_t>(address) % std::size(atomicLocks)];
  running().atomicLock->lock();
}

void mgo_race_end_atomic() {
  if (running().atomicLock == nullptr) return;
  std::exchange(running().atomicLock, nullptr)->unlock();
  mgo_unpin();
}

void mgo_race_acquire(const void* address) { acquire(sched::currentG(), address); }

void mgo_race_release(const void* address, bool merge) { release(sched::currentG(), address, merge); }

void mgo_race_acquire_all() {
  startWatching();
  Calling calling;
  __tsan_finalizer_goroutine(running().thread);
}

void mgo_race_ignore_edges(bool ignore) {
  Calling calling;
  (ignore ? __tsan_go_ignore_sync_begin : __tsan_go_ignore_sync_end)(running().thread);
}

int64_t mgo_race_count() {
  Calling calling;
  uint64_t count = 0;
  __tsan_report_count(&count);
  return static_cast<int64_t>(count);
}

}  // extern "C"
}  // namespace mgo::race
