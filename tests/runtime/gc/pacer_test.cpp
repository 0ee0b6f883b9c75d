#include "runtime/gc/pacer.h"

#include <gtest/gtest.h>

namespace mgo::gc {
namespace {

constexpr uint64_t kMB = 1 << 20;
constexpr uint64_t kWork = 10'000'000;

Pacer after(Pacer::Outcome outcome, Pacer::Settings settings = {}, uint64_t overhead = 0) {
  Pacer pacer;
  pacer.settings = settings;
  pacer.endCycle(outcome);
  pacer.plan(overhead);
  return pacer;
}

Pacer::Outcome live(uint64_t bytes, uint64_t allocated = 0, uint64_t assistWork = 0) {
  return {.live = bytes, .allocated = allocated, .roots = 0, .work = kWork, .assistWork = assistWork};
}

// Allocates until assists alone have done `work`, and returns the heap's size.
uint64_t heapAfterAssisting(Pacer pacer, uint64_t work) {
  constexpr uint64_t kStep = 32 << 10;
  uint64_t heap = pacer.trigger();
  pacer.startCycle(heap);
  for (uint64_t done = 0; done < work; done += pacer.assistWork(heap, done, kStep)) heap += kStep;
  return heap;
}

TEST(Pacer, TheGoalFollowsThePercentage) {
  EXPECT_EQ(after(live(1000 * kMB)).goal() / (10 * kMB), 200U);
  EXPECT_EQ(after(live(1000 * kMB), {.percent = 50}).goal() / (10 * kMB), 150U);
  EXPECT_EQ(after(live(1000 * kMB), {.percent = -1}).trigger(), Pacer::kNever);
  EXPECT_EQ(after(live(1000 * kMB), {.percent = INT64_MAX}).goal(), Pacer::kNever);
}

TEST(Pacer, WhatWasAllocatedWhileMarkingEarnsLessHeadroom) {
  EXPECT_EQ(after(live(1000 * kMB, 400 * kMB)).goal() / (10 * kMB), 180U);
}

TEST(Pacer, TheLimitCapsTheGoalButLeavesRoomToRun) {
  Pacer::Settings settings{.percent = -1, .limit = 128 * kMB};
  uint64_t goal = after(live(80 * kMB), settings, 10 * kMB).goal();
  EXPECT_LE(goal, 118 * kMB);
  EXPECT_GE(goal, 110 * kMB);
  EXPECT_GT(after(live(200 * kMB), settings).trigger(), 205 * kMB);
}

TEST(Pacer, AssistsBringTheNextCycleForward) {
  EXPECT_LT(after(live(200 * kMB, 20 * kMB, kWork / 2)).trigger(), after(live(200 * kMB, 20 * kMB)).trigger());
}

TEST(Pacer, NoAssistIsOwedWhileMarkingIsAhead) {
  Pacer pacer = after(live(200 * kMB));
  pacer.startCycle(pacer.trigger());
  uint64_t halfway = (pacer.trigger() + pacer.goal()) / 2;
  EXPECT_EQ(pacer.assistWork(halfway, kWork * 7 / 10, kMB), 0U);
  EXPECT_GT(pacer.assistWork(halfway, kWork * 4 / 10, kMB), 0U);
}

TEST(Pacer, AssistsAloneMeetTheGoal) {
  Pacer pacer = after(live(200 * kMB, 40 * kMB));
  EXPECT_LE(heapAfterAssisting(pacer, kWork), pacer.goal());
  EXPECT_LE(heapAfterAssisting(pacer, 3 * kWork), pacer.goal() + pacer.goal() / 10);
}

}  // namespace
}  // namespace mgo::gc
