// Carriers: the machine stacks that goroutines run on.
//
// A carrier is a mapping of 1 GB, of which only the touched pages cost memory, with a guard at the bottom. So
// functions need not check for overflow, and stacks never have to grow. There cannot be a million such
// mappings, though, so a goroutine that stops usually gives its carrier up; see machine_stack.h.
//
// Locks:   LockRank::kCarriers guards the pool. A carrier in use belongs to its goroutine.
// Context: anywhere but in a signal handler.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/os/context.h"

namespace mgo::stack {

// An index into `carriers`. Zero is none.
using CarrierId = uint16_t;

struct Carrier {
  uintptr_t top;                    // A multiple of 64, so that moving a stack keeps its alignment.
  uintptr_t bottom;                 // The guard ends here.
  void* thread;                     // The M that its goroutine is locked to, if it is.
  const os::SwitchFrame* scanFrom;  // If set, newer frames hold no pointers; see sched::HoldsNoPointers.
  uint32_t pages;                   // Above the guard that it was made with.
  uint32_t keptDepth;               // How much of it a stopped goroutine is using.
  CarrierId nextFree;

  bool guardContains(uintptr_t address) const;
  // If the stack has been much deeper than `depth`, gives those pages back to the system.
  void trim(size_t depth) const;
};

// Each takes two of the 65,530 mappings that Linux allows by default.
constexpr size_t kMaxCarriers = 24 << 10;
// Entries never change their top.
extern Carrier carriers[kMaxCarriers];

void initializeCarriers();
CarrierId acquireCarrier();
void releaseCarrier(CarrierId id);
// Gives back the deep pages of the carriers in the pool.
void trimFreeCarriers();

// The most that a stack may hold, from 1 MB to 1 GB.
size_t stackLimit();
// Moves the guard of every carrier that has not been used beyond the new limit. The world must be stopped.
void setStackLimit(size_t bytes);

// Whether so many are in use that a stopped goroutine should keep one only if it must.
bool carriersAreScarce();
// The deepest stack that is sure to fit, with room to spare, on any carrier.
size_t maxMovableDepth();
size_t keptCarrierBytes();

}  // namespace mgo::stack
