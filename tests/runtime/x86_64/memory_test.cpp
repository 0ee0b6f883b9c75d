// memory.S against the C library, at every size around each change of method.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <cstring>
#include <random>
#include <vector>

#include "runtime/os/system.h"

extern "C" {
bool mgo_has_avx2, mgo_marking;
void* our_memmove(void* to, const void* from, size_t size);
void* our_memset(void* to, int byte, size_t size);
int our_memcmp(const void* a, const void* b, size_t size);
void* our_memchr(const void* start, int byte, size_t size);
}

namespace mgo::os {
namespace {

using Bytes = std::vector<unsigned char>;

std::vector<size_t> sizes() {
  std::vector<size_t> all;
  for (size_t size = 0; size <= 270; ++size) all.push_back(size);
  for (size_t size = 2040; size <= 2120; ++size) all.push_back(size);
  return all;
}

Bytes randomBytes(size_t size) {
  std::mt19937 random(1);
  Bytes bytes(size);
  for (unsigned char& byte : bytes) byte = random();
  return bytes;
}

TEST(Memory, MoveHandlesEveryOverlap) {
  constexpr int kMiddle = 2400;
  const Bytes original = randomBytes(3 * kMiddle);
  for (size_t size : sizes()) {
    for (int distance : {-2200, -65, -64, -63, -8, -1, 0, 1, 8, 63, 64, 129, 2200}) {
      size_t from = kMiddle + (size * 7 + distance + 2200) % 64;
      Bytes theirs = original;
      std::memmove(&theirs[from + distance], &theirs[from], size);
      for (bool wide : {false, true}) {
        Bytes ours = original;
        mgo_has_avx2 = wide && __builtin_cpu_supports("avx2");
        ASSERT_EQ(our_memmove(&ours[from + distance], &ours[from], size), &ours[from + distance]);
        ASSERT_TRUE(ours == theirs) << size << " bytes moved by " << distance;
      }
    }
  }
}

TEST(Memory, SetTouchesExactlyItsRange) {
  for (size_t size : sizes()) {
    for (size_t start : {64, 65, 72, 100, 127}) {
      Bytes ours(2400, 1);
      Bytes theirs = ours;
      ASSERT_EQ(our_memset(&ours[start], 0x1fe, size), &ours[start]);
      std::memset(&theirs[start], 0xfe, size);
      ASSERT_TRUE(ours == theirs) << size << " bytes at " << start;
    }
  }
}

void expectOrderOfFirstDifference() {
  for (size_t size = 0; size <= 230; ++size) {
    Bytes low = randomBytes(size + 1);
    Bytes high = low;
    ++high[size];
    ASSERT_EQ(our_memcmp(low.data(), high.data(), size), 0) << size;
    // Each new difference is earlier than the last, and points the other way.
    for (size_t at = size; at-- > 0;) {
      std::swap(low, high);
      low[at] = 0x7f;
      high[at] = 0x80;
      ASSERT_LT(our_memcmp(low.data(), high.data(), size), 0) << size << " " << at;
      ASSERT_GT(our_memcmp(high.data(), low.data(), size), 0) << size << " " << at;
    }
  }
}

TEST(Memory, CompareGoesByTheFirstDifference) {
  mgo_has_avx2 = false;
  expectOrderOfFirstDifference();
  mgo_has_avx2 = __builtin_cpu_supports("avx2");
  expectOrderOfFirstDifference();
}

TEST(Memory, SearchStaysWithinItsRangeAndItsPages) {
  auto* page =
      static_cast<char*>(mmap(nullptr, 3 * kPageSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) + kPageSize;
  ASSERT_EQ(mprotect(page, kPageSize, PROT_READ | PROT_WRITE), 0);
  for (size_t size = 0; size <= 70; ++size) {
    for (char* start : {page, page + 21, page + kPageSize - size}) {
      std::memset(page, 'x', kPageSize);
      std::memset(start, '.', size);
      ASSERT_EQ(our_memchr(start, 'x', size), nullptr);
      for (size_t at = size; at-- > 0;) {
        start[at] = 'x';
        ASSERT_EQ(our_memchr(start, 'x', size), start + at);
      }
    }
  }
  unmap(page - kPageSize, 3 * kPageSize);
}

}  // namespace
}  // namespace mgo::os
