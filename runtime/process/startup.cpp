// From the kernel's jump to _start, to the main goroutine.
#include <elf.h>
#include <fcntl.h>

#include <cerrno>

#include "runtime/explore/explorer.h"
#include "runtime/gc/collector.h"
#include "runtime/process/signals.h"
#include "runtime/report/crash.h"
#include "runtime/sched/scheduler.h"
#include "runtime/sched/sysmon.h"

namespace mgo::process {
namespace {

using namespace sched;

// The kernel starts a process with argc, the arguments, the environment and the auxiliary vector on its stack. This
// reads them, and returns the random bytes of the auxiliary vector as a seed.
uint64_t readKernelStack(uintptr_t* words) {
  os::arguments = reinterpret_cast<char**>(words + 1);
  os::environment = os::arguments + words[0] + 1;
  char** end = os::environment;
  while (*end != nullptr) ++end;
  uint64_t seed = 0;
  for (const auto* entry = reinterpret_cast<const Elf64_auxv_t*>(end + 1); entry->a_type != AT_NULL; ++entry) {
    const auto* address = reinterpret_cast<const void*>(entry->a_un.a_val);
    if (entry->a_type == AT_SYSINFO_EHDR) os::findFastClock(address);
    if (entry->a_type == AT_RANDOM) std::memcpy(&seed, address, sizeof seed);
  }
  return seed;
}

// If the process was started with a standard descriptor closed, the first file that it opens would get that number, and
// with it all that is printed. So /dev/null takes its place.
void openStandardFiles() {
  for (int file : {0, 1, 2}) {
    if (os::call(SYS_fcntl, file, F_GETFD) == -EBADF) os::must(SYS_openat, AT_FDCWD, "/dev/null", O_RDWR);
  }
}

int initialProcCount() {
  int64_t asked = os::parseNumber(os::getEnvironment("GOMAXPROCS"), 0);
  return static_cast<int>(std::min<int64_t>(asked != 0 ? asked : defaultProcCount(), kMaxProcs));
}

}  // namespace
}  // namespace mgo::process

void mgo_start_program(uintptr_t* kernelStack) {
  using namespace mgo;
  using namespace mgo::process;
  M& m = adoptMainThread(readKernelStack(kernelStack));
  report::initialize();
  initializePreemption();
  openStandardFiles();
  bool explored = explore::start != nullptr && explore::start();
  trace::initialize(cpuCount());
  initializeSignals();
  gc::initialize();

  setProcCount(explored ? 1 : initialProcCount());
  attachP(m, idleSet.acquire());
  MGO_TRACE(processorTimes());
  MGO_RACE(race::initialize());
  G& main = newGoroutine(&mgo_main_closure, 0);
  if (explored) {
    makeRunnable(main);  // The process is going to fork, so it may have no other thread, and no poller yet.
  } else {
    // Packages are initialized on the first thread, since some system calls work only there.
    m.initializing = true;
    bind(m, &main);
    poller.open();
    startSysmon();
  }
  mgo_enter_scheduler(cpu::Switch::kNewThread, nullptr);
}
