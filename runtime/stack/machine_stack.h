// A goroutine's machine stack: its return addresses, saved registers and spilled values.
//
// Go gives each goroutine a small stack, and every function checks whether that has to grow. Here a running goroutine
// borrows a *carrier*, a stack so large that no function needs to check (carrier.h). When the goroutine parks, its
// stack is *frozen*: the frames are copied to a block of their size, and the carrier is free for the next goroutine. To
// resume, they are *thawed*: copied back, onto any carrier. A stack that is costly or unsafe to copy is *kept* on its
// carrier instead.
//
//            start               stop              freeze
//    kNone --------> kRunning <--------> kKept -----------> kFrozen
//                        ^      resume                          |
//                        +--------------------------------------+
//                                 resume, on any carrier
//
// Invariants
//   K1. Generated code keeps no pointer into the machine stack, other than each frame's saved frame pointer: a variable
//       whose address is taken is on the object stack. So thawing at another address has only that chain to adjust.
//       An abi::ResumePoint holds one more, which only says how deep a frame is and is never followed.
//       Not asserted: a dead slot may still hold such an address, and nothing says which integers are live.
//   K2. Frames of C++ and of Go assembly promise no such thing, so a stack with any is never frozen.
//   K3. The oldest frame's saved frame pointer is the top of the carrier. That is where walks end.
#pragma once

#include <algorithm>
#include <cstring>

#include "runtime/os/print.h"
#include "runtime/os/system.h"
#include "runtime/stack/blocks.h"
#include "runtime/stack/carrier.h"

namespace mgo::stack {

// A P's spare carrier and free blocks, so that a switch usually takes no lock.
struct StackCache {
  CarrierId spare = 0;
  BlockCache blocks;

  CarrierId takeCarrier() {
    CarrierId id = spare;
    spare = 0;
    return id != 0 ? id : acquireCarrier();
  }
  void giveCarrier(CarrierId id) {
    if (spare != 0) releaseCarrier(spare);
    spare = id;
  }
  void flush() {
    giveCarrier(0);
    blocks.flush();
  }
};

// The bytes of machine stacks and object stacks that are in use.
inline size_t bytesInUse() { return keptCarrierBytes() + blockBytes(); }

// A stack's frames, wherever they are now.
struct StackView {
  uintptr_t top;
  intptr_t moved;  // Add this to a saved frame pointer to find the frame.
};

class MachineStack {
 public:
  enum class Place : uint8_t { kNone, kRunning, kKept, kFrozen };

  Place place() const { return place_; }
  size_t depth() const { return depth_; }
  // The carrier that the stack is on or, if it is frozen, was last on.
  Carrier& carrier() const { return carriers[carrier_]; }

  // Returns a frame that calls the closure when it is resumed.
  cpu::SwitchFrame* start(const abi::Closure* function, StackCache& cache) {
    carrier_ = cache.takeCarrier();
    place_ = Place::kRunning;
    auto* frame = reinterpret_cast<cpu::SwitchFrame*>(carrier().top) - 1;
    frame->startWith(function, carrier().top);
    return frame;
  }

  void stop(const cpu::SwitchFrame* frame) {
    depth_ = carrier().top - reinterpret_cast<uintptr_t>(frame);
    place_ = Place::kKept;
  }

  // Notes that the stopped stack stays on its carrier, where bytesInUse() will count it.
  void keep() const {
    carrier().keptDepth = depth_;
    carrier().stale = false;
  }

  // Whether freezing it once more would bring the cost of all its copies up to that of mapping a carrier for it to
  // keep.
  bool copiesAreCostly() const { return copiedPages_ + depth_ / os::kPageSize >= kCostlyPages; }

  void freeze(StackCache& cache) {
    copy_ = cache.blocks.allocate(depth_);
    std::memcpy(copy_, reinterpret_cast<void*>(carrier().top - depth_), depth_);
    copiedPages_ = std::min<size_t>(copiedPages_ + depth_ / os::kPageSize, kCostlyPages);
    place_ = Place::kFrozen;
    cache.giveCarrier(carrier_);
  }

  // Freezes a stack that was kept, but whose goroutine has stayed parked.
  void evict(StackCache& cache) {
    carrier().keptDepth = 0;
    freeze(cache);
    copiedPages_ = 0;
  }

  cpu::SwitchFrame* resume(StackCache& cache) {
    if (place_ == Place::kFrozen) {
      thaw(cache);
    } else {
      carrier().keptDepth = 0;
    }
    place_ = Place::kRunning;
    return reinterpret_cast<cpu::SwitchFrame*>(carrier().top - depth_);
  }

  void end(StackCache& cache) {
    place_ = Place::kNone;
    copiedPages_ = 0;
    cache.giveCarrier(carrier_);
  }

  // The caller need not own the goroutine, since prefetching a stale address does no harm.
  void prefetch() const {
    const char* copy = static_cast<const char*>(__atomic_load_n(&copy_, __ATOMIC_RELAXED));
    for (size_t line = 0; line < 3; ++line) __builtin_prefetch(copy + line * 64);
  }

  StackView view() const {
    uintptr_t top = place_ == Place::kFrozen ? reinterpret_cast<uintptr_t>(copy_) + depth_ : carrier().top;
    return {top, static_cast<intptr_t>(top - carrier().top)};
  }
  // The saved registers of a stack that is kept or frozen.
  const cpu::SwitchFrame* frame() const { return reinterpret_cast<const cpu::SwitchFrame*>(view().top - depth_); }

 private:
  static constexpr size_t kCostlyPages = 128;

  void thaw(StackCache& cache) {
    CarrierId old = carrier_;
    carrier_ = cache.takeCarrier();
    uintptr_t top = carrier().top;
    if (!carrier().reach(top - depth_)) os::fatal("stack overflow");  // The limit may have been lowered meanwhile.
    auto* frame = reinterpret_cast<cpu::SwitchFrame*>(top - depth_);
    std::memcpy(frame, copy_, depth_);
    cache.blocks.free(copy_, depth_);
    if (old == carrier_) return;
    uintptr_t moved = top - carriers[old].top;
    for (cpu::FrameLink* link = &frame->link; (link->callerFrame += moved) != top;) {  // K1, K3
      link = reinterpret_cast<cpu::FrameLink*>(link->callerFrame);
    }
  }

  void* copy_;
  uint32_t depth_;
  CarrierId carrier_;
  Place place_;
  uint8_t copiedPages_;
};

}  // namespace mgo::stack
