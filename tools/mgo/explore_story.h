// Tells a schedule as a story: which goroutine did what, on which line, and who was left waiting for whom.
#pragma once

#include "llvm/Support/raw_ostream.h"
#include "tools/mgo/explore_search.h"

namespace mgo::tool {

// Both take a trial that was run with `narrates`.
void tellStory(const Trial& trial, const Judge& judge, llvm::raw_ostream& out);
// Names a group of its system calls, as in "read at main.mg:12".
std::string describeCall(const Trial& trial, size_t index);

}  // namespace mgo::tool
