// Goroutines as tracebacks show them.
#pragma once

#include "runtime/os/print.h"
#include "runtime/sched/goroutine.h"
#include "runtime/stack/frames.h"

namespace mgo::report {

// What comes between the brackets of "goroutine 1 [chan receive]:".
const char* describeState(const sched::G& g);

// The running goroutine's frames from the caller of the function with this frame address on.
stack::FrameWalker framesAbove(const void* frameAddress);

// `showRuntime` includes the runtime's own frames and goroutines.
void printRunning(os::Printer& out, const sched::G& g, const stack::FrameWalker& frames, bool showRuntime);
// For a goroutine that is not the caller. It must not be resumed meanwhile.
void printStopped(os::Printer& out, const sched::G& g, bool showRuntime);
// Prints each but `except`, after an empty line. The world must be stopped.
void printOthers(os::Printer& out, const sched::G* except, bool showRuntime);

}  // namespace mgo::report
