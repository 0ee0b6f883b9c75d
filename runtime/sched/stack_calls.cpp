// The entry points with which a goroutine grows, reads and unwinds its own stacks.
#include "runtime/report/crash.h"
#include "runtime/report/goroutines.h"
#include "runtime/sched/scheduler.h"
#include "runtime/stack/object_stack.h"
#include "runtime/stack/traceback.h"

using namespace mgo;
using namespace mgo::sched;

uintptr_t mgo_grow_object_stack(uint64_t size) {
  uintptr_t frame = stack::ObjectStack(currentG().state).grow(size, stack::stackLimit(), currentP().stacks.blocks);
  if (frame != 0) return frame;
  printStackLimit(stack::stackLimit());
  os::fatal("stack overflow");
}

uintptr_t mgo_next_object_frame(uint64_t size) {
  const abi::GoroutineState& state = currentG().state;
  bool fits = state.objectTop >= state.objectLow && state.objectTop + size <= state.objectLimit;
  return fits ? state.objectTop : mgo_grow_object_stack(size);
}

int64_t mgo_set_max_stack(int64_t bytes) {
  static int64_t setting = 1'000'000'000;  // As it was asked for. Guarded by stopping the world.
  auto swap = [](void* value) {
    stopTheWorld();
    std::swap(setting, *static_cast<int64_t*>(value));
    stack::setStackLimit(std::max<int64_t>(setting, 0));
    startTheWorld();
  };
  suspendAndCall(swap, &bytes);
  return bytes;
}

void mgo_mark_resume(abi::ResumePoint* point) {
  G& g = currentG();
  point->frameDepth = g.stack.carrier().top - static_cast<os::FrameLink*>(__builtin_frame_address(0))->callerFrame;
  point->objectTop = stack::ObjectStack(g.state).stableTop();
}

os::SwitchFrame* mgo_unwind(const abi::ResumePoint* point, os::SwitchFrame* frame) {
  G& g = currentG();
  g.state.objectTop = point->objectTop;
  return stack::unwindTo(point->frameDepth, frame, g.stack.view());
}

int64_t mgo_callers(int64_t skip, uintptr_t* pcs, int64_t capacity) {
  stack::SourceWalker frame(framesAbove(__builtin_frame_address(0)));
  int64_t count = 0;
  while (count < capacity && frame.next()) {
    if (skip-- <= 0) pcs[count++] = frame.pc();
  }
  if (count < capacity && skip <= 0) pcs[count++] = reinterpret_cast<uintptr_t>(mgo_goroutine_return);
  return count;
}

uintptr_t mgo_frame_depth(int64_t skip) {
  for (stack::SourceWalker frame(framesAbove(__builtin_frame_address(0))); frame.next();) {
    if (skip-- <= 0) return currentG().stack.carrier().top - frame.machineFrame().base();
  }
  return 0;
}

bool mgo_describe_pc(uintptr_t pc, void* description) {
  return stack::describe(pc, *static_cast<stack::FrameDescription*>(description));
}

int64_t mgo_format_stack(char* buffer, int64_t capacity, bool all) {
  struct Request {
    os::Printer out;
    const G& caller;
  } request{{buffer, static_cast<size_t>(capacity)}, currentG()};
  printRunning(request.out, request.caller, framesAbove(__builtin_frame_address(0)), false);
  auto printRest = [](void* argument) {
    auto& rest = *static_cast<Request*>(argument);
    stopTheWorld();
    printOthers(rest.out, &rest.caller, false);
    startTheWorld();
  };
  if (all) suspendAndCall(printRest, &request);
  return static_cast<int64_t>(request.out.length());
}
