#include "runtime/x86_64/context.h"

#include <asm/prctl.h>
#include <cpuid.h>
#include <sys/syscall.h>

#include "runtime/x86_64/instructions.h"

extern "C" {
bool mgo_has_xsave;  // Read by mgo_preempt,
bool mgo_has_avx2;   // and by memory.S.
}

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
  if (!mgo_has_xsave || __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) == 0) return;
  constexpr unsigned kSseAndAvx = 0b110;  // The kernel must have agreed to save them.
  asm("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  mgo_has_avx2 = (ebx & bit_AVX2) != 0 && (eax & kSseAndAvx) == kSseAndAvx;
}

}  // namespace mgo::cpu
