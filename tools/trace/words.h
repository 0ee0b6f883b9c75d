// What things are called, in the verdict and in the exports.
#pragma once

#include "tools/trace/replay.h"

namespace mgo::trace {

std::string nameOf(const Goroutine& g, const Recording& recording);
std::string placeOf(const Site& site);
llvm::StringRef waitsFor(Stop stop);  // Empty if it is no wait.
std::string describe(Stop stop);
llvm::StringRef describe(Cause cause);
llvm::StringRef describe(Span::Kind kind);
llvm::StringRef describe(Mark::Kind kind);
llvm::StringRef describe(Stint::Kind kind);
llvm::StringRef describe(Region::Kind kind);
llvm::StringRef describe(Phase phase);
// M0, M1 and so on in order of appearance, and sysmon.
std::vector<std::string> namesOfThreads(const History& history);
std::string count(uint64_t number, llvm::StringRef noun);
std::string formatTime(double nanoseconds);

}  // namespace mgo::trace
