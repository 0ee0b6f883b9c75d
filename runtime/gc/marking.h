// The mark phase, as slices of work that any P may do: roots, grey objects and shade buffers.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/gc/collector.h"

namespace mgo::gc {

// Some tens of microseconds of marking.
constexpr uint64_t kSliceWork = 16384;

// With the world stopped, as a cycle starts.
void prepareRoots();

enum class Slice : uint8_t {
  kWorked,    // There may be more to do.
  kStarved,   // Other Ps hold all that is left.
  kFinished,  // Nothing seems to be left; endMarking will make sure.
};
Slice markSlice(Local& local, uint64_t budget);

// Tells the pacer that a goroutine with so many bytes of frames has been scanned.
void countScannedStack(size_t size);

// The package-level variables that hold pointers.
std::span<const abi::GlobalRoot> globalRoots();
// Moves that table's end past appended entries (abi/repl.h). A cycle that is under way may miss them, which is safe:
// the variables hold no pointer into the heap yet, and the write barrier shades each that is stored there (G2).
void extendGlobalRoots(const abi::GlobalRoot* end);

}  // namespace mgo::gc
