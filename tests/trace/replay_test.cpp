// Handwritten traces, for the cases that a real run cannot be made to produce on demand.
#include "tools/trace/replay.h"

#include <gtest/gtest.h>

#include "llvm/Support/LEB128.h"
#include "tools/trace/verdict.h"

namespace mgo::trace {
namespace {

using Kind = abi::trace::Event;

// A tick is a microsecond. Goroutines 1 and 2 exist from the start.
class Script {
 public:
  Script() {
    on(0, 0, Kind::kProcs, {2});
    for (uint64_t id : {1, 2}) about(0, 0, Kind::kCreate, id, {0, 0, 0});
  }

  Script& on(int p, uint64_t tick, Kind kind, std::vector<uint64_t> fields = {}) {
    llvm::raw_string_ostream out(bytes_[p]);
    out << static_cast<char>(kind);
    llvm::encodeULEB128(tick - std::exchange(tick_[p], tick), out);
    for (uint64_t field : fields) llvm::encodeULEB128(field, out);
    return *this;
  }
  Script& about(int p, uint64_t tick, Kind kind, uint64_t id, std::vector<uint64_t> fields = {}) {
    uint64_t last = std::exchange(goroutine_[p], id);
    fields.insert(fields.begin(), id >= last ? 2 * (id - last) : 2 * (last - id) - 1);
    return on(p, tick, kind, fields);
  }
  Script& run(int p, uint64_t tick, uint64_t id) { return about(p, tick, Kind::kRun, id, {0}); }
  Script& wake(int p, uint64_t tick, uint64_t id) { return about(p, tick, Kind::kWake, id); }
  Script& stop(int p, uint64_t tick, Stop why) {
    return on(p, tick, static_cast<Kind>(static_cast<int>(Kind::kStop) + static_cast<int>(why)), {0});
  }

  Recording until(uint64_t tick, uint64_t cores = 2) const {
    Recording recording;
    recording.cores = cores;
    recording.tickLength = 1000;
    recording.end = {Ending::kExit, 0, tick, true};
    recording.completeUntil = tick;
    recording.streams.resize(abi::trace::kSharedStream + 1);
    for (const auto& [p, bytes] : bytes_) recording.streams[p] = {bytes};
    return recording;
  }

 private:
  std::map<int, std::string> bytes_;
  std::map<int, uint64_t> tick_, goroutine_;
};

uint64_t inconsistencies(const Script& script) { return replay(script.until(10'000)).totals.inconsistencies; }
std::string headline(const Recording& recording) { return judge(recording, replay(recording)).headline; }

TEST(Consistency, AGoroutineCannotRunOnTwoPs) { EXPECT_EQ(inconsistencies(Script().run(0, 1, 1).run(1, 2, 1)), 1); }
TEST(Consistency, APCannotRunTwoGoroutines) { EXPECT_EQ(inconsistencies(Script().run(0, 1, 1).run(0, 2, 2)), 1); }
TEST(Consistency, ARunNeedsAStart) { EXPECT_EQ(inconsistencies(Script().run(0, 1, 7)), 1); }

TEST(Consistency, ARunAfterAWaitNeedsAWakeUp) {
  Script script = Script().run(0, 1, 1).stop(0, 2, Stop::kSleep);
  EXPECT_EQ(inconsistencies(Script(script).run(0, 9, 1)), 1);
  EXPECT_EQ(inconsistencies(Script(script).wake(0, 5, 1).run(0, 9, 1)), 0);
  EXPECT_EQ(inconsistencies(Script(script).wake(0, 5, 1).wake(0, 6, 1)), 1);
}

TEST(Consistency, ClocksMayDisagreeALittle) {
  Script script = Script().run(0, 1, 1).stop(0, 2, Stop::kSleep).run(1, 50, 1);
  EXPECT_EQ(inconsistencies(Script(script).wake(0, 60, 1)), 0);
  EXPECT_EQ(inconsistencies(Script(script).wake(0, 5000, 1)), 1);
}

TEST(Replay, AWakeUpMayComeBeforeTheStop) {
  Script script = Script().run(0, 1, 1).run(1, 1, 2).wake(1, 5, 1).stop(0, 6, Stop::kChanSend).run(0, 7, 1);
  History history = replay(script.stop(0, 8, Stop::kExit).until(10));
  EXPECT_EQ(history.totals.inconsistencies, 0);
  EXPECT_EQ(history.timeline.slices[1].cause, Cause::kWoken);
  EXPECT_EQ(history.goroutines[history.timeline.slices[1].waker].number, 2);
}

TEST(Replay, OnlyALongSystemCallIsAWait) {
  Script script = Script().run(0, 0, 1).on(0, 10, Kind::kSyscall, {0}).on(0, 20, Kind::kSyscallEnd);
  History history = replay(script.on(0, 100, Kind::kSyscall, {0}).on(0, 900, Kind::kSyscallEnd).until(1000));
  EXPECT_EQ(history.timeline.slices.size(), 2);
  EXPECT_EQ(history.totals.waits.at({Stop::kSyscall, 0}).total, 800'000);
  EXPECT_EQ(history.totals.timeWithRunning[1], 200'000);
}

TEST(Replay, AStealMovesGoroutinesBetweenQueues) {
  Timeline timeline = replay(Script().on(1, 5, Kind::kSteal, {0, 1}).until(10)).timeline;
  EXPECT_EQ(timeline.queues[0].front().value, 2);
  EXPECT_EQ(timeline.queues[0].back().value, 1);
  EXPECT_EQ(timeline.queues[1].back().value, 1);
  EXPECT_TRUE(timeline.globalQueue.empty());
}

TEST(Replay, ATimelineIsBoundedAndTheTotalsAreNot) {
  Script script;
  for (uint64_t tick = 0; tick < 1000; tick += 10) script.run(0, tick, 1).stop(0, tick + 5, Stop::kPreemptedForOthers);
  History part = replay(script.until(1000), 202'000, 298'000);
  EXPECT_EQ(part.timeline.slices.size(), 1 + 10 + 1);
  History bounded = replay(script.until(1000), 0, kForever, 50);
  EXPECT_LT(bounded.timeline.to, 200'000);
  EXPECT_LT(bounded.timeline.slices.size(), 20);
  for (const History* history : {&part, &bounded}) EXPECT_EQ(history->totals.marks[Mark::kPreemption], 100);
}

TEST(Replay, ATimelineInsideAWaitHasItsBeginningAndItsCause) {
  Script script = Script().run(0, 0, 1).stop(0, 5, Stop::kYield).run(0, 6, 1).stop(0, 9, Stop::kChanSend);
  script.run(0, 900, 2).wake(0, 910, 1).stop(0, 920, Stop::kExit).run(0, 920, 1).stop(0, 930, Stop::kYield);
  Recording recording = script.run(0, 940, 1).until(1000);
  History history = replay(recording, 400'000, 500'000);
  ASSERT_EQ(history.timeline.slices.size(), 3);
  EXPECT_EQ(history.timeline.slices[0].stop, Stop::kChanSend);
  EXPECT_EQ(judge(recording, history).findings.back().entries[0].lines.back().text,
            "since 9.00 us, and at 910 us it is woken by goroutine 2 (an unknown function)");
}

constexpr int kNoP = abi::trace::kSharedStream;
constexpr auto kScheduling = static_cast<uint64_t>(Activity::kScheduling);

TEST(Threads, OneMayHaveAnotherPBeforeItsFirstIsHandedOff) {
  Script script = Script().on(0, 0, Kind::kThread, {70, kScheduling}).run(0, 0, 1).on(0, 10, Kind::kSyscall, {0});
  script.about(kNoP, 500, Kind::kSyscallReturn, 1).on(1, 510, Kind::kThread, {70, kScheduling});
  script.on(0, 520, Kind::kHandOff).on(0, 521, Kind::kThread, {70, static_cast<uint64_t>(Activity::kAsleep)});
  Stint last = replay(script.until(1000)).timeline.stints.back();
  EXPECT_EQ(std::tuple(last.kind, last.p, last.start), std::tuple(Stint::kHoldsP, 1, 510'000));
}

TEST(Verdict, FollowsTheProcessorTimeThatThreadsHad) {
  // Each goroutine holds a P throughout. The threads get these shares of a core, in the first half and in the second.
  auto given = [](uint64_t early, uint64_t late) {
    Script script;
    for (int p : {0, 1}) script.on(p, 0, Kind::kThread, {70U + p, kScheduling}).run(p, 0, 1 + p);
    for (uint64_t thread : {70, 71}) script.on(kNoP, 500, Kind::kProcessorTime, {thread, 5 * early});
    for (uint64_t thread : {70, 71}) script.on(kNoP, 1000, Kind::kProcessorTime, {thread, 5 * (early + late)});
    Recording recording = script.until(1000);
    Verdict verdict = judge(recording, replay(recording));
    return verdict.headline + " " + verdict.shares[0].amount;
  };
  EXPECT_EQ(given(100, 100), "Parallel, up to the core count 100%");
  EXPECT_EQ(given(50, 50), "Short of cores, and so hardly parallel 0%");
  EXPECT_EQ(given(70, 70), "Short of cores, and so only partly parallel 40%");
  EXPECT_EQ(given(100, 10), "Short of cores, and so only partly parallel 50%");
}

TEST(Verdict, FollowsTheShareThatWasParallel) {
  auto overlapping = [](uint64_t ticks) { return Script().run(0, 0, 1).run(1, 0, 2).stop(1, ticks, Stop::kSleep); };
  EXPECT_EQ(headline(overlapping(900).until(1000)), "Parallel, up to the core count");
  EXPECT_EQ(headline(overlapping(900).until(1000, 8)), "Parallel");
  EXPECT_EQ(headline(overlapping(900).until(1000, 1)), "Concurrent, not parallel");
  EXPECT_EQ(headline(overlapping(100).until(1000)), "Parallel only now and then");
  EXPECT_EQ(headline(overlapping(10).until(1000)), "Concurrent, not parallel");
  EXPECT_EQ(headline(Script().run(0, 0, 2).stop(0, 1, Stop::kExit).run(0, 1, 1).until(1000)), "Sequential");
}

}  // namespace
}  // namespace mgo::trace
