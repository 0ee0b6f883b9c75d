// Chooses the allocations that the heap profile records.
//
// Think of all the bytes that a P allocates as one line, with points on it at random, `rate` bytes apart on average. An
// object is sampled if it covers a point. The gaps are exponential, so every object of s bytes is sampled with
// probability 1 - exp(-s / rate) whatever came before it, and pprof scales its counts by the inverse of that. This lack
// of memory also lets the Cache ask about a whole run of slots ahead of time, and give some of them back unused.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace mgo::heap {

class Sampler {
 public:
  // A rate of 0 samples nothing, and one of 1 everything.
  void setRate(int64_t rate, uint64_t seed) {
    rate_ = rate;
    random_ = seed;
    drawGap();
  }

  // Of `count` objects of `size` bytes, returns how many come before the first that is sampled: `count` if none is.
  size_t skip(size_t count, size_t size) {
    if (count * size <= gap_) [[likely]] {
      gap_ -= count * size;
      return count;
    }
    size_t before = gap_ / size;
    drawGap();
    return before;
  }

 private:
  // There is no C library. The series is good to one part in 50,000.
  static double logarithm(uint64_t n) {
    int exponent = std::bit_width(n) - 1;
    double mantissa = static_cast<double>(n) / static_cast<double>(uint64_t{1} << exponent);
    double t = (mantissa - 1) / (mantissa + 1);
    return exponent * std::numbers::ln2 + 2 * t * (1 + t * t * (1.0 / 3 + t * t * (1.0 / 5 + t * t / 7)));
  }

  [[gnu::cold]] void drawGap() {
    if (rate_ <= 1) {
      gap_ = rate_ == 1 ? 0 : UINT64_MAX;
      return;
    }
    random_ = random_ * 6364136223846793005 + 1442695040888963407;  // Knuth's generator, whose high bits are good.
    double gap = (32 * std::numbers::ln2 - logarithm((random_ >> 32) + 1)) * static_cast<double>(rate_);
    gap_ = gap < 0x1p63 ? static_cast<uint64_t>(gap) : UINT64_MAX;
  }

  uint64_t gap_ = UINT64_MAX;  // The bytes before the next point.
  int64_t rate_ = 0;
  uint64_t random_ = 0;
};

}  // namespace mgo::heap
