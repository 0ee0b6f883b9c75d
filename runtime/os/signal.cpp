#include "runtime/os/signal.h"

#include "runtime/os/system.h"

namespace mgo::os {
namespace {

// The kernel's struct sigaction, which is not the C library's.
struct Action {
  uintptr_t handler;
  uint64_t flags;
  void (*restorer)();
  uint64_t blocked;
};

constexpr uintptr_t kDefault = 0;
constexpr uintptr_t kIgnore = 1;
constexpr uint64_t kHasRestorer = 0x04000000;

std::atomic<uint64_t> handled;

void setAction(int signal, uintptr_t handler) {
  Action action{handler, SA_SIGINFO | SA_ONSTACK | SA_RESTART | kHasRestorer, mgo_signal_return, ~uint64_t{0}};
  // The kernel refuses SIGKILL and SIGSTOP, which a program may ask for, and valgrind keeps the last signal for itself.
  attempt(SYS_rt_sigaction, signal, &action, nullptr, sizeof action.blocked);
}

}  // namespace

void handleSignal(int signal, SignalHandler handler) {
  handled |= signalBit(signal);
  setAction(signal, reinterpret_cast<uintptr_t>(handler));
}

void ignoreSignal(int signal) { setAction(signal, kIgnore); }
void restoreDefault(int signal) { setAction(signal, kDefault); }

bool isIgnored(int signal) {
  Action action{};
  must(SYS_rt_sigaction, signal, nullptr, &action, sizeof action.blocked);
  return action.handler == kIgnore;
}

void removeHandlers() {
  for (int signal = 1; signal < kSignalLimit; ++signal) {
    if ((handled & signalBit(signal)) != 0 && !isIgnored(signal)) restoreDefault(signal);
  }
}

uint64_t setSignalMask(uint64_t blocked) {
  // A stack cannot grow while SIGSEGV is blocked, so it grows now.
  if ((blocked & signalBit(SIGSEGV)) != 0) cpu::touchStack<kStackWhileBlocked>();
  uint64_t old = 0;
  must(SYS_rt_sigprocmask, SIG_SETMASK, &blocked, &old, sizeof blocked);
  return old;
}

void unblockSignals(uint64_t signals) { must(SYS_rt_sigprocmask, SIG_UNBLOCK, &signals, nullptr, sizeof signals); }

// The thread may have ended meanwhile.
void signalThread(int32_t thread, int signal) { attempt(SYS_tgkill, call(SYS_getpid), thread, signal); }

void dieBySignal(int signal) {
  restoreDefault(signal);
  unblockSignals(signalBit(signal));
  signalThread(static_cast<int32_t>(call(SYS_gettid)), signal);
  exitProcess(128 + signal);  // The kernel ignores the signal if this is a container's first process.
}

}  // namespace mgo::os
