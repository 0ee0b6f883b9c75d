// The child shares our memory until it execs, as with vfork, so starting one costs the same however large the
// heap is. Meanwhile the calling thread is suspended, and the child reports a failure by storing it.
#include "runtime/os/spawn.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "runtime/os/signal.h"
#include "runtime/os/system.h"
#include "runtime/os/thread.h"

namespace mgo::os {
namespace {

rlimit originalFileLimit;
rlim_t raisedFileLimit;

struct Child {
  const SpawnRequest& request;
  uint64_t signalMask;
  int64_t error = 0;

  // Makes a system call that must succeed.
  template <typename... Arguments>
  int64_t must(int64_t number, Arguments... values) {
    int64_t result = call(number, values...);
    if (result >= 0) return result;
    error = result;
    exitProcess(127);
  }

  bool wants(SpawnRequest::Flags flag) const { return (request.flags & flag) != 0; }

  void joinGroups() {
    if (wants(SpawnRequest::kNewSession)) must(SYS_setsid);
    if (wants(SpawnRequest::kSetGroup) || wants(SpawnRequest::kForeground)) must(SYS_setpgid, 0, request.group);
    if (wants(SpawnRequest::kForeground)) {
      auto group = static_cast<int32_t>(call(SYS_getpgrp));
      must(SYS_ioctl, request.terminal, TIOCSPGRP, &group);
    }
  }

  void takeIdentity() {
    if (request.root != nullptr) must(SYS_chroot, request.root);
    if (wants(SpawnRequest::kSetExtraGroups)) must(SYS_setgroups, request.extraGroupCount, request.extraGroups);
    if (wants(SpawnRequest::kSetIds)) {
      must(SYS_setgid, request.groupId);
      must(SYS_setuid, request.userId);
    }
    if (request.directory != nullptr) must(SYS_chdir, request.directory);
    if (request.parentDeathSignal != 0) must(SYS_prctl, PR_SET_PDEATHSIG, request.parentDeathSignal);
  }

  void arrangeFiles() {
    int64_t* files = request.files;
    // First move out of the way those that would be overwritten before their turn.
    for (int64_t i = 0; i < request.fileCount; ++i) {
      if (files[i] >= 0 && files[i] < i) files[i] = must(SYS_fcntl, files[i], F_DUPFD_CLOEXEC, request.fileCount);
    }
    for (int64_t i = 0; i < request.fileCount; ++i) {
      if (files[i] < 0) {
        call(SYS_close, i);
      } else if (files[i] == i) {
        must(SYS_fcntl, i, F_SETFD, 0);
      } else {
        must(SYS_dup3, files[i], i, 0);
      }
    }
    for (int64_t i = request.fileCount; i < 3; ++i) call(SYS_close, i);
    if (wants(SpawnRequest::kControlTerminal)) must(SYS_ioctl, request.terminal, TIOCSCTTY, 1);
  }

  static void run(void* self) {
    Child& child = *static_cast<Child*>(self);
    child.joinGroups();
    child.takeIdentity();
    child.arrangeFiles();
    rlimit limit{};
    call(SYS_getrlimit, RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur == raisedFileLimit) call(SYS_setrlimit, RLIMIT_NOFILE, &originalFileLimit);
    removeHandlers();
    setSignalMask(child.signalMask);
    child.must(SYS_execve, child.request.path, child.request.arguments, child.request.environment);
  }
};

}  // namespace

int64_t spawn(const SpawnRequest& request) {
  alignas(16) char stack[4096];
  // No handler may run in the child, where it would change our memory.
  Child child{request, setSignalMask(~uint64_t{0})};
  int64_t id = mgo_clone(CLONE_VM | CLONE_VFORK | SIGCHLD, stack + sizeof stack, nullptr, Child::run, &child);
  if (child.error != 0) call(SYS_wait4, id, nullptr, 0, nullptr);
  setSignalMask(child.signalMask);
  return child.error != 0 ? child.error : id;
}

void raiseFileLimit() {
  if (call(SYS_getrlimit, RLIMIT_NOFILE, &originalFileLimit) != 0) return;
  if (originalFileLimit.rlim_cur + 1 >= originalFileLimit.rlim_max) return;
  // One short of the hard limit, so that we can tell if the program has since chosen that itself.
  rlimit raised{originalFileLimit.rlim_max - 1, originalFileLimit.rlim_max};
  if (call(SYS_setrlimit, RLIMIT_NOFILE, &raised) == 0) raisedFileLimit = raised.rlim_cur;
}

}  // namespace mgo::os
