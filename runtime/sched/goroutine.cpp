#include "runtime/sched/goroutine.h"

#include "runtime/os/lock.h"
#include "runtime/sched/upcalls.h"

namespace mgo::sched {
namespace {

constexpr size_t kPerSlab = stack::kSlabSize / sizeof(G);
constexpr size_t kMaxSlabs = 1 << 17;  // A billion goroutines.
static_assert(kPerSlab % GoroutineCache::kBatch == 0);

os::Lock<os::LockRank::kGoroutinePool> poolLock;
G* freeBatches;
G* slabs[kMaxSlabs];
std::atomic<size_t> slots;  // Raised after `slabs` is filled in, which readers then see.
std::atomic<uint64_t> lastId;

}  // namespace

StackLock::StackLock(G& g) : g_(g) {
  constexpr int kSpins = 200;
  uint32_t state = 0;
  for (int spins = 0; (state = g.scanState.fetch_or(1, std::memory_order_acquire)) % 2 == 1; ++spins) {
    spins < kSpins ? cpu::relax() : os::sleepThread(20 * os::kMicrosecond);
  }
  cycle_ = state / 2;
}

size_t goroutineSlots() { return slots.load(std::memory_order_acquire); }

G& goroutineAt(size_t slot) { return slabs[slot / kPerSlab][slot % kPerSlab]; }

Notes& notesOf(const G& g) {
  auto* slab = reinterpret_cast<G*>(reinterpret_cast<uintptr_t>(&g) / stack::kSlabSize * stack::kSlabSize);
  std::atomic_ref shared(slab->slabNotes);
  Notes* notes = shared.load();
  if (notes == nullptr) {
    auto* fresh = static_cast<Notes*>(os::mapOrDie(kPerSlab * sizeof(Notes)));
    if (shared.compare_exchange_strong(notes, fresh)) return fresh[&g - slab];
    os::unmap(fresh, kPerSlab * sizeof(Notes));
  }
  return notes[&g - slab];
}

// The old labels need no shading, since the goroutine has been scanned.
void setLabels(G& g, void* labels) {
  if (mgo_marking) gc::shade(labels);
  if (labels != nullptr) notesOf(g).labels = labels;
  g.labelled = labels != nullptr;
}

void GoroutineCache::refill() {
  count_ = kBatch;
  first_ = fullBatch_;
  fullBatch_ = nullptr;
  if (first_ != nullptr) return;

  poolLock.lock();
  if (freeBatches != nullptr) {
    first_ = freeBatches;
    freeBatches = first_->free.nextBatch;
    poolLock.unlock();
    return;
  }
  size_t slot = slots.load(std::memory_order_relaxed);
  if (slot == kMaxSlabs * kPerSlab) os::fatal("runtime: too many goroutines");
  if (slot % kPerSlab == 0) slabs[slot / kPerSlab] = static_cast<G*>(stack::allocatePermanentSlab());
  slots.store(slot + kBatch, std::memory_order_release);
  poolLock.unlock();

  if (slot % kPerSlab == 0) --count_;             // See G::slabNotes.
  first_ = &goroutineAt(slot + kBatch - count_);  // Zeroed memory is a dead G.
  for (size_t i = 0; i + 1 < count_; ++i) first_[i].free.next = &first_[i + 1];
}

void GoroutineCache::spill() {
  if (fullBatch_ != nullptr) {
    os::Guard guard(poolLock);
    fullBatch_->free.nextBatch = freeBatches;
    freeBatches = fullBatch_;
  }
  fullBatch_ = first_;
  first_ = nullptr;
  count_ = 0;
}

uint64_t GoroutineCache::idsTaken() { return lastId; }

uint64_t GoroutineCache::nextId() {
  constexpr uint64_t kIdsAtOnce = 16;
  if (id_ == idLimit_) {
    id_ = lastId.fetch_add(kIdsAtOnce, std::memory_order_relaxed);
    idLimit_ = id_ + kIdsAtOnce;
  }
  return ++id_;
}

}  // namespace mgo::sched
