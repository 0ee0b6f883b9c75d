// The pacer: when to start a cycle, and how much marking an allocation must pay for.
//
// GOGC sets a *goal* for the size of the heap, and marking should end just as the heap reaches it. So a cycle starts
// earlier, at the *trigger*, and the distance between the two is its *runway*. Starting too early wastes time in write
// barriers and keeps garbage, since everything that is allocated during marking survives. Starting too late makes
// goroutines assist with marking when they wanted to allocate. This class is only the arithmetic.
#pragma once

#include <cstdint>

namespace mgo::gc {

// All sizes are in bytes. Work is counted in objects and pointers examined.
class Pacer {
 public:
  static constexpr uint64_t kNever = INT64_MAX;

  struct Settings {
    int64_t percent = 100;    // GOGC. Negative means off.
    uint64_t limit = kNever;  // GOMEMLIMIT.
  };
  Settings settings;

  struct Outcome {
    uint64_t live;       // Marked, including what was allocated meanwhile.
    uint64_t allocated;  // While marking.
    uint64_t roots;      // Stacks and globals.
    uint64_t work;
    uint64_t assistWork;  // The part of `work` that allocating goroutines did.
  };

  // Sets the goal and the trigger. `overhead` is the process's memory that does not hold objects.
  void plan(uint64_t overhead);
  void startCycle(uint64_t heap) { heapAtStart_ = heap; }
  // The marking that a goroutine must do for having allocated `size` bytes, given the heap's size and the work `done`
  // so far in this cycle. It is zero while marking is on schedule.
  uint64_t assistWork(uint64_t heap, uint64_t done, uint64_t size) const;
  // The heap is so far past its goal that allocation should wait for the cycle to end.
  bool overrun(uint64_t heap) const;
  void endCycle(const Outcome& outcome);

  uint64_t goal() const { return goal_; }
  uint64_t trigger() const { return trigger_; }

 private:
  uint64_t runway() const;

  Outcome last_{};
  uint64_t wantedRunway_ = kNever;  // What the program would allocate in a cycle with no assists.
  uint64_t heapAtStart_ = 0;
  uint64_t goal_ = 0;
  uint64_t trigger_ = 0;
};

}  // namespace mgo::gc
