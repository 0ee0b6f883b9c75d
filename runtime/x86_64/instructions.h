// Instructions that C++ has no words for, and facts about the processor.
#pragma once

#include <emmintrin.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace mgo::cpu {

constexpr size_t kPageSize = 4096;
constexpr size_t kHugePageSize = 2 << 20;
constexpr size_t kCacheLine = 64;
// What the vDSO calls clock_gettime.
constexpr std::string_view kFastClockSymbol = "__vdso_clock_gettime";

// Enters the kernel, and returns the result or minus errno. Arguments may point into the caller's frame, which may lie
// in a part of the carrier that is not mapped yet (stack/carrier.h). The kernel would fail with EFAULT there, so this
// first touches the stack, and the fault handler maps it.
[[nodiscard]] inline int64_t systemCall(int64_t number, const uint64_t (&words)[6]) {
  register uint64_t r10 asm("r10") = words[3];
  register uint64_t r8 asm("r8") = words[4];
  register uint64_t r9 asm("r9") = words[5];
  asm volatile("cmpb $0, (%%rsp); syscall"
               : "+a"(number)
               : "D"(words[0]), "S"(words[1]), "d"(words[2]), "r"(r10), "r"(r8), "r"(r9)
               : "rcx", "r11", "cc", "memory");
  return number;
}

// Reads the byte that is so far below the stack pointer.
template <int kDistance>
inline void touchStack() {
  asm volatile("cmpb $0, -%c0(%%rsp)" ::"i"(kDistance) : "cc");
}

// Tells the processor that this is one turn of a spin loop.
inline void relax() { __builtin_ia32_pause(); }

// The time-stamp counter. The processor may read it ahead of earlier loads, unless awaitLoads() comes in between.
inline uint64_t cycleCount() { return __builtin_ia32_rdtsc(); }
inline void awaitLoads() { __builtin_ia32_lfence(); }

// The heap keeps a byte for each slot, and these two work on so many at once. They must be aligned to 16.
constexpr size_t kByteGroup = 64;

// Returns a bit for each byte of the group that equals `wanted`.
inline uint64_t matchBytes(const void* group, uint8_t wanted) {
  const auto* vectors = static_cast<const __m128i*>(group);
  uint64_t mask = 0;
  for (size_t i = 0; i < kByteGroup / 16; i++) {
    uint64_t matches = _mm_movemask_epi8(_mm_cmpeq_epi8(vectors[i], _mm_set1_epi8(static_cast<char>(wanted))));
    mask |= matches << 16 * i;
  }
  return mask;
}

// Subtracts one from each byte of the group that is not zero.
inline void decrementBytes(void* group) {
  auto* vectors = static_cast<__m128i*>(group);
  for (size_t i = 0; i < kByteGroup / 16; i++) vectors[i] = _mm_subs_epu8(vectors[i], _mm_set1_epi8(1));
}

// Decodes the call that ends at `returnAddress`, and returns the address that it calls, or 0 if it is indirect.
inline uintptr_t directCallee(uintptr_t returnAddress) {
  constexpr uint8_t kCallOpcode = 0xe8;
  int32_t distance = 0;
  const auto* operand = reinterpret_cast<const uint8_t*>(returnAddress) - sizeof distance;
  std::memcpy(&distance, operand, sizeof distance);
  return operand[-1] == kCallOpcode ? returnAddress + distance : 0;
}

}  // namespace mgo::cpu
