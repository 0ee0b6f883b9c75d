#include "runtime/x86_64/context.h"

#include <asm/prctl.h>
#include <cpuid.h>
#include <sys/syscall.h>

#include "runtime/x86_64/instructions.h"

// Read by mgo_preempt.
extern "C" bool mgo_has_xsave;
bool mgo_has_xsave;

namespace mgo::cpu {

int64_t setThreadBlock(ThreadBlock* block) {
  return systemCall(SYS_arch_prctl, {ARCH_SET_GS, reinterpret_cast<uintptr_t>(block)});
}

void detectVectorState() {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  mgo_has_xsave = (ecx & bit_OSXSAVE) != 0;
}

}  // namespace mgo::cpu
