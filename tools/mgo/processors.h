// The processors that a build may still put to work. All its processes draw on one count, in memory that they share.
#pragma once

#include <cstddef>

namespace mgo::tool {

// Counts them, unless this process or one that it was forked from has done so. There are no more than `limit`, if that
// is not zero, nor more than the free memory can supply with a job each. The caller has one already.
void countProcessors(size_t limit);

bool takeProcessor();  // Says whether one was spare.
void releaseProcessor();

}  // namespace mgo::tool
