// System calls that may block.
//
// Most system calls return at once, and releasing the P and finding another would cost more than they do. So the thread
// keeps its P, and only makes the counter P::syscalls odd. If the call lasts, sysmon or a thread that is stopping the
// world takes the P away, and the goroutine has to find another when it returns. Both sides try to make the counter
// even again with a compare-and-swap, so exactly one of them gets the P.
#include "runtime/sched/scheduler.h"
#include "runtime/stack/code_map.h"

namespace mgo::sched {

bool retakeFromSyscall(P& p, uint32_t syscall) {
  // This comes before the swap, because the goroutine subtracts one as soon as it sees that it has lost its P.
  ++outsideWaits;
  if (!p.syscalls.compare_exchange_strong(syscall, syscall + 1)) {
    endOutsideWaits(1);
    return false;
  }
  MGO_TRACE(handOff(p));
  handOffP(p);
  return true;
}

}  // namespace mgo::sched

using namespace mgo;

// Returns the value that P::syscalls has until someone takes the P.
[[gnu::always_inline]] static inline uint32_t enterSyscall(cpu::SwitchFrame* frame) {
  sched::P& p = sched::currentP();
  sched::G& g = sched::currentG();
  g.stack.stop(frame);
  MGO_TRACE(syscall(g, frame));
  g.setStatus(sched::Status::kSyscall);
  uint32_t syscall = p.syscalls.load(std::memory_order_relaxed) + 1;
  p.syscalls.store(syscall, std::memory_order_release);
  return syscall;
}

// If it has to go through the scheduler, it resumes the frame with `result` and does not return.
[[gnu::always_inline]] static inline int64_t exitSyscall(cpu::SwitchFrame* frame, uint32_t syscall, int64_t result) {
  sched::M& m = sched::currentM();
  sched::P& p = *m.p;
  sched::G& g = sched::currentG();
  // If we still have the P, the world has not stopped meanwhile, and so the goroutine need not be scanned.
  if (p.syscalls.compare_exchange_strong(syscall, syscall + 1)) {
    MGO_TRACE(syscallEnd());
    g.setStatus(sched::Status::kRunning);
    g.stack.resume(p.stacks);
    if (p.attention.load(std::memory_order_relaxed) == 0 || m.crashing) return result;
    g.result = result;
    mgo_enter_scheduler(
        stack::isGenerated(frame->link.returnAddress) ? cpu::Switch::kPreempt : cpu::Switch::kPreemptInRuntime, frame);
  }
  m.p = nullptr;
  g.result = result;
  mgo_enter_scheduler(cpu::Switch::kSyscallReturn, frame);
}

int64_t mgo_blocking_syscall(const cpu::SyscallRequest* request, cpu::SwitchFrame* frame) {
  if (sched::policy != nullptr) [[unlikely]] {
    if (std::optional<int64_t> result = sched::policy->call(*request, /*mayWait=*/true)) return *result;
  }
  uint32_t syscall = enterSyscall(frame);
  if (sched::policy != nullptr) [[unlikely]]
    sched::retakeFromSyscall(sched::currentP(), syscall);
  return exitSyscall(frame, syscall, mgo_restartable_syscall(request));
}

void mgo_enter_syscall(cpu::SwitchFrame* frame) { sched::currentG().result = enterSyscall(frame); }

void mgo_exit_syscall() {
  const sched::G& g = sched::currentG();
  exitSyscall(const_cast<cpu::SwitchFrame*>(g.stack.frame()), static_cast<uint32_t>(g.result), 0);
}

int64_t mgo_syscall_raw(uintptr_t number, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e,
                        uintptr_t f) {
  // A loop may spend all its time in here. Preemption then works by replacing this function's return address
  // (preempt.cpp), which it can find only if the function has a frame. Using the frame's address forces one.
  asm volatile("" ::"r"(__builtin_frame_address(0)));
  if (sched::policy != nullptr) [[unlikely]]
    return *sched::policy->call({number, {a, b, c, d, e, f}}, /*mayWait=*/false);
  return os::call(static_cast<int64_t>(number), a, b, c, d, e, f);
}
