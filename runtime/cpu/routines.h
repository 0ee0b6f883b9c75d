// The routines in context.S, which leave and resume goroutines. Both languages include this file.
#pragma once

// Offsets from gs. sched/processor.h asserts them.
#define MGO_THREAD_EXTRA_RESULTS 16
#define MGO_EXTRA_RESULT_COUNT 8
#define MGO_THREAD_ASSEMBLY_FRAME 80
#define MGO_THREAD_PREEMPT_AFTER_ASSEMBLY 88
#define MGO_THREAD_SCHEDULER_STACK 96
#define MGO_THREAD_DIVERTED_RETURN 104
#define MGO_THREAD_CLOCK_FRAME 112
#define MGO_THREAD_HELD_RANKS 120

// The values of os::Switch that the assembly needs.
#define MGO_SWITCH_PARK 0
#define MGO_SWITCH_YIELD 1
#define MGO_SWITCH_PREEMPT 2
#define MGO_SWITCH_EXIT 3

#ifndef __ASSEMBLER__
#include <cstdint>

#include "runtime/abi/entry_points.h"
#include "runtime/abi/tables.h"

namespace mgo::os {

// What a frame pointer points to.
struct FrameLink {
  uintptr_t callerFrame;
  uintptr_t returnAddress;
};

// All that there is to a stopped goroutine's registers. It is the newest thing on its stack.
struct SwitchFrame {
  uintptr_t registers[abi::kSavedRegisterCount];  // Pushed in the order of abi::SavedRegister, so reversed here.
  FrameLink link;

  static constexpr unsigned indexOf(unsigned saved) { return abi::kSavedRegisterCount - 1 - saved; }
};

// Why a goroutine comes to the scheduler. From kFirstInRuntime on, there are C++ frames on its stack.
enum class Switch : uint8_t {
  kPark = MGO_SWITCH_PARK,
  kYield = MGO_SWITCH_YIELD,
  kPreempt = MGO_SWITCH_PREEMPT,
  kExit = MGO_SWITCH_EXIT,
  kSyscallReturn,  // It lost its P during a system call.
  kNewThread,      // There is no goroutine.
  kYieldInRuntime,
  kPreemptInRuntime,
  kCallInRuntime,
  kFirstInRuntime = kYieldInRuntime,
};

// The goroutine to go on with, and what its call returns.
struct Resumption {
  SwitchFrame* frame;
  int64_t result;
};

struct SyscallRequest {
  uintptr_t number;
  uintptr_t arguments[6];
};

// These two read and write a word of what gs points to.
template <typename T, size_t kOffset>
inline T readThreadState() {
  T value;
  asm volatile("movq %%gs:%c1, %0" : "=r"(value) : "i"(kOffset) : "memory");
  return value;
}

template <size_t kOffset, typename T>
inline void writeThreadState(T value) {
  asm volatile("movq %0, %%gs:%c1" ::"r"(value), "i"(kOffset) : "memory");
}

// Makes the calling function's prologue push every callee-saved register, which it does just as mgo_switch does.
[[gnu::always_inline]] inline const SwitchFrame* thisFrameAsSwitchFrame() {
  asm volatile("" ::: "rbx", "r12", "r13", "r14", "r15");
  return reinterpret_cast<const SwitchFrame*>(static_cast<const FrameLink*>(__builtin_frame_address(0)) + 1) - 1;
}

// Finds out how to save this processor's vector registers.
void detectVectorState();

}  // namespace mgo::os

extern "C" {
// ---- In assembly

// Saves a SwitchFrame and enters the scheduler. Returns when the goroutine is resumed, on any thread.
int64_t mgo_switch(mgo::os::Switch why);
// Enters the scheduler with a frame that was saved earlier.
[[noreturn]] void mgo_enter_scheduler(mgo::os::Switch why, mgo::os::SwitchFrame* frame);
// Where a new goroutine resumes, with its closure in rbx, and where that closure returns to.
void mgo_goroutine_start();
void mgo_goroutine_return();
// The signal handler makes a goroutine call the first. The second is the return address of its switch.
void mgo_preempt();
void mgo_preempt_return();
// Likewise for an instruction that faults. The second is the return address of its call of runtime.sigpanic.
void mgo_fault();
void mgo_fault_return();
// Stands in for a return address, which is in the M. It preempts the goroutine there.
void mgo_preempt_on_return();
// Makes a system call. The second is the address after its `syscall` instruction, where rbx holds the number.
int64_t mgo_restartable_syscall(const mgo::os::SyscallRequest* request);
void mgo_restartable_syscall_return();
// The bounds of context.S, and of memory.S.
void mgo_switch_functions_start();
void mgo_switch_functions_end();
void mgo_memory_functions_start();
void mgo_memory_functions_end();

// ---- Called by the assembly

[[noreturn]] void mgo_start_program(uintptr_t* kernelStack);
// Runs on the thread's scheduler stack.
mgo::os::Resumption mgo_reschedule(mgo::os::Switch why, mgo::os::SwitchFrame* frame);
int64_t mgo_blocking_syscall(const mgo::os::SyscallRequest* request, mgo::os::SwitchFrame* frame);
// The two halves of that, for Go assembly that makes a system call itself.
void mgo_enter_syscall(mgo::os::SwitchFrame* frame);
void mgo_exit_syscall();
// Go assembly is about to call Go.
void mgo_note_assembly();
// Returns a frame that resumes the function which `point` marks.
mgo::os::SwitchFrame* mgo_unwind(const mgo::abi::ResumePoint* point, mgo::os::SwitchFrame* frame);
}
#endif
