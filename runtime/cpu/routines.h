// The routines that each target writes in assembly, and the C++ functions that they call. Between them they start
// threads, and stop and resume goroutines. Nothing here names a register; os/target.h lists the rest of a target's
// duties. Both assembly and C++ include this file.
#pragma once

// The values of cpu::Switch that the assembly needs.
#define MGO_SWITCH_PARK 0
#define MGO_SWITCH_YIELD 1
#define MGO_SWITCH_PREEMPT 2
#define MGO_SWITCH_EXIT 3

#ifndef __ASSEMBLER__
#include <cstdint>

#include "runtime/abi/entry_points.h"

namespace mgo::cpu {

// What a frame pointer points to.
struct FrameLink {
  uintptr_t callerFrame;
  uintptr_t returnAddress;
};

// The registers of a stopped goroutine, which are the newest thing on its stack. The target defines it.
struct SwitchFrame;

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

}  // namespace mgo::cpu

extern "C" {
// ---- In assembly

// Saves a SwitchFrame and enters the scheduler. Returns when the goroutine is resumed, on any thread.
int64_t mgo_switch(mgo::cpu::Switch why);
// Enters the scheduler with a frame that was saved earlier.
[[noreturn]] void mgo_enter_scheduler(mgo::cpu::Switch why, mgo::cpu::SwitchFrame* frame);
// Where a new goroutine resumes in order to call its closure, and where that closure returns to.
void mgo_goroutine_start();
void mgo_goroutine_return();
// The signal handler makes a goroutine call the first. The second is the return address of its switch.
void mgo_preempt();
void mgo_preempt_return();
// Likewise for an instruction that faults. The second is the return address of its call of runtime.sigpanic.
void mgo_fault();
void mgo_fault_return();
// Stands in for a return address, and calls runtime.Goexit from that frame. Only the host of a prompt links it.
[[gnu::weak]] void mgo_abandon();
// Stands in for a return address, which is in the M. It preempts the goroutine there.
void mgo_preempt_on_return();
// Makes a system call. The second is the address just after the instruction that enters the kernel.
int64_t mgo_restartable_syscall(const mgo::cpu::SyscallRequest* request);
void mgo_restartable_syscall_return();
// Makes a clone system call, whose child calls function(argument) on the new stack.
int64_t mgo_clone(uint64_t flags, void* stackTop, void* threadId, void (*function)(void*), void* argument);
// Where signal handlers return to.
void mgo_signal_return();
// The bounds of the code that switches goroutines, and of the C library's memory functions, such as memmove.
void mgo_switch_functions_start();
void mgo_switch_functions_end();
void mgo_memory_functions_start();
void mgo_memory_functions_end();

// ---- Called by the assembly

[[noreturn]] void mgo_start_program(uintptr_t* kernelStack);
// Runs on the thread's scheduler stack.
mgo::cpu::Resumption mgo_reschedule(mgo::cpu::Switch why, mgo::cpu::SwitchFrame* frame);
int64_t mgo_blocking_syscall(const mgo::cpu::SyscallRequest* request, mgo::cpu::SwitchFrame* frame);
// The two halves of that, for Go assembly that makes a system call itself.
void mgo_enter_syscall(mgo::cpu::SwitchFrame* frame);
void mgo_exit_syscall();
// Go assembly is about to call Go.
void mgo_note_assembly();
// Returns a frame that resumes the function which `point` marks.
mgo::cpu::SwitchFrame* mgo_unwind(const mgo::abi::ResumePoint* point, mgo::cpu::SwitchFrame* frame);
}
#endif
