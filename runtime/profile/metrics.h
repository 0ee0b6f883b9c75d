// The figures behind runtime/metrics. They go by Go's names, and the library leaves out any that is not reported here.
//
// A metric is the address and the length of its name, a number of words, and those: its value or, for a histogram,
// the least value and the count of each bucket. Times are in nanoseconds.
#pragma once

#include <string_view>

#include "runtime/profile/records.h"

namespace mgo::profile {

// The library reads only the groups that it is asked about.
enum class MetricGroup : uint8_t {
  kScheduler,   // Cheap.
  kHeap,        // Stops the world.
  kGoroutines,  // Looks at every goroutine.
};

// Counts durations, in four buckets for each doubling. Any thread may add to it.
class Histogram {
 public:
  static constexpr size_t kBuckets = 136;  // The last starts at half an hour.

  static constexpr uint64_t leastOf(size_t bucket) {
    return (bucket < 4 ? bucket : uint64_t{4 + bucket % 4} << (bucket / 4 - 1)) * kFinest;
  }
  void add(int64_t duration) {
    uint64_t steps = std::max<int64_t>(duration, 0) / kFinest;
    size_t doublings = std::max<size_t>(std::bit_width(steps), 3) - 3;
    counts_[std::min(4 * doublings + (steps >> doublings), kBuckets - 1)].fetch_add(1, std::memory_order_relaxed);
  }
  uint64_t count(size_t bucket) const { return counts_[bucket].load(std::memory_order_relaxed); }

 private:
  static constexpr int64_t kFinest = 64;
  std::atomic<uint64_t> counts_[kBuckets];
};

class Metrics : public Words {
 public:
  using Words::Words;

  void add(std::string_view name, uint64_t value) {
    begin(name, 1);
    put(value);
  }
  // bucket(i) returns a pair of the least value and the count.
  template <typename Bucket>
  void add(std::string_view name, size_t buckets, Bucket bucket) {
    begin(name, 2 * buckets);
    for (size_t i = 0; i < buckets; ++i) {
      auto [least, count] = bucket(i);
      put(least);
      put(count);
    }
  }
  void add(std::string_view name, const Histogram& histogram) {
    add(name, Histogram::kBuckets, [&](size_t i) { return std::pair(Histogram::leastOf(i), histogram.count(i)); });
  }

 private:
  void begin(std::string_view name, size_t words) {
    put(reinterpret_cast<uintptr_t>(name.data()));
    put(name.size());
    put(words);
  }
};

// In waits.cpp.
void addWaitMetrics(Metrics& metrics);

}  // namespace mgo::profile
