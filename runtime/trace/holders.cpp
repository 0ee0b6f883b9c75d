#include "runtime/trace/holders.h"

#include <utility>

namespace mgo::trace {

bool notingHolders;
constinit HolderSlot holderSlots[(1 << kHolderSlotBits) + kReaderSlots]{};

void noteHolders(bool on) {
  if (!std::exchange(notingHolders, on) || on) return;
  for (HolderSlot& slot : holderSlots) slot.set(nullptr, {});
}

// One goroutine may undo another's RLock. Then any of the notes may be the stale one, so they all go.
void forgetReader(const void* lock, uint64_t goroutine) {
  HolderSlot* slots = slotsOf(lock);
  uint64_t noted = slots[goroutine % kReaderSlots].get(lock).goroutine;
  if (noted == goroutine) return slots[goroutine % kReaderSlots].set(nullptr, {});
  for (size_t i = 0; i < kReaderSlots; ++i) {
    if (slots[i].get(lock).goroutine != 0) slots[i].set(nullptr, {});
  }
}

}  // namespace mgo::trace
