#include "runtime/gc/reachability.h"

#include "runtime/gc/attachment.h"
#include "runtime/gc/marking.h"
#include "runtime/gc/pointer_slots.h"
#include "runtime/gc/roots.h"
#include "runtime/os/print.h"

namespace mgo::gc {
namespace {

heap::Region<heap::Table::kReachedBits, uint64_t> bits;  // One for each word of the arena.
heap::Region<heap::Table::kReachedStack, heap::Object> stack;

size_t bitOf(heap::Object object) { return (object.address() - heap::kArenaBase) / heap::kWordSize; }

void requireMarked(heap::Object object, heap::Object parent) {
  if (object.isMarked()) return;
  os::print("runtime: the object of ", object.span->slotSize, " bytes at ", os::Hex{object.address()},
            " is reachable from ");
  if (parent) {
    os::print("the object of ", parent.span->slotSize, " bytes at ", os::Hex{parent.address()}, "\n");
  } else {
    os::print("a root\n");
  }
  os::fatal("checkmark found an unmarked object");
}

}  // namespace

abi::PrivateVariable* findUnreached(std::span<abi::PrivateVariable> variables, const void* address) {
  auto word = reinterpret_cast<uintptr_t>(address);
  auto found = std::ranges::upper_bound(variables, word, {}, &abi::PrivateVariable::end);
  return found != variables.end() && found->start <= word && !found->reached ? &*found : nullptr;
}

Reachability::Reachability(Observer observer, std::span<abi::PrivateVariable> privates)
    : observer_(observer), privates_(privates) {
  size_t words = heap::arenaSize / heap::kWordSize / 64;
  bits.reserve(words);
  __builtin_memset(bits.data(), 0, words * sizeof(uint64_t));
  local().tracing = this;
}

Reachability::~Reachability() { local().tracing = nullptr; }

bool Reachability::reached(heap::Object object) const {
  return (bits.data()[bitOf(object) / 64] >> bitOf(object) % 64 & 1) != 0;
}

void Reachability::reach(uintptr_t word, heap::Object parent) {
  heap::Object object = heap::objectAt(word);
  if (!object) {
    if (auto* variable = findUnreached(privates_, reinterpret_cast<const void*>(word))) variable->reached = true;
    return;
  }
  if (reached(object)) return;
  bits.data()[bitOf(object) / 64] |= uint64_t{1} << bitOf(object) % 64;
  if (observer_ != nullptr) observer_(object, parent);
  stack.reserve(depth_ + 1);
  stack.data()[depth_++] = object;
}

void Reachability::addRoot(uintptr_t word) {
  reach(word, {});
  while (depth_ != 0) {
    heap::Object object = stack.data()[--depth_];
    forEachPointer(object, [&](uintptr_t pointer) { reach(pointer, object); });
  }
}

void Reachability::addSharedRoots() {
  for (const abi::GlobalRoot& root : globalRoots()) {
    if (findUnreached(privates_, root.address) == nullptr) shadeValues(root.address, root.size, root.layout);
  }
  scanSchedulerRoots();
  shadeReadyCalls();
  if (anyAttachments()) shadeAttachments(0, heap::arenaSize / heap::kPageSize);
}

// This uses only precise roots. A conservative scan could meet a stale word that the cycle's own scan did not, and
// blame the marker for an object that really is garbage.
void checkMarks() {
  Reachability reachability(requireMarked);
  reachability.addSharedRoots();
  for (size_t index = 0; index < sched::goroutineSlots(); index++) visitGoroutine(index, /*preciseOnly=*/true);
}

}  // namespace mgo::gc
