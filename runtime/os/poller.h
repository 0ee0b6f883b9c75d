// The kernel's way to wait for many descriptors at once. This is all that epoll, or kqueue, has to provide.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace mgo::os {

// Edge-triggered: it reports that a descriptor has become ready, once, and not that it still is.
class Poller {
 public:
  struct Report {
    uint64_t token;
    bool readable;
    bool writable;
  };
  static constexpr size_t kMaxReports = 128;

  void open();
  bool owns(int64_t fd) const { return fd == fd_ || fd == interruptFd_; }
  // `token` must not be zero. Returns minus errno on failure.
  int64_t add(int fd, uint64_t token) const;
  void remove(int fd) const;
  // Returns the number of reports, waiting at most `timeout` for the first. It may return early. Any thread may
  // call it with a timeout of zero, but only one at a time with any other.
  size_t wait(Report (&reports)[kMaxReports], int64_t timeout);
  // Ends the current or the next wait that has a timeout.
  void interrupt();

 private:
  int fd_ = -1;
  int interruptFd_ = -1;
  std::atomic<bool> interrupted_{false};  // Saves system calls while an interruption is on its way.
  std::atomic<bool> hasExactTimeouts_{true};
};

}  // namespace mgo::os
