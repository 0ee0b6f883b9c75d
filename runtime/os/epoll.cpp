#include <sys/epoll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <cerrno>

#include "runtime/os/poller.h"
#include "runtime/os/print.h"
#include "runtime/os/system.h"

namespace mgo::os {
namespace {

constexpr uint64_t kInterruptToken = 0;
constexpr int64_t kLongestWait = 1'000'000 * kSecond;  // Its milliseconds fit an int.

int64_t watch(int poller, int fd, uint32_t events, uint64_t token) {
  epoll_event event{events, {.u64 = token}};
  return call(SYS_epoll_ctl, poller, EPOLL_CTL_ADD, fd, &event);
}

}  // namespace

void Poller::open() {
  fd_ = static_cast<int>(call(SYS_epoll_create1, EPOLL_CLOEXEC));
  interruptFd_ = static_cast<int>(call(SYS_eventfd2, 0, EFD_CLOEXEC | EFD_NONBLOCK));
  // The eventfd is level-triggered. Otherwise a thread that polls without blocking could consume the report that is
  // meant to wake the watcher.
  if (fd_ < 0 || interruptFd_ < 0 || watch(fd_, interruptFd_, EPOLLIN, kInterruptToken) < 0) {
    fatal("runtime: cannot create the network poller: too many open files?");
  }
}

int64_t Poller::add(int fd, uint64_t token) const {
  return watch(fd_, fd, EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, token);
}

// A descriptor that the program has closed behind our back is gone already.
void Poller::remove(int fd) const { attempt(SYS_epoll_ctl, fd_, EPOLL_CTL_DEL, fd, nullptr); }

size_t Poller::wait(Report (&reports)[kMaxReports], int64_t timeout) {
  epoll_event events[kMaxReports];
  timeout = std::clamp<int64_t>(timeout, 0, kLongestWait);
  int64_t count = 0;
  if (timeout != 0 && hasExactTimeouts_) {
    timespec limit{timeout / kSecond, timeout % kSecond};
    count = call(SYS_epoll_pwait2, fd_, events, kMaxReports, &limit, nullptr, 0);
    if (count == -ENOSYS || count == -EPERM) {  // Before Linux 5.11, or under a filter that is as old.
      hasExactTimeouts_ = false;
      return 0;
    }
  } else {
    count = call(SYS_epoll_pwait, fd_, events, kMaxReports, (timeout + kMillisecond - 1) / kMillisecond, nullptr, 0);
  }
  if (count < 0 && count != -EINTR) fatal("runtime: netpoll failed");

  size_t reported = 0;
  for (int64_t i = 0; i < count; ++i) {
    auto has = [&](uint32_t bits) { return (events[i].events & (bits | EPOLLHUP | EPOLLERR)) != 0; };
    if (events[i].data.u64 != kInterruptToken) {
      reports[reported++] = {events[i].data.u64, has(EPOLLIN | EPOLLRDHUP), has(EPOLLOUT)};
    } else if (timeout != 0) {
      uint64_t interruptions = 0;
      attempt(SYS_read, interruptFd_, &interruptions, sizeof interruptions);  // It fails if the count is zero already.
      interrupted_ = false;
    }
  }
  return reported;
}

void Poller::interrupt() {
  uint64_t one = 1;
  if (!interrupted_.exchange(true)) must(SYS_write, interruptFd_, &one, sizeof one);
}

}  // namespace mgo::os
