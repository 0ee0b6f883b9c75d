// The clocks. The kernel maps a small shared library, the vDSO, that reads them without a system call.
#include <elf.h>

#include <ctime>
#include <span>

#include "runtime/os/system.h"

namespace mgo::os {
namespace {

int (*fastClock)(clockid_t, timespec*);

int64_t nanoseconds(clockid_t clock) {
  timespec time{};
  if (fastClock == nullptr) {
    must(SYS_clock_gettime, clock, &time);
  } else {
    // The vDSO need not keep frame pointers, and preemption has to find the way out of it.
    cpu::writeThreadState<offsetof(cpu::ThreadBlock, clockFrame)>(__builtin_frame_address(0));
    if (int result = fastClock(clock, &time); result < 0) callFailed(SYS_clock_gettime, result);
  }
  return time.tv_sec * kSecond + time.tv_nsec;
}

}  // namespace

// The vDSO is mapped whole, section headers and all.
void findFastClock(const void* vdso) {
  const auto* image = static_cast<const char*>(vdso);
  const auto* header = static_cast<const Elf64_Ehdr*>(vdso);
  std::span sections(reinterpret_cast<const Elf64_Shdr*>(image + header->e_shoff), header->e_shnum);
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_DYNSYM) continue;
    const char* names = image + sections[section.sh_link].sh_offset;
    std::span symbols(reinterpret_cast<const Elf64_Sym*>(image + section.sh_offset),
                      section.sh_size / sizeof(Elf64_Sym));
    for (const Elf64_Sym& symbol : symbols) {
      if (std::string_view(names + symbol.st_name) != cpu::kFastClockSymbol) continue;
      const Elf64_Shdr& code = sections[symbol.st_shndx];
      uintptr_t address = reinterpret_cast<uintptr_t>(image) + code.sh_offset + (symbol.st_value - code.sh_addr);
      fastClock = reinterpret_cast<decltype(fastClock)>(address);
    }
  }
}

void replaceClocks(int64_t (*read)(bool wall)) {
  static int64_t (*replacement)(bool);
  replacement = read;
  fastClock = [](clockid_t clock, timespec* time) {
    *time = {0, replacement(clock == CLOCK_REALTIME)};
    return 0;
  };
}

int64_t monotonicTime() { return nanoseconds(CLOCK_MONOTONIC); }
int64_t wallTime() { return nanoseconds(CLOCK_REALTIME); }

}  // namespace mgo::os
