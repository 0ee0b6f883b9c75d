// Carriers: the machine stacks that goroutines run on.
//
// A carrier is 1 GB of address space at a fixed place, of which only the top is mapped. Touching the rest raises
// SIGSEGV, whose handler maps more, or else reports a stack overflow. So functions need not check for overflow, a stack
// never moves while it runs, and nothing is reserved ahead that `ulimit -v` or strict overcommit would count. Linux
// does not allow a process a million mappings, though, so a goroutine that stops usually gives its carrier up; see
// machine_stack.h.
//
//        acquire              release            unused for a second or two
//   cold -------> in use <---------------> warm ----------------------------> cold, with nothing mapped
//
// Locks:   LockRank::kCarriers guards the pool. A carrier in use belongs to its goroutine.
// Context: Carrier::reach anywhere, and the rest anywhere but in a signal handler.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/os/target.h"

namespace mgo::stack {

// An index into `carriers`. Zero is none.
using CarrierId = uint16_t;

struct Carrier {
  uintptr_t top;                     // A multiple of 64, so that moving a stack keeps its alignment. It never changes.
  uintptr_t bottom;                  // The lowest address that is mapped.
  void* thread;                      // The M that its goroutine is locked to, if it is.
  const cpu::SwitchFrame* scanFrom;  // If set, newer frames hold no pointers; see gc::HoldsNoPointers.
  uint32_t keptDepth;                // How much of it a stopped goroutine is using.
  CarrierId nextFree;
  bool stale;  // A collection has found its goroutine stopped here, and that has not run since.

  // Whether the address is this carrier's, and is not mapped.
  bool guardContains(uintptr_t address) const;
  // Makes sure that the stack is mapped down to `address`. Returns false if that is over the limit, or out of memory.
  bool reach(uintptr_t address) { return address >= bottom || grow(address); }
  // Maps a little more, whatever the limit. Returns false if it cannot.
  bool overdraw();
  // If the stack has been much deeper than `depth`, gives those pages back to the system.
  void trim(size_t depth);

 private:
  bool grow(uintptr_t address);
};

// Each takes one of the 65,530 mappings that Linux allows by default.
constexpr size_t kMaxCarriers = 32 << 10;
extern Carrier carriers[kMaxCarriers];

// How far an address in any carrier is from that carrier's top.
size_t depthOf(uintptr_t address);

CarrierId acquireCarrier();
void releaseCarrier(CarrierId id);

// How badly a stopped goroutine needs to keep its carrier. Each value is a quota: the goroutine may keep it while fewer
// carriers than that are in use. Those beyond the greatest quota are left for running goroutines, one for each thread.
enum class Need : uint16_t {
  kSlight = 2 << 10,    // Keeping it only saves one copy.
  kProven = 12 << 10,   // Its copies have already cost more than a carrier would have.
  kToYield = 20 << 10,  // It cannot be frozen, and would otherwise have to go on running.
};
bool canSpareCarrier(Need need);

// Gives back the deep pages of the carriers in the pool.
void trimFreeCarriers();
bool hasWarmCarriers();
// Unmaps a few of the free carriers that went unused for the whole of the last period, and returns whether there are
// more. A new period starts each time that this returns false.
bool releaseSurplusCarriers();

// The most that a stack may grow to, from 1 MB to 1 GB.
size_t stackLimit();
// The world must be stopped.
void setStackLimit(size_t bytes);
// Prints the line that comes before "fatal error: stack overflow".
void printStackLimit(size_t bytes);

size_t keptCarrierBytes();

}  // namespace mgo::stack
