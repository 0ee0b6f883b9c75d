// Kernel threads, and how many of them can run at once.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runtime/cpu/thread_block.h"

namespace mgo::os {

// Calls function(argument) on a new thread. The kernel stores the thread's id in `id`, and zero once the thread
// has ended and left its stack. Returns minus errno on failure.
int64_t startThread(void* stackTop, std::atomic<int32_t>& id, void (*function)(void*), void* argument);
// Gives the calling thread its block, and a stack for signal handlers.
void setUpThread(cpu::ThreadBlock* block, void* signalStack, size_t signalStackSize);
[[noreturn]] void exitThread();
[[noreturn]] void sleepForever();
// The clock that counts the processor time of a thread of this process.
int32_t clockOfThread(int32_t thread);
// The nanoseconds for which a thread of this process has had a core, or -1 if it has ended.
int64_t processorTime(int32_t thread);

// The processors that this process may run on.
int cpuCount();
// The processors' worth of time that its control groups allow, rounded up, or 0 if there is no limit.
int cpuQuota();

}  // namespace mgo::os
