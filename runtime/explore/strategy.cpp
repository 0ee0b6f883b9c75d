// The ways to choose who goes next. None is best on all bugs, so each seed picks one.
//
//   PCT            Goroutines have random priorities, and the highest always runs. At a few random steps the running
//                  one drops to the bottom. It finds a bug that needs d orderings, however long the gaps between them
//                  (Burckhardt, Kothari, Musuvathi and Nagarakatte, ASPLOS 2010).
//   Partial order  Steps have random priorities, which are drawn again only when another step on the same object has
//                  been taken. So it wastes few schedules on the order of steps that commute (Yuan, Yang and Gu, CAV
//                  2018).
//   PCT by lines   The same, but a few random lines of the source drop every goroutine that comes to them. It finds
//   bugs
//                  that need many goroutines at one place, as the dining philosophers do.
//   Random walk    Each step goes to a random goroutine, and some are much faster than others. It finds bugs that need
//                  many switches close together.
#include <algorithm>

#include "runtime/explore/explorer.h"

namespace mgo::explore {
namespace {

enum class Strategy : uint8_t { kPct, kPctByLines, kPartialOrder, kRandomWalk };

constexpr uint32_t kLeastDrawnRank = 1U << 30;
constexpr uint32_t kDrawnRanks = 1U << 30;

Strategy strategy;
uint64_t randomState;
int64_t stallChosen;
bool switchesAfter;  // Whether it uses the steps that follow an operation, which matter only to unguarded variables.
uint32_t dropsLeft;
uint32_t choicesPerDrop;
uint32_t linesPerDrop;
uint32_t stickiness;
uint32_t lowestRank = kLeastDrawnRank;
uint32_t highestRank = kLeastDrawnRank + kDrawnRanks;

uint32_t below(uint32_t limit) { return (mix(request.seed, ++randomState) >> 32) * limit >> 32; }

bool usesPriorities() { return strategy == Strategy::kPct || strategy == Strategy::kPctByLines; }

Runner& highest(std::span<Runner* const> candidates) {
  for (Runner* each : candidates) {
    if (each->rank == 0) each->rank = kLeastDrawnRank + below(kDrawnRanks);
  }
  return **std::ranges::max_element(candidates, {}, &Runner::rank);
}

Runner& pickByPct(std::span<Runner* const> candidates, const Runner& last) {
  if (strategy == Strategy::kPctByLines) {
    bool arrives = candidates[0] == &last && last.kind > go::kStepGo && last.site != nullptr;
    if (arrives && mix(request.seed, last.site->line) % linesPerDrop == 0) demote(*candidates[0]);
  } else if (dropsLeft != 0 && below(choicesPerDrop) == 0) {
    --dropsLeft;
    demote(highest(candidates));
  }
  Runner& choice = highest(candidates);
  if (choice.id() == Switch::kClock) choice.rank = 0;  // Each timer is a new event.
  return choice;
}

bool conflict(const Runner& a, const Runner& b) {
  return (a.object == b.object || a.object == 0 || b.object == 0) && !(a.onlyLooks() && b.onlyLooks());
}

Runner& pickByPartialOrder(std::span<Runner* const> candidates) {
  Runner& choice = highest(candidates);
  for (Runner* each : candidates) {
    bool isStep = each->kind > go::kStepGo && choice.kind > go::kStepGo;
    if (each == &choice || (isStep && conflict(*each, choice))) each->rank = 0;
  }
  return choice;
}

Runner& pickByWalk(std::span<Runner* const> candidates, const Runner& last) {
  constexpr uint32_t kSpeeds = 5;
  Runner* choice = nullptr;
  uint32_t total = 0;
  for (Runner* each : candidates) {
    if (each->rank == 0) each->rank = 1U << below(kSpeeds);
    uint32_t weight = each->rank * (each == &last ? stickiness : 1);
    total += weight;
    if (below(total) < weight) choice = each;
  }
  return *choice;
}

// Several switches have the same place if the clock moved there, and they are made in order.
Runner& pickByScript(std::span<Runner* const> candidates, const Runner& last) {
  static const Switch* previous;
  auto placeOf = [](const Switch& each) { return std::pair(each.from, each.steps); };
  auto here = std::ranges::equal_range(std::span<const Switch>(exchange->script, request.scriptLength),
                                       std::pair(last.id(), last.steps), {}, placeOf);
  for (const Switch& each : here) {
    if (previous != nullptr && placeOf(*previous) == placeOf(each) && &each <= previous) continue;
    previous = &each;
    if (auto found = std::ranges::find(candidates, each.to, &Runner::id); found != candidates.end()) return **found;
  }
  return *candidates[0];
}

}  // namespace

void seedStrategy() {
  constexpr Strategy kStrategies[] = {Strategy::kPct,          Strategy::kPct,          Strategy::kPctByLines,
                                      Strategy::kPartialOrder, Strategy::kPartialOrder, Strategy::kRandomWalk};
  constexpr int64_t kStalls[] = {0, 0, 0, kShortStall, kShortStall, kLongStall, kLongStall, kLongestStall};
  constexpr uint32_t kMostDrops = 4;
  strategy = kStrategies[below(std::size(kStrategies))];
  stallChosen = kStalls[below(std::size(kStalls))];
  switchesAfter = below(3) == 0;
  dropsLeft = 1 + below(kMostDrops);
  choicesPerDrop = std::max(2U, (1U << request.seed % (1 << kScaleBits)) / (dropsLeft << below(2)));
  linesPerDrop = 2U << below(3);
  stickiness = 1U << below(4);
}

void restartDraws(uint64_t key) { randomState = mix(request.seed, key); }

int64_t stallLimit() { return request.scripted ? kLongestStall : stallChosen; }

Runner& pick(std::span<Runner* const> candidates, const Runner& last) {
  if (request.scripted) return pickByScript(candidates, last);
  if (candidates[0] == &last && last.kind == go::kStepAfter && !switchesAfter) return *candidates[0];
  if (usesPriorities()) return pickByPct(candidates, last);
  return strategy == Strategy::kPartialOrder ? pickByPartialOrder(candidates) : pickByWalk(candidates, last);
}

void demote(Runner& runner) {
  if (usesPriorities()) runner.rank = --lowestRank;
}

void promote(Runner& runner) {
  if (usesPriorities()) runner.rank = ++highestRank;
}

}  // namespace mgo::explore
