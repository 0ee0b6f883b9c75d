// The registers of a stopped goroutine, and the register that points to the thread block.
#pragma once

#include "runtime/abi/tables.h"
#include "runtime/cpu/routines.h"
#include "runtime/cpu/thread_block.h"

namespace mgo::cpu {

// The file that tracebacks name for the oldest frame of a goroutine.
constexpr const char* kSwitchSource = "runtime/x86_64/context.S";

// A goroutine stops by making a call, so only the callee-saved registers have to be kept. context.S pushes them below
// the return address, just as the prologue of a generated function does.
struct SwitchFrame {
  uintptr_t registers[abi::kSavedRegisterCount];  // Pushed in the order of abi::SavedRegister, so reversed here.
  FrameLink link;

  static constexpr unsigned indexOf(unsigned saved) { return abi::kSavedRegisterCount - 1 - saved; }

  // Makes this the first frame of a goroutine, which calls the closure when it is resumed.
  void startWith(const abi::Closure* function, uintptr_t stackTop) {
    *this = {{}, {stackTop, reinterpret_cast<uintptr_t>(mgo_goroutine_start)}};
    registers[indexOf(abi::kRbx)] = reinterpret_cast<uintptr_t>(function);
  }
};

// Makes the calling function's prologue push every callee-saved register, so that its frame begins with a SwitchFrame.
[[gnu::always_inline]] inline const SwitchFrame* thisFrameAsSwitchFrame() {
  asm volatile("" ::: "rbx", "r12", "r13", "r14", "r15");
  return reinterpret_cast<const SwitchFrame*>(static_cast<const FrameLink*>(__builtin_frame_address(0)) + 1) - 1;
}

// Points the calling thread's gs at its block. Returns minus errno on failure.
[[nodiscard]] int64_t setThreadBlock(ThreadBlock* block);

// These read and write the word at an offset in the calling thread's block. They are volatile, because a goroutine that
// stops may come back on another thread, so the compiler must not reuse an earlier result.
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

// Reads ThreadState::runBias, which only writeThreadState changes. So the compiler may keep other memory in registers
// across this, which matters on the allocator's fast path.
inline uintptr_t readRunBias() {
  uintptr_t bias;
  asm volatile("movq %%gs:%c1, %0" : "=r"(bias) : "i"(offsetof(abi::ThreadState, runBias)));
  return bias;
}

// Finds out how mgo_preempt can save this processor's vector registers. It comes before the first preemption.
void detectVectorState();

}  // namespace mgo::cpu
