// Files, sockets and other processes. They work, but the seed does not decide what they answer.
//
// So the answers are hashed, by which mgo can tell which call made a replay differ. And since the clock is virtual, an
// idle program has to judge whether a timer or the world outside comes first. While it talks only to itself, all that
// it has sent has arrived, and the clock may jump. Once it has a *peer*, such as a child process, time passes as usual.
#include <fcntl.h>
#include <linux/futex.h>
#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "runtime/explore/explorer.h"
#include "runtime/sched/scheduler.h"

namespace mgo::explore {
namespace {

// Under load the kernel may finish a delivery over loopback just after the call that sent it.
constexpr int64_t kDeliveryTime = 2 * os::kMillisecond;
// With no peer and no timer, only a stranger could wake the program. It gets so long.
constexpr int64_t kPatience = 3 * os::kSecond;
// A thread that comes back from a system call does not interrupt the poller.
constexpr int64_t kPollInterval = 200 * os::kMicrosecond;

bool pollerIsOpen;
bool calledSincePoll;
bool calledSinceIdle;
bool hasPeer;
int64_t unanswered;  // The connections that it has made, less those that it has accepted.

bool isAmong(uintptr_t number, std::initializer_list<uintptr_t> numbers) {
  return std::ranges::find(numbers, number) != numbers.end();
}

bool reads(uintptr_t number) { return isAmong(number, {SYS_read, SYS_pread64, SYS_recvfrom, SYS_getdents64}); }

bool isUnready(uintptr_t descriptor, short events) {
  pollfd wanted{static_cast<int>(descriptor), events, 0};
  timespec none{};
  return (os::call(SYS_fcntl, descriptor, F_GETFL) & O_NONBLOCK) == 0 &&
         os::call(SYS_ppoll, &wanted, 1, &none, nullptr, 0) == 0;
}

// Whether the call may wait for something that another goroutine has yet to do.
bool waits(const cpu::SyscallRequest& call) {
  if (isAmong(call.number, {SYS_read, SYS_readv, SYS_recvfrom, SYS_recvmsg, SYS_accept, SYS_accept4}))
    return isUnready(call.arguments[0], POLLIN);
  if (isAmong(call.number, {SYS_write, SYS_writev, SYS_sendto, SYS_sendmsg}))
    return isUnready(call.arguments[0], POLLOUT);
  return isAmong(call.number,
                 {SYS_wait4, SYS_waitid, SYS_futex, SYS_nanosleep, SYS_clock_nanosleep, SYS_poll, SYS_ppoll, SYS_select,
                  SYS_pselect6, SYS_epoll_wait, SYS_epoll_pwait, SYS_flock, SYS_pause});
}

void record(const cpu::SyscallRequest& call, int64_t answer) {
  Site site = currentPlace().site;
  uint32_t index = 0;
  auto isSame = [&](const OutsideCall& known) { return known.site == site && known.number == call.number; };
  while (index < result->callCount && index + 1 < Result::kMostCalls && !isSame(result->calls[index])) ++index;
  OutsideCall& group = result->calls[index];
  if (index == result->callCount) {
    group = {site, static_cast<uint32_t>(call.number), 0};
    ++result->callCount;
    if (request.narrates) addLine(Line::kCall, sched::currentG().id, site, "", index);
  }
  // The numbers of descriptors and of the program's children differ harmlessly.
  bool counts = answer < 0 || reads(call.number) || isAmong(call.number, {SYS_write, SYS_lseek, SYS_getpid});
  group.hash = mix(group.hash, counts ? answer : 0);
  if (answer <= 0 || !reads(call.number) || call.number == SYS_getdents64) return;
  for (char byte : std::span(reinterpret_cast<const char*>(call.arguments[1]), answer))
    group.hash = group.hash * 31 + byte;
}

int64_t fillRandomly(const cpu::SyscallRequest& call) {
  for (char& byte : std::span(reinterpret_cast<char*>(call.arguments[0]), call.arguments[1]))
    byte = static_cast<char>(sched::randomBits(sched::currentM()));
  return static_cast<int64_t>(call.arguments[1]);
}

int64_t realTime() {
  timespec time{};
  os::must(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
  return time.tv_sec * os::kSecond + time.tv_nsec;
}

}  // namespace

std::optional<int64_t> makeCall(const cpu::SyscallRequest& call, bool mayWait) {
  // Packages os and syscall make the first two kinds as they start.
  bool isInquiry = isAmong(call.number, {SYS_fcntl, SYS_prlimit64});
  bool prints = call.number == SYS_write && (call.arguments[0] == 1 || call.arguments[0] == 2);
  if (!isInquiry) forkSchedules();
  if (hasForked() && !prints && !std::exchange(pollerIsOpen, true)) sched::poller.open();
  if (isInquiry || prints) return mgo_restartable_syscall(&call);
  if (call.number == SYS_getrandom) return fillRandomly(call);
  if (result->exited) {
    // The program is over, and must leave the world alone.
    runnerOf(sched::currentG()).retired = true;
    mgo_switch(cpu::Switch::kYieldInRuntime);
  }

  calledSincePoll = calledSinceIdle = true;
  if (mayWait && waits(call)) {
    // Package os/signal waits on a futex for ever.
    if (call.number == SYS_futex) return std::nullopt;
    hasPeer = true;
    record(call, 0);
    return std::nullopt;
  }
  // A child shares this memory until its execve.
  hasPeer = hasPeer || isAmong(call.number, {SYS_kill, SYS_tgkill, SYS_pidfd_send_signal, SYS_execve});
  int64_t answer = mgo_restartable_syscall(&call);
  unanswered += (call.number == SYS_connect) - (call.number == SYS_accept4 && answer >= 0);
  record(call, answer);
  return answer;
}

void pollAfterCalls() {
  // A goroutine may also spin while it waits for another that waits for a descriptor.
  constexpr uint64_t kStepsPerPoll = 256;
  if (sched::descriptorWaits == 0) return;
  if (std::exchange(calledSincePoll, false) || result->steps % kStepsPerPoll == 0) sched::pollDescriptors();
}

bool awaitOutside(int64_t limit, int64_t& clock) {
  bool inRealTime = hasPeer || unanswered > 0;
  if (!inRealTime) limit = limit == os::kNever ? kPatience : std::min(limit, calledSinceIdle ? kDeliveryTime : 0);
  calledSinceIdle = false;
  int64_t start = realTime();
  for (int64_t waited = 0;;) {
    os::Poller::Report reports[os::Poller::kMaxReports];
    size_t count = sched::poller.wait(reports, std::min(limit - waited, kPollInterval));
    waited = realTime() - start;
    if (netpoll::deliver({reports, count}) || sched::globalQueue.size() != 0) {
      if (inRealTime) clock += std::min(waited, limit);
      return true;
    }
    if (waited >= limit) return false;
  }
}

}  // namespace mgo::explore
