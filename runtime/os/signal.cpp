#include "runtime/os/signal.h"

#include <cerrno>
#include <cstring>

#include "runtime/cpu/routines.h"
#include "runtime/os/system.h"

extern "C" void mgo_signal_return();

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

uintptr_t addressOf(void (*function)()) { return reinterpret_cast<uintptr_t>(function); }

bool isMemoryFunction(uintptr_t pc) {
  return pc >= addressOf(mgo_memory_functions_start) && pc < addressOf(mgo_memory_functions_end);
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
  if ((blocked & signalBit(SIGSEGV)) != 0) asm volatile("cmpb $0, -%c0(%%rsp)" ::"i"(kStackWhileBlocked) : "cc");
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
  exitProcess(128 + signal);  // A container's first process is immune.
}

uintptr_t Interrupted::reliableFramePointer() const {
  // Our own code lies in the first 4 GB.
  return pc() > UINT32_MAX ? readThreadState<uintptr_t, MGO_THREAD_CLOCK_FRAME>() : framePointer();
}

bool Interrupted::isLinkingFrame() const {
  constexpr uint8_t kMovRbpRsp[] = {0x48, 0x89, 0xe5};
  const auto* code = reinterpret_cast<const uint8_t*>(pc());
  return code[0] == kMovRbpRsp[0] && code[1] == kMovRbpRsp[1] && code[2] == kMovRbpRsp[2];
}

bool Interrupted::isSwitching() const {
  return pc() >= addressOf(mgo_switch_functions_start) && pc() < addressOf(mgo_switch_functions_end);
}

bool Interrupted::isInMemoryFunction() const { return isMemoryFunction(pc()); }

bool Interrupted::isMemoryCallFrom(bool (*isGenerated)(uintptr_t)) const {
  if (!isMemoryFunction(pc())) return false;
  uintptr_t caller = *reinterpret_cast<const uintptr_t*>(stackPointer());
  if (!isGenerated(caller)) return false;
  // A runtime function may have jumped here as its last act, so look at what the caller called.
  constexpr uint8_t kCall = 0xe8;
  int32_t distance = 0;
  const auto* operand = reinterpret_cast<const uint8_t*>(caller) - sizeof distance;
  std::memcpy(&distance, operand, sizeof distance);
  return operand[-1] == kCall && isMemoryFunction(caller + distance);
}

void Interrupted::injectCall(void (*function)(), uintptr_t resumeAt) {
  registers_[REG_RSP] -= sizeof resumeAt;
  *reinterpret_cast<uintptr_t*>(stackPointer()) = resumeAt;
  registers_[REG_RIP] = static_cast<greg_t>(addressOf(function));
}

void Interrupted::restartSyscall() {
  constexpr int kSyscallLength = 2;
  if (pc() != addressOf(mgo_restartable_syscall_return) || registers_[REG_RAX] != -EINTR) return;
  if (registers_[REG_RBX] == SYS_close) return;  // The descriptor is gone all the same.
  registers_[REG_RAX] = registers_[REG_RBX];
  registers_[REG_RIP] -= kSyscallLength;
}

}  // namespace mgo::os
