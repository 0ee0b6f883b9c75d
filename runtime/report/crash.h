// Reports of goroutines, and the ways in which a program dies.
#pragma once

#include <csignal>

namespace mgo::sched {

// Reads GOTRACEBACK, and has os::fatal print tracebacks.
void initializeCrashReports();

// Whether the calling thread is the one that is reporting a crash. It is not preempted any more.
bool isCrashing();

// The line before "fatal error: stack overflow".
void printStackLimit(size_t bytes);

// For sysmon.
[[noreturn]] void reportDeadlock();
[[noreturn]] void dumpAndExit(int signal);

// For the handler of signals that an instruction causes, which include stack overflow. The first returns whether the
// goroutine will panic once the handler returns. If it will not, the second ends the program.
bool panicForFault(int signal, const siginfo_t* info, void* context);
[[noreturn]] void reportFault(int signal, siginfo_t* info, void* context);

}  // namespace mgo::sched
