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

// The handler of signals that an instruction causes, which include stack overflow.
[[noreturn]] void reportFault(int signal, siginfo_t* info, void* context);

}  // namespace mgo::sched
