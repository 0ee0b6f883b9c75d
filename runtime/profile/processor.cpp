// Samples of processor time. Each thread's timer (sched/thread_timers.h) interrupts it, and the signal handler takes
// its stack.
//
// A handler may take no lock, so samples go into a ring. A handler claims a place by advancing `claimed`, fills it in,
// and then stores its count with release order. The one reader takes places in order for as long as their counts are
// set, clears each, and frees it by advancing `taken`. If the ring is full, the sample is only counted.
#include <cstring>

#include "runtime/profile/profile.h"
#include "runtime/sched/thread_timers.h"

// Some entry points are defined only in some modes of building.
extern "C" {
#define MGO_ENTRY(result, name, parameters, flags) [[gnu::weak]] result name parameters;
#include "runtime/abi/entry_points.def"
#undef MGO_ENTRY
}

namespace mgo::profile {
namespace {

using namespace sched;
using stack::RuntimeFunction;

struct Sample {
  std::atomic<int64_t> count;  // Of periods: the timer may have expired again before its signal was delivered.
  std::atomic<void*> labels;
  CallStack calls;
};

// The library reads 50 times a second, so this is enough for a thousand busy cores.
constexpr size_t kRingSize = 4096;
std::atomic<Sample*> ring;
std::atomic<uint64_t> claimed;
std::atomic<uint64_t> taken;
std::atomic<int64_t> lost;
os::Lock<os::LockRank::kSampleRate> rateLock;
int64_t currentRate;

constexpr RuntimeFunction kScheduling{"runtime.schedule"};
constexpr RuntimeFunction kUnknown{"runtime._System"};

// The runtime's C++ has no tables. So its time goes by the name of the function that the Go code called.
const struct Callee {
  const void* address;
  RuntimeFunction function;
} kCallees[] = {
#define MGO_ENTRY(result, name, parameters, flags) {reinterpret_cast<const void*>(name), {"runtime." #name}},
#include "runtime/abi/entry_points.def"
    MGO_ENTRY(, mgo_write_barrier, , ) MGO_ENTRY(, memmove, , ) MGO_ENTRY(, memcpy, , ) MGO_ENTRY(, memset, , )
        MGO_ENTRY(, memcmp, , )
#undef MGO_ENTRY
};

const RuntimeFunction& calleeOf(uintptr_t returnAddress) {
  const auto* called = reinterpret_cast<const void*>(cpu::directCallee(returnAddress));
  const auto* found = std::ranges::find(kCallees, called, &Callee::address);
  return called != nullptr && found != std::end(kCallees) ? found->function : kUnknown;
}

void takeStack(CallStack& calls, const cpu::Interrupted& code) {
  const M& m = currentM();
  const G* g = runningG(m);
  if (m.activity != nullptr) calls.add(*m.activity);
  const stack::Carrier* carrier = g != nullptr ? &g->stack.carrier() : nullptr;
  if (carrier == nullptr || code.stackPointer() < carrier->bottom || code.stackPointer() >= carrier->top) {
    if (m.activity == nullptr) calls.add(kScheduling);
    return;
  }
  uintptr_t pc = code.pc();
  uintptr_t low = code.stackPointer();
  // On a busy machine the signal that preempts often waits together with this one, and is handled first.
  if (pc == reinterpret_cast<uintptr_t>(mgo_preempt))
    pc = *reinterpret_cast<uintptr_t*>(std::exchange(low, low + sizeof pc));
  const abi::FunctionInfo* function = stack::findFunction(pc);
  uintptr_t frame = stack::isAssembly(function) ? m.state.assemblyFrame : code.reliableFramePointer();
  CallStack callers;
  callers.addCallersOfInterrupted(pc, low, frame, {carrier->top, 0});
  if (function != nullptr) {
    calls.add(pc + 1);
  } else {
    auto call = std::ranges::find_if(callers.frames(), followsGoCall);
    calls.add(call == callers.frames().end() ? kUnknown : calleeOf(*call));
  }
  for (uint32_t caller : callers.frames()) calls.add(caller);
}

Sample* claimPlace() {
  for (uint64_t place = claimed; place < taken + kRingSize;) {
    if (claimed.compare_exchange_weak(place, place + 1)) return &ring.load()[place % kRingSize];
  }
  return nullptr;
}

void takeSample(const siginfo_t& info, void* context) {
  cpu::Interrupted code(context);
  int64_t count = 1 + int64_t{info.si_overrun};
  if (Sample* sample = claimPlace()) {
    takeStack(*new (&sample->calls) CallStack, code);
    // This needs no barrier: a goroutine's labels are shaded before it runs, and when it changes them.
    const G* g = runningG(currentM());
    sample->labels.store(g != nullptr ? labelsOf(*g) : nullptr, std::memory_order_relaxed);
    sample->count.store(count, std::memory_order_release);
  } else {
    lost += count;
  }
  code.restartSyscall();
}

// Returns the oldest sample, or null if there is none yet.
Sample* oldest() {
  Sample* sample = ring == nullptr ? nullptr : &ring.load()[taken % kRingSize];
  return sample != nullptr && sample->count.load(std::memory_order_acquire) != 0 ? sample : nullptr;
}

void drop(Sample& sample) {
  sample.labels.store(nullptr, std::memory_order_relaxed);
  sample.count.store(0, std::memory_order_relaxed);
  ++taken;
}

}  // namespace

std::atomic<void (*)(const siginfo_t&, void*)> onTimer;

// The library starts no profile until the reader of the last has finished, so the ring never has two readers.
int64_t setProcessorRate(int64_t rate) {
  os::Guard guard(rateLock);
  int64_t old = currentRate;
  // The samples of one profile must all be of the same period.
  if (rate < 0 || (rate != 0) == (old != 0)) return old;
  currentRate = rate;
  if (ring == nullptr) ring = static_cast<Sample*>(os::mapOrDie(kRingSize * sizeof(Sample)));
  if (rate != 0) {
    while (Sample* late = oldest()) drop(*late);
  }
  onTimer = takeSample;
  setThreadTimers(rate == 0 ? 0 : os::kSecond / rate);
  return old;
}

// A record without frames counts the samples that were lost.
void readProcessorSamples(Records& records) {
  if (lost != 0 && records.room() >= Records::kMostWords) records.add({lost.exchange(0)}, {});
  for (Sample* sample = oldest(); sample != nullptr && records.room() >= Records::kMostWords; sample = oldest()) {
    records.add({sample->count}, sample->calls.frames(), sample->labels);
    drop(*sample);
  }
}

void shadeSampledLabels() {
  for (uint64_t place = taken, end = claimed; place < end; ++place) gc::shade(ring.load()[place % kRingSize].labels);
}

}  // namespace mgo::profile
