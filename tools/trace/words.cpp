#include "tools/trace/words.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace mgo::trace {

std::string nameOf(const Goroutine& g, const Recording& recording) {
  const std::string& function = recording.sites[g.function].function;
  if (function == "runtime.main") return "main.main";
  return function.empty() ? "an unknown function" : function;
}

std::string placeOf(const Site& site) {
  if (site.file.empty()) return "an unknown place";
  return site.line == 0 ? site.file : site.file + ":" + std::to_string(site.line);
}

llvm::StringRef waitsFor(Stop stop) {
  switch (stop) {
    case Stop::kWokenEarly:
      return "a wake-up that came at once";
    case Stop::kSemaphore:
      return "a semaphore";
    case Stop::kMutex:
      return "a Mutex";
    case Stop::kReadLock:
      return "an RWMutex, to read";
    case Stop::kWriteLock:
      return "an RWMutex, to write";
    case Stop::kWaitGroup:
      return "a WaitGroup";
    case Stop::kCond:
      return "a Cond";
    case Stop::kChanReceive:
      return "a channel, to receive";
    case Stop::kChanSend:
      return "a channel, to send";
    case Stop::kSelect:
      return "a select";
    case Stop::kNilReceive:
      return "a nil channel, to receive";
    case Stop::kNilSend:
      return "a nil channel, to send";
    case Stop::kEmptySelect:
      return "a select with no cases";
    case Stop::kSleep:
      return "a sleep to end";
    case Stop::kIo:
      return "the network or a pipe";
    case Stop::kCoroutine:
      return "its turn in iter.Pull";
    case Stop::kAssist:
      return "the collector to catch up";
    case Stop::kSyscall:
      return "a system call";
    default:
      return "";
  }
}

std::string describe(Stop stop) {
  if (stop == kCrashed) return "crashed";
  switch (stop) {
    case Stop::kYield:
      return "yielded to other goroutines";
    case Stop::kPreemptedForOthers:
      return "preempted, because its time slice was over";
    case Stop::kPreemptedForTimer:
      return "preempted, because a timer was due";
    case Stop::kPreemptedForRuntime:
      return "preempted, for the collector or a stop of the world";
    case Stop::kRuntimeCall:
      return "stepped aside to stop the world";
    case Stop::kExit:
      return "finished";
    case kStillRunning:
      return "still running when the recording ended";
    default:
      return "waits for " + waitsFor(stop).str();
  }
}

llvm::StringRef describe(Cause cause) {
  constexpr llvm::StringRef kWords[] = {"started",
                                        "woken",
                                        "woken by a timer",
                                        "woken by the netpoller",
                                        "woken by the collector",
                                        "given another turn",
                                        "back from a system call",
                                        "made runnable by an event that is missing"};
  static_assert(std::size(kWords) == static_cast<size_t>(Cause::kUnknown) + 1);
  return kWords[static_cast<size_t>(cause)];
}

llvm::StringRef describe(Span::Kind kind) {
  constexpr llvm::StringRef kWords[Span::kKinds] = {"world stopped", "marking", "mark assist", "system call"};
  return kWords[kind];
}

llvm::StringRef describe(Mark::Kind kind) {
  constexpr llvm::StringRef kWords[Mark::kKinds] = {"steal",  "preemption", "hand-off", "netpoll wake-up",
                                                    "SIGURG", "release",    "log",      "crash"};
  return kWords[kind];
}

llvm::StringRef describe(Stint::Kind kind) {
  constexpr llvm::StringRef kWords[Stint::kKinds] = {
      "holding a P", "spinning", "asleep", "in the netpoller", "watching the Ps", "in the kernel, without a P"};
  return kWords[kind];
}

llvm::StringRef describe(Region::Kind kind) { return kind == Region::kTask ? "task" : "region"; }

llvm::StringRef describe(Phase phase) {
  return phase == Phase::kMarking ? "marking" : phase == Phase::kSweeping ? "sweeping" : "idle";
}

std::vector<std::string> namesOfThreads(const History& history) {
  std::vector<std::string> names = {"an unknown thread"};
  size_t number = 0;
  for (const Thread& thread : llvm::drop_begin(history.threads))
    names.push_back(thread.isSysmon ? "sysmon" : "M" + std::to_string(number++));
  return names;
}

std::string count(uint64_t number, llvm::StringRef noun) {
  return llvm::formatv("{0:N} {1}{2}", number, noun, number == 1 ? "" : "s");
}

std::string formatTime(double nanoseconds) {
  constexpr const char* kUnits[] = {"ns", "us", "ms", "s"};
  size_t unit = 0;
  double amount = nanoseconds;
  for (; amount >= 999.5 && unit + 1 < std::size(kUnits); amount /= 1000) ++unit;
  int decimals = unit == 0 || amount >= 99.95 ? 0 : amount >= 9.995 ? 1 : 2;
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%.*f %s", decimals, amount, kUnits[unit]);
  return nanoseconds == 0 ? "0" : text;
}

}  // namespace mgo::trace
