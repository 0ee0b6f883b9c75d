#include "runtime/os/system.h"

#include <linux/futex.h>
#include <sys/mman.h>

#include <ctime>

#include "runtime/os/print.h"

namespace mgo::os {
namespace {

void* mapWith(size_t size, int protection) {
  int64_t result = call(SYS_mmap, 0, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return result < 0 ? nullptr : reinterpret_cast<void*>(result);
}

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

void* map(size_t size) { return mapWith(size, PROT_READ | PROT_WRITE); }
void* reserve(size_t size) { return mapWith(size, PROT_NONE); }
bool commit(void* start, size_t size) { return call(SYS_mprotect, start, size, PROT_READ | PROT_WRITE) == 0; }
void forbid(void* start, size_t size) { call(SYS_mprotect, start, size, PROT_NONE); }
void unmap(void* start, size_t size) { call(SYS_munmap, start, size); }
void discard(void* start, size_t size) { call(SYS_madvise, start, size, MADV_DONTNEED); }
void adviseHugePages(void* start, size_t size) { call(SYS_madvise, start, size, MADV_HUGEPAGE); }
void avoidHugePages(void* start, size_t size) { call(SYS_madvise, start, size, MADV_NOHUGEPAGE); }

void* mapOrDie(size_t size) {
  void* start = map(size);
  if (start == nullptr) fatal("runtime: out of memory");
  return start;
}

void futexWait(const std::atomic<uint32_t>& word, uint32_t expected, int64_t timeout) {
  timespec limit = toTimespec(timeout);
  call(SYS_futex, &word, FUTEX_WAIT_PRIVATE, expected, timeout == kNever ? nullptr : &limit);
}

void futexWake(const std::atomic<uint32_t>& word, int count) { call(SYS_futex, &word, FUTEX_WAKE_PRIVATE, count); }

void sleepThread(int64_t duration) {
  timespec length = toTimespec(duration);
  call(SYS_nanosleep, &length, nullptr);
}

void exitProcess(int status) {
  call(SYS_exit_group, status);
  __builtin_trap();
}

std::string_view getEnvironment(std::string_view name) {
  for (char** entry = environment; entry != nullptr && *entry != nullptr; ++entry) {
    std::string_view setting = *entry;
    if (takeName(setting, name)) return setting;
  }
  return "";
}

int64_t debugSetting(std::string_view name, int64_t fallback) {
  std::string_view rest = getEnvironment("GODEBUG");
  while (!rest.empty()) {
    size_t comma = rest.find(',');
    std::string_view setting(rest.data(), comma == std::string_view::npos ? rest.size() : comma);
    rest.remove_prefix(comma == std::string_view::npos ? rest.size() : comma + 1);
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
