// The ways in which a program dies: a panic, a fatal error, a fault, a deadlock or a signal. Each prints a message, and
// then the tracebacks that GOTRACEBACK asks for. Sysmon's two are declared in sched/upcalls.h.
#pragma once

#include <csignal>

namespace mgo::report {

// Reads GOTRACEBACK, and has os::fatal print tracebacks.
void initialize();

// For the handler of signals that an instruction causes, which include stack overflow. The first returns whether the
// goroutine will panic once the handler returns. If it will not, the second ends the program.
bool panicForFault(int signal, const siginfo_t* info, void* context);
[[noreturn]] void dieOfFault(int signal, siginfo_t* info, void* context);

// Set in the host of a prompt, where a panic, a fatal error in Go code or a stack overflow ends only its goroutine.
extern bool crashesEndOneGoroutine;

}  // namespace mgo::report
