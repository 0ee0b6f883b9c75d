// The functions of the C library that ThreadSanitizer refers to. It makes most of its system calls itself.
#include <fcntl.h>

#include "runtime/abi/entry_points.h"
#include "runtime/os/print.h"
#include "runtime/os/system.h"

using namespace mgo;

namespace {

// The C library's headers, which the runtime reads, have prototypes for some of these names.
#define MGO_C_FUNCTION(result, name, parameters) \
  result c_##name parameters asm(#name);         \
  result c_##name parameters

// Only the message of a failure reads it.
int lastError;

int result(int64_t answer) {
  if (answer < 0) lastError = static_cast<int>(-answer);
  return answer < 0 ? -1 : static_cast<int>(answer);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)
MGO_C_FUNCTION(int*, __errno_location, ()) { return &lastError; }
MGO_C_FUNCTION(int, __popcountdi2, (uint64_t bits)) { return __builtin_popcountll(bits); }
MGO_C_FUNCTION(int, clock_gettime, (int clock, void* time)) { return result(os::call(SYS_clock_gettime, clock, time)); }
MGO_C_FUNCTION(int, getrlimit, (int which, void* limit)) { return result(os::call(SYS_getrlimit, which, limit)); }
MGO_C_FUNCTION(int, setrlimit, (int which, void* limit)) { return result(os::call(SYS_setrlimit, which, limit)); }
MGO_C_FUNCTION(int, getrusage, (int who, void* usage)) { return result(os::call(SYS_getrusage, who, usage)); }
MGO_C_FUNCTION(int, mkdir, (const char* path, int mode)) { return result(os::call(SYS_mkdirat, AT_FDCWD, path, mode)); }
MGO_C_FUNCTION(int, isatty, (int)) { return 0; }  // Go's reports have no colours.
MGO_C_FUNCTION(int, dl_iterate_phdr, ()) { return 0; }
MGO_C_FUNCTION(void*, pthread_self, ()) { return &os::currentThread(); }
MGO_C_FUNCTION(void, exit, (int status)) {
  os::currentThread().race.frame = 0;
  mgo_exit(status);
}

// The rest serve C programs, or options that Go does not document.
#define MGO_UNSUPPORTED(name) \
  MGO_C_FUNCTION(void, name, ()) { os::fatal("race: ThreadSanitizer called " #name ", which mgo does not have"); }
MGO_UNSUPPORTED(__sched_cpucount)
MGO_UNSUPPORTED(abort)
MGO_UNSUPPORTED(getuid)
MGO_UNSUPPORTED(pipe)
MGO_UNSUPPORTED(pthread_attr_destroy)
MGO_UNSUPPORTED(pthread_attr_getstack)
MGO_UNSUPPORTED(pthread_attr_init)
MGO_UNSUPPORTED(pthread_getattr_np)
MGO_UNSUPPORTED(sched_getaffinity)
MGO_UNSUPPORTED(sched_yield)
MGO_UNSUPPORTED(sigaction)
MGO_UNSUPPORTED(sysconf)
MGO_UNSUPPORTED(syslog)
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, misc-use-internal-linkage)
