#include "tools/trace/event_order.h"

#include "llvm/ADT/SmallVector.h"

namespace mgo::trace {
namespace {

constexpr Time kMostDisagreement = 100'000;
constexpr size_t kMostPassedOver = 16;

}  // namespace

EventOrder::EventOrder(const Recording& recording) : recording_(recording) {
  for (const std::vector<llvm::StringRef>& pieces : recording.streams) {
    streams_.push_back({EventReader(pieces), std::nullopt});
    if (!pieces.empty()) advance(streams_.size() - 1, 0);
  }
}

void EventOrder::advance(uint16_t index, uint64_t tick) {
  Stream& stream = streams_[index];
  if (stream.reader.next(stream.head.emplace())) return turns_.emplace(stream.head->tick, index);
  stream.head.reset();
  turns_.emplace(stream.reader.failed() ? tick : std::max(tick, recording_.completeUntil), index);
}

std::optional<EventOrder::Step> EventOrder::next(llvm::function_ref<bool(const Event&)> isPossible) {
  if (turns_.empty()) return std::nullopt;
  llvm::SmallVector<Turn, kMostPassedOver> taken;
  bool found = false;
  do {
    taken.push_back(turns_.top());
    turns_.pop();
    const std::optional<Event>& head = streams_[taken.back().second].head;
    found = !head || isPossible(*head);
  } while (!found && !turns_.empty() && taken.size() < kMostPassedOver &&
           recording_.timeOf(turns_.top().first - taken[0].first) < kMostDisagreement);

  auto [tick, stream] = found ? taken.back() : taken.front();
  for (const Turn& turn : taken) {
    if (turn.second != stream) turns_.push(turn);
  }
  Step step{stream, streams_[stream].head, tick};
  if (step.event) advance(stream, tick);
  return step;
}

bool EventOrder::anyDamaged() const {
  return llvm::any_of(streams_, [&](const Stream& stream) {
    return stream.reader.damaged() || (recording_.end && stream.reader.failed());
  });
}

}  // namespace mgo::trace
