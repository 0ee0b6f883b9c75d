#include "runtime/os/thread.h"

#include <fcntl.h>
#include <sched.h>

#include <cerrno>
#include <csignal>
#include <ctime>

#include "runtime/os/print.h"
#include "runtime/os/system.h"

namespace mgo::os {
namespace {

constexpr size_t kPathSize = 1024;

// Returns the start of the file whose path is the parts joined, or "".
template <size_t kSize, typename... Parts>
std::string_view readFile(char (&buffer)[kSize], const Parts&... parts) {
  char path[kPathSize] = {};
  Printer(path, sizeof path - 1)(parts...);
  int64_t fd = call(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return "";
  int64_t length = call(SYS_read, fd, buffer, kSize);
  must(SYS_close, fd);
  return {buffer, length < 0 ? 0 : static_cast<size_t>(length)};
}

int roundedQuota(std::string_view quotaText, std::string_view periodText) {
  int64_t quota = parseNumber(takeField(quotaText, '\n'), 0);  // No limit is "max" or "-1".
  int64_t period = parseNumber(takeField(periodText, '\n'), 0);
  return period == 0 ? 0 : static_cast<int>((quota + period - 1) / period);
}

int quotaOfGroup(std::string_view group, bool unified) {
  char first[64];
  char second[64];
  if (unified) {
    std::string_view limit = readFile(first, "/sys/fs/cgroup", group, "/cpu.max");
    std::string_view quota = takeField(limit, ' ');
    return roundedQuota(quota, limit);
  }
  return roundedQuota(readFile(first, "/sys/fs/cgroup/cpu", group, "/cpu.cfs_quota_us"),
                      readFile(second, "/sys/fs/cgroup/cpu", group, "/cpu.cfs_period_us"));
}

bool listsCpu(std::string_view controllers) {
  while (!controllers.empty()) {
    if (takeField(controllers, ',') == "cpu") return true;
  }
  return false;
}

}  // namespace

int64_t startThread(void* stackTop, std::atomic<int32_t>& id, void (*function)(void*), void* argument) {
  constexpr uint64_t kFlags = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_SYSVSEM | CLONE_THREAD |
                              CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID;
  // EAGAIN may only mean that threads which have ended are still counted.
  constexpr int kAttempts = 20;
  int64_t result = -EAGAIN;
  for (int tries = 0; tries < kAttempts && result == -EAGAIN; ++tries) {
    if (tries > 0) sleepThread(tries * kMillisecond);
    result = mgo_clone(kFlags, stackTop, &id, function, argument);
  }
  return result;
}

void setUpThread(cpu::ThreadBlock* block, void* signalStack, size_t signalStackSize) {
  if (cpu::setThreadBlock(block) < 0) fatal("runtime: cannot set up a thread");
  stack_t stack{signalStack, 0, signalStackSize};
  must(SYS_sigaltstack, &stack, nullptr);
}

void exitThread() {
  attempt(SYS_exit, 0);  // It does not return.
  __builtin_trap();
}

void sleepForever() {
  for (;;) attempt(SYS_ppoll, nullptr, 0, nullptr, nullptr, 0);  // With nothing to poll, only a signal ends it.
}

// Linux names a thread's clock by its id with all bits flipped, above a bit for "a thread" and two for "run time".
int32_t clockOfThread(int32_t thread) { return static_cast<int32_t>(~static_cast<uint32_t>(thread) << 3 | 6); }

int64_t processorTime(int32_t thread) {
  timespec time{};
  return call(SYS_clock_gettime, clockOfThread(thread), &time) < 0 ? -1 : time.tv_sec * kSecond + time.tv_nsec;
}

int cpuCount() {
  uint64_t mask[128] = {};  // Linux supports 8192 processors.
  int64_t bytes = call(SYS_sched_getaffinity, 0, sizeof mask, mask);
  int count = 0;
  for (int64_t i = 0; i < bytes / 8; ++i) count += __builtin_popcountll(mask[i]);
  return count == 0 ? 1 : count;
}

// Each line of /proc/self/cgroup is "number:controllers:/path", and version 2 lists no controllers. A limit
// on any ancestor binds too, and in a container only the root of the path may be visible.
int cpuQuota() {
  char buffer[4096];
  std::string_view lines = readFile(buffer, "/proc/self/cgroup");
  int least = 0;
  while (!lines.empty()) {
    std::string_view group = takeField(lines, '\n');
    takeField(group, ':');
    std::string_view controllers = takeField(group, ':');
    if (!controllers.empty() && !listsCpu(controllers)) continue;
    if (group == "/") group = "";
    for (;;) {
      int quota = quotaOfGroup(group, controllers.empty());
      if (quota != 0 && (least == 0 || quota < least)) least = quota;
      size_t slash = group.rfind('/');
      if (slash == std::string_view::npos) break;
      group.remove_suffix(group.size() - slash);
    }
  }
  return least;
}

}  // namespace mgo::os
