#include "runtime/gc/attachment.h"

#include <new>
#include <utility>

#include "runtime/gc/collector.h"
#include "runtime/gc/pointer_slots.h"
#include "runtime/os/lock.h"
#include "runtime/os/print.h"
#include "runtime/profile/profile.h"
#include "runtime/sync/semaphore.h"

namespace mgo::heap {

struct Attachment {
  // An object's are in this order: its weak pointers go first, and the rest wait for its finalizer.
  enum class Kind : uint8_t { kWeak, kFinalizer, kCleanup, kSample };

  Attachment* next;  // A span's are sorted by falling slot, so that a new object's goes at the front.
  uint32_t slot;
  Kind kind;
  uintptr_t key;  // The pointer that it was made for; or, for a cleanup, a serial number.
  void* payload;  // A func(unsafe.Pointer) to call with the key, a weak pointer's handle, or a sample's counts.
};

}  // namespace mgo::heap

namespace mgo::gc {
namespace {

using heap::Attachment;
using Kind = Attachment::Kind;

// The lock guards everything below it.
os::Lock<os::LockRank::kSpecials> lock;
std::atomic<size_t> attachedCount;
Attachment* unused;
Attachment* readyCalls;
uint64_t lastCleanupId;
bool runnerWaits;
struct CallCounts {
  uint64_t queued;
  uint64_t executed;
} finalizers, cleanups;
CallCounts* running;  // Those of the call that the finalizer goroutine took last, until it comes for the next.

uint32_t runnerSemaphore;

CallCounts& countsOf(const Attachment& call) { return call.kind == Kind::kFinalizer ? finalizers : cleanups; }

// A place in a span's list.
class Position {
 public:
  explicit Position(heap::Span& span) : span_(span) {}

  Attachment* get() const { return before_ != nullptr ? before_->next : span_.attachments.load(); }
  void advance() { before_ = get(); }

  // Goes to the attachment described, or else to where it belongs. Says which.
  bool seek(size_t slot, Kind kind, uintptr_t key) {
    for (; Attachment* at = get(); advance()) {
      if (at->slot < slot || (at->slot == slot && at->kind > kind)) break;
      if (at->slot != slot || at->kind != kind || at->key > key) continue;
      return at->key == key;
    }
    return false;
  }

  void insert(size_t slot, Kind kind, uintptr_t key, void* payload) {
    void* record = unused != nullptr ? std::exchange(unused, unused->next)
                                     : heap::allocateForever(sizeof(Attachment), alignof(Attachment));
    link(new (record) Attachment{get(), static_cast<uint32_t>(slot), kind, key, payload});
    if (kind == Kind::kSample) return;  // Profiling must not change when the collector runs, or what it scans.
    attachedCount++;
    collector.heapSize += sizeof(Attachment);  // Only a cycle can free the record.
    if (mgo_marking) shade(payload);           // This span's attachments may have been scanned already.
  }

  void moveTo(Attachment*& list) {
    Attachment* at = get();
    link(at->next);
    at->next = std::exchange(list, at);
    if (at->kind != Kind::kSample) attachedCount--;
  }

 private:
  void link(Attachment* to) {
    if (before_ != nullptr) {
      before_->next = to;
    } else {
      span_.attachments = to;
    }
  }

  heap::Span& span_;
  Attachment* before_ = nullptr;
};

void detach(const void* pointer, Kind kind, uintptr_t key) {
  heap::Object object = heap::objectAt(reinterpret_cast<uintptr_t>(pointer));
  if (!object) return;
  os::Guard guard(lock);
  Position position(*object.span);
  if (position.seek(object.slot, kind, key)) position.moveTo(unused);
}

void shadeAll(heap::Span& span) {
  os::Guard guard(lock);
  for (Attachment* at = span.attachments; at != nullptr; at = at->next) {
    shade(at->payload);
    if (at->kind != Kind::kFinalizer) continue;
    forEachPointer({&span, at->slot}, [](uintptr_t word) { shade(reinterpret_cast<void*>(word)); });
  }
}

// Returns whether the finalizer goroutine must be woken.
bool retireWhite(heap::Span& span) {
  os::Guard guard(lock);
  for (Position position(span); Attachment* at = position.get();) {
    if (span.state(at->slot) == heap::SlotState::kMarked) {
      position.advance();
    } else if (at->kind == Kind::kWeak) {
      __atomic_store_n(static_cast<uintptr_t*>(at->payload), 0, __ATOMIC_SEQ_CST);
      position.moveTo(unused);
    } else if (at->kind == Kind::kSample) {
      countFree(*static_cast<AllocationCounts*>(at->payload));
      position.moveTo(unused);
    } else {
      countsOf(*at).queued++;
      if (at->kind == Kind::kFinalizer) span.state(at->slot) = heap::SlotState::kMarked;
      position.moveTo(readyCalls);
    }
  }
  return readyCalls != nullptr && std::exchange(runnerWaits, false);
}

bool isInside(heap::Object object, uintptr_t address) {
  return object && address - object.address() < object.span->slotSize;
}

}  // namespace

bool anyAttachments() { return attachedCount != 0; }

void attachSample(const void* pointer, AllocationCounts& counts) {
  heap::Object object = heap::objectAt(reinterpret_cast<uintptr_t>(pointer));
  os::Guard guard(lock);
  Position position(*object.span);
  position.seek(object.slot, Kind::kSample, 0);
  position.insert(object.slot, Kind::kSample, 0, &counts);
}

void addAttachmentMetrics(profile::Metrics& metrics) {
  os::Guard guard(lock);
  metrics.add("/gc/cleanups/executed:cleanups", cleanups.executed);
  metrics.add("/gc/cleanups/queued:cleanups", cleanups.queued);
  metrics.add("/gc/finalizers/executed:finalizers", finalizers.executed);
  metrics.add("/gc/finalizers/queued:finalizers", finalizers.queued);
}

void shadeAttachments(size_t firstPage, size_t endPage) {
  heap::forEachSpan(firstPage, endPage, [](heap::Span& span) {
    if (span.attachments.load(std::memory_order_relaxed) != nullptr) shadeAll(span);
  });
}

void shadeReadyCalls() {
  os::Guard guard(lock);
  for (Attachment* call = readyCalls; call != nullptr; call = call->next) {
    shade(call->payload);
    shade(reinterpret_cast<void*>(call->key));
  }
}

void shadeRevivable() {
  os::Guard guard(lock);
  heap::forEachSpan(0, heap::arenaSize / heap::kPageSize, [](heap::Span& span) {
    for (Attachment* at = span.attachments; at != nullptr; at = at->next) {
      if (at->kind != Kind::kCleanup) shade(reinterpret_cast<void*>(at->key));
    }
  });
}

void sweepAttachments(heap::Span& span) {
  if (retireWhite(span)) sync::release(&runnerSemaphore);
}

extern "C" {

void mgo_set_finalizer(void* pointer, void* call, bool mayBeField) {
  auto address = reinterpret_cast<uintptr_t>(pointer);
  if (call == nullptr) return detach(pointer, Kind::kFinalizer, address);
  heap::Object object = heap::objectAt(address);
  if (!object) return;  // It will never be freed.
  if (object.address() != address && !mayBeField)
    os::fatal("runtime.SetFinalizer: pointer not at beginning of allocated block");
  os::Guard guard(lock);
  Position position(*object.span);
  if (position.seek(object.slot, Kind::kFinalizer, address)) os::fatal("runtime.SetFinalizer: finalizer already set");
  position.insert(object.slot, Kind::kFinalizer, address, call);
}

bool mgo_points_into(void* object, void* pointer) {
  return isInside(heap::objectAt(reinterpret_cast<uintptr_t>(object)), reinterpret_cast<uintptr_t>(pointer));
}

bool mgo_holds_pointer_into(void* object, void* holder) {
  heap::Object target = heap::objectAt(reinterpret_cast<uintptr_t>(object));
  bool found = false;
  if (heap::Object source = heap::objectAt(reinterpret_cast<uintptr_t>(holder))) {
    forEachPointer(source, [&](uintptr_t word) { found = found || isInside(target, word); });
  }
  return found;
}

uint64_t mgo_add_cleanup(void* pointer, void* call) {
  heap::Object object = heap::objectAt(reinterpret_cast<uintptr_t>(pointer));
  if (!object) return 0;
  os::Guard guard(lock);
  Position position(*object.span);
  position.seek(object.slot, Kind::kCleanup, ++lastCleanupId);
  position.insert(object.slot, Kind::kCleanup, lastCleanupId, call);
  return lastCleanupId;
}

void mgo_stop_cleanup(uintptr_t address, uint64_t id) { detach(reinterpret_cast<void*>(address), Kind::kCleanup, id); }

uint32_t* mgo_next_finalizer(void** call, void** argument) {
  os::Guard guard(lock);
  Attachment* ready = readyCalls;
  if (running != nullptr) running->executed++;
  running = ready != nullptr ? &countsOf(*ready) : nullptr;
  profile::inFinalizer = ready != nullptr ? &sched::currentG() : nullptr;
  if (ready == nullptr) {
    runnerWaits = true;
    return &runnerSemaphore;
  }
  readyCalls = ready->next;
  mgo_swap_pointer(call, ready->payload);
  mgo_swap_pointer(argument, ready->kind == Kind::kFinalizer ? reinterpret_cast<void*>(ready->key) : nullptr);
  ready->next = std::exchange(unused, ready);
  return nullptr;
}

uintptr_t* mgo_weak_handle(void* pointer, uintptr_t* fresh) {
  auto address = reinterpret_cast<uintptr_t>(pointer);
  heap::Object object = heap::objectAt(address);
  if (!object) return nullptr;
  os::Guard guard(lock);
  Position position(*object.span);
  if (!position.seek(object.slot, Kind::kWeak, address)) {
    *fresh = address;
    position.insert(object.slot, Kind::kWeak, address, fresh);
  }
  return static_cast<uintptr_t*>(position.get()->payload);
}

// Turns a weak pointer into a strong one. Its object may be garbage that the sweeper has not reached yet, or is freeing
// at this moment, and must not be revived then. The sweeper clears the handle, then sets the span's epoch, and then
// clears the marks. This reads the three in the opposite order, so it cannot take a dead object for one that has
// survived the sweep.
void* mgo_weak_value(uintptr_t* handle) {
  if (heap::Object object = heap::objectAt(__atomic_load_n(handle, __ATOMIC_SEQ_CST))) {
    if (!object.isMarked() && object.span->sweptEpoch != heap::sweepEpoch) return nullptr;
  }
  void* pointer = reinterpret_cast<void*>(__atomic_load_n(handle, __ATOMIC_SEQ_CST));
  if (mgo_marking) shade(pointer);  // It was not reachable when marking began, but it is now.
  return pointer;
}

}  // extern "C"
}  // namespace mgo::gc
