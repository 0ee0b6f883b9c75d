// What the runtime needs from Linux. Programs have no C library, so these are bare system calls.
//
// Context: all of this may be called anywhere, even in a signal handler.
#pragma once

#include <sys/syscall.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "runtime/os/target.h"

namespace mgo::os {

using cpu::kCacheLine;
using cpu::kHugePageSize;
using cpu::kPageSize;

// Times are in nanoseconds.
constexpr int64_t kMicrosecond = 1000;
constexpr int64_t kMillisecond = 1000 * kMicrosecond;
constexpr int64_t kSecond = 1000 * kMillisecond;
constexpr int64_t kNever = INT64_MAX;

// Makes a system call, and returns its result or minus errno.
template <typename... Arguments>
[[nodiscard]] inline int64_t call(int64_t number, Arguments... arguments) {
  return cpu::systemCall(number, {(uint64_t)arguments...});  // NOLINT: integers and pointers alike
}

[[noreturn, gnu::cold]] void callFailed(int64_t number, int64_t result);

// Makes a system call without which the runtime cannot go on.
template <typename... Arguments>
inline int64_t must(int64_t number, Arguments... arguments) {
  int64_t result = call(number, arguments...);
  if (result < 0) callFailed(number, result);
  return result;
}

// Makes a system call whose failure does no harm. The caller says why.
template <typename... Arguments>
inline void attempt(int64_t number, Arguments... arguments) {
  static_cast<void>(call(number, arguments...));
}

// ---- Memory

// Returns zeroed pages that cost nothing until they are touched. Running out of memory is a fatal error.
void* mapOrDie(size_t size);
// Maps such pages where there are none yet.
[[nodiscard]] bool mapAt(uintptr_t address, size_t size);
void unmap(void* start, size_t size);
// Gives pages back to the system, if it will take them. They stay mapped, and read as zero.
void discard(void* start, size_t size);
// These are only hints, which a kernel without huge pages refuses.
void adviseHugePages(void* start, size_t size);
void avoidHugePages(void* start, size_t size);
// To be called before discarding a part of a huge page. Otherwise the kernel would in time fill the hole again, in
// order to make a huge page of the memory around it.
inline void splitHugePageAt(uintptr_t address) {
  avoidHugePages(reinterpret_cast<void*>(address / kHugePageSize * kHugePageSize), kHugePageSize);
}

// ---- Time

// Finds the kernel's fast clock in the vDSO. Until then the clocks use a system call.
void findFastClock(const void* vdso);
int64_t monotonicTime();
int64_t wallTime();  // Since 1970.
// From now on both clocks are this function.
void replaceClocks(int64_t (*read)(bool wall));
// Adds a duration to a time, giving kNever on overflow.
inline int64_t later(int64_t time, int64_t duration) { return duration > kNever - time ? kNever : time + duration; }

// ---- Threads

// Sleeps while `word` equals `expected`, for at most `timeout`. It may return early for no reason.
void futexWait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t timeout = kNever);
void futexWake(const std::atomic<uint32_t>& word, int count = 1);
void sleepThread(int64_t duration);
// One turn of a loop that waits for a thread which may not be running. It cannot fail.
inline void yieldThread() { attempt(SYS_sched_yield); }

// A goroutine may change threads whenever it stops, so this must be called again after anything that may switch.
inline cpu::ThreadBlock& currentThread() {
  return *cpu::readThreadState<cpu::ThreadBlock*, offsetof(cpu::ThreadBlock, self)>();
}

// ---- The process

[[noreturn]] void exitProcess(int status);

// Set at start-up. Both arrays end in a null pointer.
extern char** arguments;
extern char** environment;

// The value of a variable as the program got it, or "".
std::string_view getEnvironment(std::string_view name);
// The number that GODEBUG gives for `name`, or `fallback`.
int64_t debugSetting(std::string_view name, int64_t fallback = 0);
// Splits off the text before the first `separator`, or all of it if there is none.
std::string_view takeField(std::string_view& text, char separator);
// The decimal number that `text` consists of, or `fallback`.
int64_t parseNumber(std::string_view text, int64_t fallback);

}  // namespace mgo::os
