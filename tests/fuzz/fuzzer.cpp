// libFuzzer's entry points, for the target that FUZZ_TARGET names.
#include "tests/fuzz/targets.h"

extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t capacity);

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  mgo::fuzz::FUZZ_TARGET({data, size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t capacity, unsigned seed) {
  if (seed % 2 == 0) return LLVMFuzzerMutate(data, size, capacity);
  std::mt19937 random(seed);
  return mgo::fuzz::mutate({data, size}, random).copy(data, capacity);
}
