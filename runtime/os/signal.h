// Signal handlers, and the registers of the code that they interrupt.
#pragma once

#include <csignal>
#include <cstdint>

namespace mgo::os {

constexpr int kSignalLimit = 65;  // Signals are numbered from 1 to 64.

constexpr uint64_t signalBit(int signal) { return uint64_t{1} << (signal - 1); }

// A handler runs on the thread's signal stack with every signal blocked. Most system calls restart after it.
using SignalHandler = void (*)(int signal, siginfo_t* info, void* context);
void handleSignal(int signal, SignalHandler handler);
void ignoreSignal(int signal);
void restoreDefault(int signal);
bool isIgnored(int signal);
// Puts back the default for every signal that has a handler.
void removeHandlers();

// These affect the calling thread. The first returns the mask that it replaces. A goroutine that blocks SIGSEGV may
// use only so much more stack until it unblocks it.
constexpr int kStackWhileBlocked = 16 << 10;
uint64_t setSignalMask(uint64_t blocked);
void unblockSignals(uint64_t signals);

void signalThread(int32_t thread, int signal);
// Lets the signal's default action end the process.
[[noreturn]] void dieBySignal(int signal);

}  // namespace mgo::os
