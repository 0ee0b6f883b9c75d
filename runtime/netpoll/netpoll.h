// The network poller: goroutines wait for descriptors without holding a thread. descriptor.h has the protocol.
//
// Context: any thread, with or without a P, that holds no lock.
#pragma once

#include "runtime/os/poller.h"

namespace mgo::netpoll {

void initialize();
// Whether any goroutine is waiting for a descriptor.
bool hasWaiters();
// Ends the watcher's wait.
void interrupt();

// Two steps, so that an idle thread can take a P in between.
class Reports {
 public:
  // Only the watcher may give a positive timeout.
  void collect(int64_t timeout);
  // Returns whether it woke anyone.
  bool deliver() const;

 private:
  os::Poller::Report reports_[os::Poller::kMaxReports];
  size_t count_ = 0;
};

}  // namespace mgo::netpoll
