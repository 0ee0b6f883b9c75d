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
llvm::StringRef describe(Phase phase);
std::string formatTime(double nanoseconds);

}  // namespace mgo::trace
