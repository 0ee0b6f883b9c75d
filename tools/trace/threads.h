// The part of the replay that follows threads: what each was doing, and how much of a core it got.
//
// Two goroutines that are both on Ps may still be taking turns, because the kernel gives cores to other processes too.
// So every so often a trace has the processor time of each thread. Divided by the time for which the thread wanted a
// core, that is its share. If the shares of the threads that are running goroutines add up to 1.3, then two of those
// must have been on cores together for about 0.3 of the time, and only that much counts as parallel.
#pragma once

#include <functional>

#include "llvm/ADT/DenseMap.h"
#include "tools/trace/replay.h"

namespace mgo::trace {

class Threads {
 public:
  // `now` is the replay's clock. keep(start) says whether what began then, and ends now, goes into the timeline.
  Threads(History& history, const Time& now, std::function<bool(Time)> keep);

  // The thread that the kernel knows by this id.
  ThreadId find(uint64_t id);
  // The thread that adds to this stream. What is known of the shared one is that its signals come from sysmon.
  ThreadId on(uint16_t p) const { return p == abi::trace::kSharedStream ? sysmon_ : holders_[p]; }
  ThreadId sysmon() const { return sysmon_; }

  // Comes just before `now` moves on. `together` is whether several goroutines are on Ps meanwhile.
  void advance(Time elapsed, bool together);
  void begin(ThreadId id, Activity activity, uint16_t p);
  void stopSpinning(uint16_t p);
  void setRunning(uint16_t p, bool running);
  void setInKernel(uint16_t p, bool inKernel);
  void handOff(uint16_t p);
  void returnFromKernel(ThreadId id);
  void processorTime(ThreadId id, uint64_t microseconds);
  void finish();

 private:
  struct Progress {
    std::optional<Stint::Kind> doing;
    uint16_t p = abi::trace::kSharedStream;
    Time since = 0;
    bool running = false;  // One of the program's goroutines.
    bool inKernel = false;

    // The readings of the clocks when the two sums were last brought up to date.
    Time countedTo = 0;
    Time togetherAtCount = 0;
    // Since its last processor time: for how long it wanted a core, and ran a goroutine while others did.
    Time awake = 0;
    Time crowded = 0;
    uint64_t microseconds = 0;
    double share = 1;
  };

  Progress& count(ThreadId id);
  void become(ThreadId id, std::optional<Stint::Kind> next, uint16_t p = abi::trace::kSharedStream);
  void settle(ThreadId id);
  void endRound();

  History& history_;
  Totals& totals_ = history_.totals;
  const Time& now_;
  std::function<bool(Time)> keep_;
  std::vector<Progress> progress_{1};
  std::vector<ThreadId> holders_;  // By P.
  llvm::DenseMap<uint64_t, ThreadId> alive_;
  ThreadId sysmon_ = 0;

  // A round is the time up to one set of processor times.
  bool roundIsOver_ = false;
  Time togetherBeforeRound_ = 0;
  double hadInRound_ = 0;
};

}  // namespace mgo::trace
