// Merges the streams of a recording into one.
//
// Time gives the order, except that two processors' clocks may tie or disagree a little. So an event that cannot have
// happened yet, such as the run of a goroutine that is asleep, gives way to those just after it.
#pragma once

#include <queue>

#include "llvm/ADT/STLFunctionalExtras.h"
#include "tools/trace/recording.h"

namespace mgo::trace {

class EventOrder {
 public:
  explicit EventOrder(const Recording& recording);

  struct Step {
    uint16_t stream;
    std::optional<Event> event;  // Absent where a stream ends, and nothing more is known of its P.
    uint64_t tick;
  };
  std::optional<Step> next(llvm::function_ref<bool(const Event&)> isPossible);

  // The event that follows the last one returned for this stream.
  const std::optional<Event>& peek(uint16_t stream) const { return streams_[stream].head; }
  bool anyDamaged() const;

 private:
  struct Stream {
    EventReader reader;
    std::optional<Event> head;
  };
  using Turn = std::pair<uint64_t, uint16_t>;  // A tick and a stream.

  void advance(uint16_t stream, uint64_t tick);

  const Recording& recording_;
  std::vector<Stream> streams_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns_;
};

}  // namespace mgo::trace
