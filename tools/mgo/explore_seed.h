// A seed, as -seed takes it: all that is needed to run one schedule again, and to tell whether that worked.
//
//   1733                   Any number. It chooses a strategy, and all else.
//   1733u                  The same, but the clock is never hurried.
//   1733_3s2g4_4s1g0_x9c1  A schedule that has been shortened. Once goroutine 3 has taken 2 steps goroutine 4 goes
//                          next, and after its first step the clock does. The number gives only the random numbers.
//
// The last part is the *check*. Its letter is x if the switches are the whole schedule, and n if the number decides.
// Then come three digits that sum up the steps and how they ended, and three for each group of system calls.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "runtime/abi/explore_exchange.h"

namespace mgo::tool {

namespace exchange = abi::explore;

struct Seed {
  static constexpr size_t kCheckDigits = 3;

  uint64_t number = 0;
  bool scripted = true;
  bool unhurried = false;
  std::vector<exchange::Switch> switches = {};
  std::string check = {};  // Without its letter.

  // Zero is the plain schedule.
  static Seed numbered(uint64_t number) { return {number, number == 0}; }
  static std::optional<Seed> parse(llvm::StringRef text);
  std::string text() const;
};

}  // namespace mgo::tool
