// The entry points behind runtime.Callers, runtime.Stack and recover, with which a goroutine reads its own stack.
#include "runtime/report/goroutines.h"
#include "runtime/sched/world.h"
#include "runtime/stack/traceback.h"

using namespace mgo;
using namespace mgo::report;
using sched::currentG;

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
  os::Printer out(buffer, capacity);
  const sched::G& caller = currentG();
  printRunning(out, caller, framesAbove(__builtin_frame_address(0)), false);
  if (all) sched::withWorldStopped([&] { printOthers(out, &caller, false); });
  return static_cast<int64_t>(out.length());
}
