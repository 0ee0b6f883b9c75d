#include "runtime/process/signals.h"

#include <linux/futex.h>

#include "runtime/os/signal.h"
#include "runtime/profile/profile.h"
#include "runtime/report/crash.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"

// The target's assembly stands before mgo_handle_signal, for the sake of debuggers.
extern "C" void mgo_preemption_signal(int signal, siginfo_t* info, void* context);

namespace mgo::process {
namespace {

using namespace sched;

template <typename... Signals>
constexpr uint64_t setOf(Signals... signals) {
  return (os::signalBit(signals) | ...);
}

constexpr uint64_t kFaults = setOf(SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS);
constexpr uint64_t kDumps = kFaults | setOf(SIGQUIT, SIGABRT, SIGSTKFLT);
constexpr uint64_t kRealTime = ~(os::signalBit(35) - 1);  // C libraries keep the first three for themselves.
// These would kill a C program, but do nothing to a Go program.
constexpr uint64_t kHarmless =
    setOf(SIGPIPE, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGXFSZ, SIGVTALRM, SIGPROF, SIGIO, SIGPWR) | kRealTime;
constexpr uint64_t kIndispensable = kFaults | setOf(SIGURG, SIGPROF);
constexpr uint64_t kHandled = kDumps | kHarmless | kIndispensable;
// By default these end a program silently. They still get a handler, for two reasons: a trace has to be finished first,
// and the kernel does not apply the default action to a container's first process.
constexpr uint64_t kEndings = setOf(SIGHUP, SIGINT, SIGTERM);

enum Action : int32_t { kRestore, kQueue, kIgnore };

// Sets of signals. One that arrives again before it has been received is merged, as in the kernel.
std::atomic<uint64_t> wanted;
std::atomic<uint64_t> ignored;
std::atomic<uint64_t> pending;
uint64_t ignoredAtStart;

// Raised after `pending` is, so the receiver cannot sleep through a signal.
std::atomic<uint32_t> arrivals;
std::atomic<bool> delivering;

bool has(uint64_t set, int signal) { return (set & os::signalBit(signal)) != 0; }

bool needsHandler(int signal) { return has(kHandled | (kEndings & ~ignored), signal); }

// Returns whether the fault was the running goroutine's stack passing the end of what is mapped, and now it can.
bool growStack(uintptr_t address) {
  const G* g = runningG(currentM());
  return g != nullptr && g->stack.carrier().guardContains(address) && g->stack.carrier().reach(address);
}

void onSignal(int signal, siginfo_t* info, void* context) {
  bool fromKernel = info->si_code > 0;
  if (signal == SIGSEGV && fromKernel && growStack(reinterpret_cast<uintptr_t>(info->si_addr))) return;
  if (has(kFaults, signal) && fromKernel) {
    if (!report::panicForFault(signal, info, context)) report::dieOfFault(signal, info, context);
    return;
  }
  if (signal == SIGPROF && info->si_code == SI_TIMER && profile::onTimer != nullptr)
    return profile::onTimer.load()(*info, context);
  if (signal == SIGURG) preemptInterrupted(context);
  if (signal == SIGURG && info->si_code == SI_TKILL) return;
  if (has(wanted, signal)) {
    pending |= os::signalBit(signal);
    ++arrivals;
    os::futexWake(arrivals);
  } else if (has(kEndings & ~ignored, signal) && !trace::recording) {
    os::dieBySignal(signal);
  } else if (has((kDumps | kEndings) & ~ignored, signal)) {
    requestDump(signal);
  }
}

}  // namespace

void initializeSignals() {
  // As under nohup, or in a shell's background job.
  for (int signal : {SIGHUP, SIGINT}) {
    if (os::isIgnored(signal)) ignoredAtStart |= os::signalBit(signal);
  }
  ignored = ignoredAtStart;
  for (int signal = 1; signal < os::kSignalLimit; ++signal) {
    if (needsHandler(signal)) os::handleSignal(signal, signal == SIGURG ? mgo_preemption_signal : onSignal);
  }
  os::restoreDefault(SIGCHLD);  // While it is ignored, the kernel reaps children before they can be waited for.
  os::unblockSignals(kIndispensable | kDumps | kEndings | setOf(SIGCHLD));
}

}  // namespace mgo::process

using namespace mgo;
using namespace mgo::process;

extern "C" void mgo_handle_signal(int signal, siginfo_t* info, void* context) { onSignal(signal, info, context); }

void mgo_signal_set(int32_t signal, int32_t action) {
  if (signal <= 0 || signal >= os::kSignalLimit) return;
  uint64_t bit = os::signalBit(signal);
  bool ignore = action == kIgnore || (action == kRestore && has(ignoredAtStart | ignored, signal));
  action == kQueue ? wanted |= bit : wanted &= ~bit;
  ignore ? ignored |= bit : ignored &= ~bit;
  if (has(kIndispensable, signal)) return;
  if (ignore) {
    os::ignoreSignal(signal);
  } else if (action == kQueue || needsHandler(signal)) {
    os::handleSignal(signal, onSignal);
    os::unblockSignals(bit);
  } else {
    os::restoreDefault(signal);
  }
}

bool mgo_signal_ignored(int32_t signal) { return signal > 0 && signal < os::kSignalLimit && has(ignored, signal); }

int32_t mgo_signal_receive() {
  for (;;) {
    uint32_t seen = arrivals;
    if (uint64_t waiting = pending; waiting != 0) {
      int signal = std::countr_zero(waiting) + 1;
      delivering = true;
      pending &= ~os::signalBit(signal);
      return signal;
    }
    delivering = false;
    mgo_syscall(SYS_futex, reinterpret_cast<uintptr_t>(&arrivals), FUTEX_WAIT_PRIVATE, seen, 0, 0, 0);
  }
}

bool mgo_signal_idle() { return pending == 0 && !delivering; }

void mgo_signal_die(int32_t signal) {
  if (has(wanted | ignored, signal)) return;
  MGO_TRACE(finish(trace::Ending::kSignal, signal));
  os::dieBySignal(signal);
}
