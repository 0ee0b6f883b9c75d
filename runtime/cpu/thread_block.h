// The thread block: the per-thread words that generated code, assembly and the lowest layers of the runtime share.
//
// Programs have no C library, and so no thread_local. Instead one register of each thread points to its block (on
// x86-64 that is gs), and readThreadState() loads a field with a single instruction. The scheduler's M extends the
// block. Both assembly and C++ include this file.
#pragma once

// The offsets of the fields that assembly uses. They are asserted below.
#define MGO_THREAD_EXTRA_RESULTS 16
#define MGO_EXTRA_RESULT_COUNT 8
#define MGO_THREAD_ASSEMBLY_FRAME 80
#define MGO_THREAD_PREEMPT_AFTER_ASSEMBLY 88
#define MGO_THREAD_SCHEDULER_STACK 96
#define MGO_THREAD_DIVERTED_RETURN 104
#define MGO_THREAD_SHADE_BUFFER 112
#define MGO_THREAD_RACE_FILTER 120
#define MGO_THREAD_RACE_TAG 128
#define MGO_THREAD_RACE_MARK 136

// The number of entries in the race detector's filter. They fit in the second-level cache.
#define MGO_RACE_FILTER_SIZE 32768

// Likewise for the fields of gc::ShadeBuffer, which gc/barrier.cpp asserts.
#define MGO_SHADE_HEAD 0
#define MGO_SHADE_TAIL 8
#define MGO_SHADE_WORDS 16
#define MGO_SHADE_CAPACITY 256

#ifndef __ASSEMBLER__
#include <cstddef>
#include <cstdint>

#include "runtime/abi/thread.h"

namespace mgo::cpu {

// What the race detector keeps for the running goroutine; see race/detector.cpp.
struct RaceState {
  uint64_t* filter;
  uint64_t tag;
  uintptr_t mark;   // See race/call_stack.h.
  uintptr_t frame;  // While ThreadSanitizer runs: the frame that called it.
  void* goroutine;
};

// Only its own thread changes it.
struct ThreadBlock {
  abi::ThreadState state{};      // `state.g` is null while the thread is in the scheduler.
  uintptr_t schedulerStack = 0;  // The top of the stack that the scheduler runs on.
  uintptr_t divertedReturn = 0;  // The return address that mgo_preempt_on_return has replaced.
  void* shadeBuffer = nullptr;   // The gc::ShadeBuffer of the thread's P, for the write barrier.
  RaceState race{};
  uintptr_t clockFrame = 0;  // The frame that last called the vDSO; see os/clock.cpp.
  uint64_t heldRanks = 0;    // A bit for the LockRank of each lock that the thread holds; see os/lock.h.
  ThreadBlock* self = this;  // The thread register cannot be read as an address, so the address is kept here.
};
static_assert(offsetof(ThreadBlock, state.extraResults) == MGO_THREAD_EXTRA_RESULTS);
static_assert(sizeof(abi::ThreadState::extraResults) == size_t{8} * MGO_EXTRA_RESULT_COUNT);
static_assert(offsetof(ThreadBlock, state.assemblyFrame) == MGO_THREAD_ASSEMBLY_FRAME);
static_assert(offsetof(ThreadBlock, state.preemptAfterAssembly) == MGO_THREAD_PREEMPT_AFTER_ASSEMBLY);
static_assert(offsetof(ThreadBlock, schedulerStack) == MGO_THREAD_SCHEDULER_STACK);
static_assert(offsetof(ThreadBlock, divertedReturn) == MGO_THREAD_DIVERTED_RETURN);
static_assert(offsetof(ThreadBlock, shadeBuffer) == MGO_THREAD_SHADE_BUFFER);
static_assert(offsetof(ThreadBlock, race.filter) == MGO_THREAD_RACE_FILTER);
static_assert(offsetof(ThreadBlock, race.tag) == MGO_THREAD_RACE_TAG);
static_assert(offsetof(ThreadBlock, race.mark) == MGO_THREAD_RACE_MARK);

}  // namespace mgo::cpu
#endif
