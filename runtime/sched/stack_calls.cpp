// The entry points with which a goroutine grows and unwinds its own stacks.
#include "runtime/sched/scheduler.h"
#include "runtime/stack/frames.h"
#include "runtime/stack/object_stack.h"

using namespace mgo;
using namespace mgo::sched;

uintptr_t mgo_grow_object_stack(uint64_t size) {
  uintptr_t frame = stack::ObjectStack(currentG().state).grow(size, stack::stackLimit(), currentP().stacks.blocks);
  if (frame != 0) return frame;
  stack::printStackLimit(stack::stackLimit());
  os::fatal("stack overflow");
}

uintptr_t mgo_next_object_frame(uint64_t size) {
  const abi::GoroutineState& state = currentG().state;
  bool fits = state.objectTop >= state.objectLow && state.objectTop + size <= state.objectLimit;
  return fits ? state.objectTop : mgo_grow_object_stack(size);
}

int64_t mgo_set_max_stack(int64_t bytes) {
  static int64_t setting = 1'000'000'000;  // As it was asked for. Guarded by stopping the world.
  withWorldStopped([&] {
    std::swap(setting, bytes);
    stack::setStackLimit(std::max<int64_t>(setting, 0));
  });
  return bytes;
}

uintptr_t mgo_resume_depth(const abi::ResumePoint* point) { return stack::depthOf(point->frame); }

cpu::SwitchFrame* mgo_unwind(const abi::ResumePoint* point, cpu::SwitchFrame* frame) {
  G& g = currentG();
  g.state.objectTop = point->objectTop;
  return stack::unwindTo(stack::depthOf(point->frame), frame, g.stack.view());
}
