// The memory that `mgo run -explore` shares with the program that it explores.
//
// The program starts with MGO_EXPLORE=1, this memory as descriptor 3 and a socket as descriptor 4. For each schedule,
// mgo fills in the Request, clears the Result and sends a byte. The program forks, the child runs the schedule, and the
// parent answers with the child's wait status. The child keeps the Result up to date as it goes, since it may crash.
#pragma once

#include <compare>
#include <cstdint>

namespace mgo::abi::explore {

constexpr int kMemoryDescriptor = 3;
constexpr int kSocketDescriptor = 4;

// How long, in nanoseconds, a schedule may let the clock run on while goroutines could run. Each picks one of these.
constexpr int64_t kShortStall = 25'000'000;
constexpr int64_t kLongStall = 500'000'000;
constexpr int64_t kLongestStall = 59'000'000'000;

// The low bits of a seed are the logarithm of the number of choices that the program is expected to offer.
constexpr unsigned kScaleBits = 5;

// A departure from the plain schedule: once goroutine `from` has taken so many steps, `to` goes next. It counts one
// goroutine's steps and not all, so that it keeps its meaning when another switch is left out.
struct Switch {
  static constexpr uint32_t kClock = 0;  // As `to`, it moves the clock to the next timer.
  uint32_t from;
  uint32_t steps;
  uint32_t to;
  auto operator<=>(const Switch&) const = default;
};

struct Request {
  uint64_t seed;
  uint64_t stepLimit;
  uint32_t scriptLength;
  bool scripted;   // It follows `script`, and the seed gives only random numbers.
  bool unhurried;  // Every step takes the same time, however long the program has been busy.
  bool narrates;
  bool seeksLeaks;
};

// The system calls of one kind on one line, and a hash of what they returned.
struct OutsideCall {
  const void* site;
  uint32_t number;
  uint64_t hash;
};

// Why the explorer ended the process, if it did.
enum class Ending : uint8_t { kNone, kDeadlock, kEndless };

struct Result {
  static constexpr uint32_t kMostCalls = 8;  // The last stands for all later ones too.
  uint64_t steps;
  uint64_t choices;
  uint64_t fingerprint;  // Of who took which kind of step.
  int64_t stall;
  uint64_t switchCount;
  uint64_t lineCount;
  uint32_t callCount;
  Ending ending;
  bool hurried;  // The clock has been sped up for a busy program.
  bool testFailed;
  bool misusedChannel;  // It panicked over a closed channel.
  bool exited;          // With status 0. What follows is only the search for leaks.
  OutsideCall calls[kMostCalls];
};

// One thing that a goroutine did or, from kBlocked on, how it was left.
struct Line {
  enum Kind : uint8_t {
    kStep,
    kCase,      // A select has taken the case with the number `value`, or the default for 0.
    kPause,     // Another goes first, and this is the step that it was about to take, if any.
    kWait,      // `words` is what it waits in.
    kStart,     // The place is that of the go statement.
    kClock,     // It moved on by `value` nanoseconds.
    kStall,     // Likewise, although a goroutine could have run.
    kCall,      // The first of Result::calls[value].
    kBlocked,   // Or still busy, in a schedule that does not end.
    kLeaked,    // Nothing can reach what it waits for.
    kStranded,  // Nothing is left to wake it, but it waits on something that a global variable leads to.
    kLasting,   // Any other that is left. Only the plain schedule lists these.
    kOrigin,    // Follows each of those four.
    kHolder,    // Then one of these for each goroutine that holds the lock that it wants.
  };
  Kind kind;
  uint32_t goroutine;
  uint32_t line;  // Or 0 if the program's own code is nowhere on the stack.
  int64_t value;
  char words[40];
  char file[448];
};

struct Exchange {
  static constexpr uint32_t kMostSwitches = 1 << 16;
  static constexpr uint32_t kMostLines = 1 << 14;
  Request request;
  Result result;
  Switch switches[kMostSwitches];  // Those that were made.
  Switch script[kMostSwitches];    // Ordered by `from` and `steps`.
  Line lines[kMostLines];

  // A story that is too long loses its middle.
  Line& line(uint64_t index) { return lines[index < kMostLines ? index : kMostLines / 2 + index % (kMostLines / 2)]; }
};

}  // namespace mgo::abi::explore
