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
  EXPECT_EQ(part.timeline.slices.size(), 10);
  History bounded = replay(script.until(1000), 0, kForever, 50);
  EXPECT_LT(bounded.timeline.to, 200'000);
  EXPECT_LT(bounded.timeline.slices.size(), 20);
  for (const History* history : {&part, &bounded}) EXPECT_EQ(history->totals.marks[Mark::kPreemption], 100);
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
