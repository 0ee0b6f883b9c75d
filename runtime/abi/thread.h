// The parts of a thread and of a goroutine that generated code touches.
#pragma once

#include "runtime/abi/values.h"

namespace mgo::abi {

// The shape of a function's frame on the object stack. After the header come the variables that hold pointers, which
// are scanned conservatively, and then the others.
struct FrameLayout {
  uint32_t size;           // With the header. The next frame, if any, starts there.
  uint32_t variableCount;  // Of those with pointers. So many offsets follow: where each of them ends.
  const uint32_t* ends() const { return reinterpret_cast<const uint32_t*>(this + 1); }
};

// Says which variables the function will use after the current call. Others are live only if a live pointer leads
// there.
struct FrameMap {
  struct Range {
    uint32_t first;  // Variables are numbered from zero.
    uint32_t end;
  };
  const FrameLayout* layout;
  uint64_t rangeCount;  // So many Ranges follow.
  const Range* ranges() const { return reinterpret_cast<const Range*>(this + 1); }
};

// The header of a frame on the object stack. The function updates `map` before calls, so in a
// goroutine that was preempted by a signal all variables of the newest frame count as live.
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
using go::GoroutineState;  // It also heads the lists of deferred calls and panics: see stdlib/runtime/defer.mg.

// What the gs segment register points to, on every thread. Generated code reads it only with
// single instructions, since a goroutine may move to another thread between any two.
struct ThreadState {
  GoroutineState* g;
  // The address of this P's FreeRun for a Shape, less the address of that Shape.
  uintptr_t runBias;
  // Live from a return to the instructions after the call, so preemption saves and restores them.
  uint64_t extraResults[kMaxLeaves - kResultRegisters];
  // While Go assembly runs, which may use rbp for anything: the frame pointer of the thunk that called it.
  uintptr_t assemblyFrame;
  bool preemptAfterAssembly;  // A signal came meanwhile, so the thunk is to stop the goroutine.
};

// Where a function resumes when one of its deferred calls recovers. Its own code fills this in.
using go::ResumePoint;

}  // namespace mgo::abi
