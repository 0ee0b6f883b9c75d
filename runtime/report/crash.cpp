#include "runtime/report/crash.h"

#include <utility>

#include "runtime/os/signal.h"
#include "runtime/os/thread.h"
#include "runtime/report/goroutines.h"
#include "runtime/sched/scheduler.h"

namespace mgo::report {
namespace {

using namespace sched;

// The values of GOTRACEBACK. Each prints all that the one before it does.
enum class Level : uint8_t { kNone, kSingle, kAll, kSystem, kCrash };

Level levelFromEnvironment;
std::atomic<Level> level;

std::atomic<uintptr_t> crashFile = UINTPTR_MAX;
std::atomic<const M*> crashingThread;
// These belong to the crashing thread.
bool reporting;
bool panicking;

Level parseLevel(std::string_view text) {
  if (text == "none" || text == "0") return Level::kNone;
  if (text == "all" || text == "1") return Level::kAll;
  if (text == "system" || text == "2") return Level::kSystem;
  return text == "crash" ? Level::kCrash : Level::kSingle;
}

// Only one thread gets past this, so that reports are not mixed.
void beginCrash() {
  currentM().crashing = true;
  const M* first = nullptr;
  if (!crashingThread.compare_exchange_strong(first, &currentM()) && first != &currentM()) os::sleepForever();
  os::copyErrorsTo(static_cast<int>(crashFile));
}

[[noreturn]] void endCrash() {
  if (level == Level::kCrash) os::dieBySignal(SIGABRT);
  os::exitProcess(2);
}

// `frames` are those of the running goroutine, if this thread has one.
[[noreturn]] void printTracebacks(const stack::FrameWalker* frames, bool everyone) {
  MGO_TRACE(crash(panicking ? trace::Ending::kPanic : trace::Ending::kFatalError, frames));
  // If printing the tracebacks faults, the handler comes here again, and must not print them once more.
  if (level == Level::kNone || std::exchange(reporting, true)) endCrash();
  const G* self = runningG(currentM());
  bool showRuntime = level >= Level::kSystem;
  os::Printer out;
  if (frames != nullptr) {
    out("\n");
    printRunning(out, *self, *frames, showRuntime);
    out.flush();
  }
  if (everyone || level >= Level::kAll) {
    freezeTheWorld();
    printOthers(out, frames != nullptr ? self : nullptr, showRuntime);
    out.flush();
  }
  endCrash();
}

void printOwnTraceback(const stack::FrameWalker& frames) {
  os::Printer out;
  out("\n");
  printRunning(out, currentG(), frames, level >= Level::kSystem);
}

[[noreturn, gnu::noinline]] void endGoroutine() {
  printOwnTraceback(framesAbove(__builtin_frame_address(0)));
  mgo_goexit();
  __builtin_unreachable();
}

// Ends a goroutine whose stack has overflowed, and returns whether the signal had to do with that. The runtime's C++
// may hold a lock, so it gets a little more stack, and is stepped until it is back in generated code.
bool surviveOverflow(int signal, cpu::Interrupted& code, const G* g, uintptr_t address) {
  bool stepped = signal == SIGTRAP && code.isStepping();
  if (!stepped && (signal != SIGSEGV || g == nullptr || !g->stack.carrier().guardContains(address))) return false;
  bool generated = stack::isGenerated(code.pc());
  code.setStepping(!generated);
  if (!generated) return stepped || g->stack.carrier().overdraw();
  // The call may have switched to another goroutine, or put this one in a wait queue. Then it will overflow again.
  const stack::Carrier& carrier = g->stack.carrier();
  bool deep = carrier.top - code.stackPointer() > stack::stackLimit() / 2;
  if (stepped && (!deep || g->waitReason != WaitReason::kNone || g->parking.woken())) return true;
  stack::printStackLimit(stack::stackLimit());
  os::print("fatal error: stack overflow\n");
  printOwnTraceback({code.pc(), std::max(code.stackPointer(), carrier.bottom), code.framePointer(), g->stack.view()});
  code.jumpTo(mgo_goexit);
  return true;
}

[[noreturn, gnu::noinline]] void dieHere(bool everyone) {
  if (runningG(currentM()) == nullptr) printTracebacks(nullptr, true);
  stack::FrameWalker frames = framesAbove(__builtin_frame_address(0));
  printTracebacks(&frames, everyone);
}

void printFatalError(std::string_view message) {
  os::print("fatal error: ", message, "\n");
  MGO_TRACE(crashMessage("fatal error: "));
  MGO_TRACE(crashMessage(message));
}

[[noreturn]] void dieWith(std::string_view message) {
  beginCrash();
  printFatalError(message);
  dieHere(true);
}

const char* nameOf(int signal) {
  switch (signal) {
    case SIGQUIT:
      return "SIGQUIT: quit";
    case SIGABRT:
      return "SIGABRT: abort";
    case SIGILL:
      return "SIGILL: illegal instruction";
    case SIGTRAP:
      return "SIGTRAP: trace trap";
    case SIGBUS:
      return "SIGBUS: bus error";
    case SIGFPE:
      return "SIGFPE: floating-point exception";
    case SIGSTKFLT:
      return "SIGSTKFLT: stack fault";
    case SIGSYS:
      return "SIGSYS: bad system call";
    default:
      return "SIGSEGV: segmentation violation";
  }
}

}  // namespace

bool crashesEndOneGoroutine;

// Only generated code can be abandoned at any instruction. The runtime may hold a lock.
bool panicForFault(int signal, const siginfo_t* info, void* context) {
  cpu::Interrupted code(context);
  auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  const G* g = runningG(currentM());
  if (crashesEndOneGoroutine && surviveOverflow(signal, code, g, address)) return true;
  if (g == nullptr || currentM().crashing || (signal != SIGSEGV && signal != SIGBUS)) return false;
  // The kernel gives no address for one that is not canonical.
  bool nearNil = address < os::kPageSize && info->si_code != SI_KERNEL;
  if (!stack::isGenerated(code.pc()) && !code.isMemoryCallFrom(stack::isGenerated)) return false;
  if (!(nearNil || g->panicsOnFault) || g->stack.carrier().guardContains(address)) return false;
  if (!g->stack.carrier().reach(code.stackPointer() - sizeof(uintptr_t))) return false;
  code.injectCall(mgo_fault, code.pc());
  code.setArguments(signal, info->si_code, address);
  return true;
}

void initialize() {
  level = levelFromEnvironment = parseLevel(os::getEnvironment("GOTRACEBACK"));
  os::fatalHook = dieWith;
}

void dieOfDeadlock() {
  MGO_TRACE(finish(trace::Ending::kDeadlock));
  int64_t goroutines = 0;
  for (const P* p : allPs()) goroutines += p->goroutines;
  dieWith(goroutines == 0 ? "no goroutines (main called runtime.Goexit) - deadlock!"
                          : "all goroutines are asleep - deadlock!");
}

void dumpAndExit(int signal) {
  MGO_TRACE(finish(trace::Ending::kSignal, signal));
  if (signal == SIGHUP || signal == SIGINT || signal == SIGTERM) os::dieBySignal(signal);
  beginCrash();
  os::print(nameOf(signal), "\n");
  dieHere(true);
}

void dieOfFault(int signal, siginfo_t* info, void* context) {
  beginCrash();
  cpu::Interrupted code(context);
  auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  const G* g = runningG(currentM());
  bool overflow = g != nullptr && g->stack.carrier().guardContains(address);
  if (overflow) {
    stack::printStackLimit(g->stack.carrier().top - g->stack.carrier().bottom);
    printFatalError("stack overflow");
  } else {
    os::print("unexpected fault address ", os::Hex{address}, "\n");
    printFatalError("fault");
    os::print("[signal ", nameOf(signal), " code=", os::Hex{static_cast<uint32_t>(info->si_code)},
              " addr=", os::Hex{address}, " pc=", os::Hex{code.pc()}, "]\n");
  }
  if (g == nullptr) printTracebacks(nullptr, true);
  os::unblockSignals(os::signalBit(SIGSEGV) | os::signalBit(SIGBUS));
  // After an overflow the stack pointer itself may be in the guard.
  uintptr_t low = std::max(code.stackPointer(), g->stack.carrier().bottom);
  uintptr_t base =
      stack::isAssembly(stack::findFunction(code.pc())) ? currentM().state.assemblyFrame : code.framePointer();
  stack::FrameWalker frames(code.pc(), low, base, g->stack.view());
  printTracebacks(&frames, true);
}

}  // namespace mgo::report

using namespace mgo::report;
using namespace mgo::sched;

void mgo_fatal(const char* message, int64_t length) {
  std::string_view text(message, length);
  if (!crashesEndOneGoroutine) dieWith(text);
  mgo::os::print("fatal error: ", text, "\n");
  endGoroutine();
}

void mgo_begin_crash() {
  if (!crashesEndOneGoroutine) beginCrash();
}

void mgo_die_panicking() {
  if (crashesEndOneGoroutine) endGoroutine();
  beginCrash();
  panicking = true;
  dieHere(false);
}

uintptr_t mgo_set_crash_file(uintptr_t descriptor) { return crashFile.exchange(descriptor); }

bool mgo_set_panic_on_fault(bool enabled) {
  G& g = currentG();
  bool old = g.panicsOnFault;
  g.panicsOnFault = enabled;
  return old;
}

void mgo_set_traceback(const char* text, int64_t length) {
  level = std::max(levelFromEnvironment, parseLevel({text, static_cast<size_t>(length)}));
}
