#include "runtime/os/system.h"

#include <linux/futex.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>
#include <ctime>

#include "runtime/os/print.h"

namespace mgo::os {
namespace {

timespec toTimespec(int64_t duration) { return {duration / kSecond, duration % kSecond}; }

// Removes "name=" from the front of `setting`, if it is there.
bool takeName(std::string_view& setting, std::string_view name) {
  if (!setting.starts_with(name) || setting.size() == name.size() || setting[name.size()] != '=') return false;
  setting.remove_prefix(name.size() + 1);
  return true;
}

}  // namespace

char** arguments;
char** environment;

void callFailed(int64_t number, int64_t result) {
  print("runtime: system call ", number, " failed with errno ", -result, "\n");
  fatal(result == -ENOMEM ? "runtime: out of memory" : "runtime: a system call failed");
}

void* mapOrDie(size_t size) {
  constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  return reinterpret_cast<void*>(must(SYS_mmap, 0, size, PROT_READ | PROT_WRITE, kFlags, -1, 0));
}

bool mapAt(uintptr_t address, size_t size) {
  constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
  return call(SYS_mmap, address, size, PROT_READ | PROT_WRITE, kFlags, -1, 0) == static_cast<int64_t>(address);
}

void unmap(void* start, size_t size) { must(SYS_munmap, start, size); }

void discard(void* start, size_t size) {
  // The kernel refuses to drop pages that the program has locked.
  if (call(SYS_madvise, start, size, MADV_DONTNEED) != 0) std::memset(start, 0, size);
}

void adviseHugePages(void* start, size_t size) { attempt(SYS_madvise, start, size, MADV_HUGEPAGE); }
void avoidHugePages(void* start, size_t size) { attempt(SYS_madvise, start, size, MADV_NOHUGEPAGE); }

void futexWait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t timeout) {
  timespec limit = toTimespec(timeout);
  int64_t result = call(SYS_futex, &word, FUTEX_WAIT_PRIVATE, expected, timeout == kNever ? nullptr : &limit);
  if (result < 0 && result != -EAGAIN && result != -EINTR && result != -ETIMEDOUT) callFailed(SYS_futex, result);
}

void futexWake(const std::atomic<uint32_t>& word, int count) { must(SYS_futex, &word, FUTEX_WAKE_PRIVATE, count); }

void sleepThread(int64_t duration) {
  timespec length = toTimespec(duration);
  attempt(SYS_nanosleep, &length, nullptr);  // Every caller looks again when it wakes.
}

void exitProcess(int status) {
  attempt(SYS_exit_group, status);  // It does not return.
  __builtin_trap();
}

std::string_view getEnvironment(std::string_view name) {
  for (char** entry = environment; entry != nullptr && *entry != nullptr; ++entry) {
    std::string_view setting = *entry;
    if (takeName(setting, name)) return setting;
  }
  return "";
}

std::string_view takeField(std::string_view& text, char separator) {
  size_t end = text.find(separator);
  std::string_view field(text.data(), end == std::string_view::npos ? text.size() : end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  return field;
}

int64_t debugSetting(std::string_view name, int64_t fallback) {
  std::string_view rest = getEnvironment("GODEBUG");
  while (!rest.empty()) {
    std::string_view setting = takeField(rest, ',');
    if (takeName(setting, name)) fallback = parseNumber(setting, fallback);  // The last one wins.
  }
  return fallback;
}

int64_t parseNumber(std::string_view text, int64_t fallback) {
  constexpr size_t kMaxDigits = 18;  // So many cannot overflow.
  if (text.empty() || text.size() > kMaxDigits) return fallback;
  int64_t number = 0;
  for (char digit : text) {
    if (digit < '0' || digit > '9') return fallback;
    number = number * 10 + (digit - '0');
  }
  return number;
}

}  // namespace mgo::os
