// The parts of a thread and of a goroutine that generated code touches.
#pragma once

#include "runtime/abi/values.h"

namespace mgo::abi {

// Says which parts of an object-stack frame may hold live pointers. They are scanned conservatively.
struct FrameMap {
  struct Range {
    uint32_t offset;  // From the start of the frame, in bytes.
    uint32_t size;
  };
  uint32_t frameSize;     // With the header. The next frame, if any, starts there.
  uint32_t pointerBytes;  // No variable from this offset on holds pointers.
  uint32_t rangeCount;    // So many Ranges follow: the variables that are live during the current call.
  const Range* ranges() const { return reinterpret_cast<const Range*>(this + 1); }
};

// The header of a frame on the object stack. The function updates `map` before calls, so in a
// goroutine that was preempted by a signal the newest frame is scanned up to pointerBytes instead.
struct ObjectFrame {
  const FrameMap* map;
};

// The start of every G. A function with variables in memory does this, with 8-byte alignment:
//
//   frame = objectTop
//   if (frame < objectLow || frame + size > objectLimit) frame = mgo_grow_object_stack(size)
//   frame->map = ...; objectTop = frame + size
//   ...
//   objectTop = frame
//
// So a return may leave objectTop in an older chunk than the one that objectLow and objectLimit bound.
struct GoroutineState {
  uintptr_t objectTop;
  uintptr_t objectLow;
  uintptr_t objectLimit;
  void* defers;  // The newest defer record. They live on the object stack; see stdlib/runtime/defer.mg.
  void* panics;  // The newest panic, which lives there too.
};

// What the gs segment register points to, on every thread. Generated code reads it only with
// single instructions, since a goroutine may move to another thread between any two.
struct ThreadState {
  GoroutineState* g;
  // The address of this P's FreeRun for a Shape, less the address of that Shape.
  uintptr_t runBias;
  // Live from a return to the instructions after the call, so preemption saves and restores them.
  uint64_t extraResults[kMaxLeaves - kResultRegisters];
};

// Where a function resumes when one of its deferred calls recovers. mgo_mark_resume fills it in.
struct ResumePoint {
  uintptr_t frameDepth;  // How far the function's rbp is from the top of its carrier.
  uintptr_t objectTop;
};

}  // namespace mgo::abi
