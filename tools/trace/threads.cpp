#include "tools/trace/threads.h"

namespace mgo::trace {

using abi::trace::kSharedStream;

Threads::Threads(History& history, const Time& now, std::function<bool(Time)> keep)
    : history_(history), now_(now), keep_(std::move(keep)), holders_(kSharedStream + 1) {
  history_.threads.emplace_back();
}

ThreadId Threads::find(uint64_t id) {
  auto [entry, isNew] = alive_.try_emplace(static_cast<uint32_t>(id), progress_.size());
  if (isNew) {
    progress_.emplace_back();
    history_.threads.push_back({.id = static_cast<uint32_t>(id)});
  }
  return entry->second;
}

// ---- What threads do

void Threads::become(ThreadId id, std::optional<Stint::Kind> next, uint16_t p) {
  Progress& thread = count(id);
  if (id == 0 || (thread.doing == next && thread.p == p)) return;
  if (thread.doing && keep_(thread.since))
    history_.timeline.stints.push_back({thread.since, now_, id, thread.p, *thread.doing});
  if (thread.p != p) {
    if (holders_[thread.p] == id) holders_[thread.p] = 0;
    thread.running = thread.inKernel = false;
  }
  holders_[p] = id;
  thread.doing = next;
  thread.p = p;
  thread.since = now_;
}

void Threads::begin(ThreadId id, Activity activity, uint16_t p) {
  switch (activity) {
    case Activity::kScheduling:
      return become(id, Stint::kHoldsP, p);
    case Activity::kSpinning:
      return become(id, Stint::kSpinning, p);
    case Activity::kAsleep:
      // A thread whose P is handed off stays in the kernel, or may even have another P by now.
      if (p == kSharedStream || progress_[id].p == p) become(id, Stint::kAsleep);
      return;
    case Activity::kWatching:
      return become(id, Stint::kWatching);
    case Activity::kMonitoring:
      sysmon_ = id;
      history_.threads[id].isSysmon = true;
      return become(id, Stint::kMonitoring);
    case Activity::kEnded:
      become(id, std::nullopt);
      settle(id);
      alive_.erase(history_.threads[id].id);
      return;
    case Activity::kCount:
      return;
  }
}

void Threads::stopSpinning(uint16_t p) {
  if (progress_[holders_[p]].doing == Stint::kSpinning) become(holders_[p], Stint::kHoldsP, p);
}

void Threads::setRunning(uint16_t p, bool running) { count(holders_[p]).running = running; }
void Threads::setInKernel(uint16_t p, bool inKernel) { count(holders_[p]).inKernel = inKernel; }
void Threads::handOff(uint16_t p) { become(holders_[p], Stint::kInKernel); }
void Threads::returnFromKernel(ThreadId id) { become(id, Stint::kAsleep); }

// ---- What they get of the cores

Threads::Progress& Threads::count(ThreadId id) {
  Progress& thread = progress_[id];
  Time elapsed = now_ - std::exchange(thread.countedTo, now_);
  Time together = totals_.together - std::exchange(thread.togetherAtCount, totals_.together);
  if (thread.p != kSharedStream && !thread.inKernel) thread.awake += elapsed;
  if (thread.running) thread.crowded += together;
  return thread;
}

// Without a new processor time, a thread is taken to have had the same share as before.
void Threads::settle(ThreadId id) {
  Progress& thread = count(id);
  Thread& sum = history_.threads[id];
  sum.wanted += thread.awake;
  sum.had += thread.share * static_cast<double>(std::exchange(thread.awake, 0));
  hadInRound_ += thread.share * static_cast<double>(std::exchange(thread.crowded, 0));
}

void Threads::processorTime(ThreadId id, uint64_t microseconds) {
  Progress& thread = count(id);
  double had = 1e3 * static_cast<double>(microseconds -
                                         std::min(microseconds, std::exchange(thread.microseconds, microseconds)));
  if (thread.awake != 0) thread.share = std::min(had / static_cast<double>(thread.awake), 1.0);
  settle(id);
  roundIsOver_ = totals_.timed = true;
}

void Threads::endRound() {
  auto together = static_cast<double>(totals_.together - std::exchange(togetherBeforeRound_, totals_.together));
  totals_.hadTogether += hadInRound_;
  totals_.parallel += static_cast<Time>(std::clamp(std::exchange(hadInRound_, 0) - together, 0.0, together));
  roundIsOver_ = false;
}

void Threads::advance(Time elapsed, bool together) {
  if (roundIsOver_ && elapsed != 0) endRound();
  if (together) totals_.together += elapsed;
}

void Threads::finish() {
  for (ThreadId id = 1; id < progress_.size(); ++id) {
    become(id, std::nullopt);
    settle(id);
  }
  endRound();
  if (!totals_.timed) totals_.parallel = totals_.together;
}

}  // namespace mgo::trace
