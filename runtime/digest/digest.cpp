// The inner loops of SHA-1, SHA-256 and the cyclic redundancy checks, on processors that have instructions for them.
// They are here only because .mg has no vector types. The portable versions are in the library.
#include <immintrin.h>

#include <array>

#include "runtime/abi/entry_points.h"

namespace {

constexpr int64_t kLane = sizeof(__m128i);
constexpr int64_t kBlock = 4 * kLane;

// The last 16 words of a message schedule, oldest first.
using Schedule = std::array<__m128i, 4>;

__m128i load(const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); }
void store(void* to, __m128i value) { _mm_storeu_si128(static_cast<__m128i*>(to), value); }
__m128i reverseWords(__m128i value) { return _mm_shuffle_epi32(value, 0x1B); }

__m128i loadBigEndian(const uint8_t* from) {
  return _mm_shuffle_epi8(load(from), _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12));
}

// Twenty rounds. The instructions work out e from the a of four rounds earlier, which is kept in `earlier`.
template <int kStage>
[[gnu::target("sha"), gnu::always_inline]] inline void sha1Stage(__m128i& abcd, __m128i& earlier, Schedule& w,
                                                                 const uint8_t* block) {
#pragma unroll
  for (int i = 5 * kStage; i < 5 * kStage + 5; ++i) {
    __m128i words = i < 4 ? reverseWords(loadBigEndian(block + i * kLane))
                          : _mm_sha1msg2_epu32(_mm_sha1msg1_epu32(w[0], w[1]) ^ w[2], w[3]);
    w = {w[1], w[2], w[3], words};
    words = i == 0 ? _mm_add_epi32(earlier, words) : _mm_sha1nexte_epu32(earlier, words);
    earlier = abcd;
    abcd = _mm_sha1rnds4_epu32(abcd, words, kStage);
  }
}

[[gnu::target("pclmul")]] __m128i fold(__m128i lane, __m128i factors, __m128i onto) {
  return _mm_clmulepi64_si128(lane, factors, 0x00) ^ _mm_clmulepi64_si128(lane, factors, 0x11) ^ onto;
}

}  // namespace

[[gnu::target("sha")]] void mgo_sha1_blocks(uint32_t* state, const uint8_t* data, int64_t size) {
  __m128i abcd = reverseWords(load(state));
  __m128i e = _mm_set_epi32(static_cast<int>(state[4]), 0, 0, 0);
  for (int64_t at = 0; at < size; at += kBlock) {
    __m128i start = abcd;
    __m128i earlier = e;
    Schedule w{};
    sha1Stage<0>(abcd, earlier, w, data + at);
    sha1Stage<1>(abcd, earlier, w, data + at);
    sha1Stage<2>(abcd, earlier, w, data + at);
    sha1Stage<3>(abcd, earlier, w, data + at);
    e = _mm_sha1nexte_epu32(earlier, e);
    abcd = _mm_add_epi32(abcd, start);
  }
  store(state, reverseWords(abcd));
  state[4] = _mm_extract_epi32(e, 3);
}

[[gnu::target("sha")]] void mgo_sha256_blocks(uint32_t* state, const uint8_t* data, int64_t size,
                                              const uint32_t* constants) {
  __m128i abef = reverseWords(_mm_unpacklo_epi64(load(state), load(state + 4)));
  __m128i cdgh = reverseWords(_mm_unpackhi_epi64(load(state), load(state + 4)));
  for (int64_t at = 0; at < size; at += kBlock) {
    __m128i startAbef = abef;
    __m128i startCdgh = cdgh;
    Schedule w{};
#pragma unroll
    for (int64_t i = 0; i < 16; ++i) {
      __m128i partial = _mm_add_epi32(_mm_sha256msg1_epu32(w[0], w[1]), _mm_alignr_epi8(w[3], w[2], 4));
      w = {w[1], w[2], w[3], i < 4 ? loadBigEndian(data + at + i * kLane) : _mm_sha256msg2_epu32(partial, w[3])};
      __m128i words = _mm_add_epi32(w[3], load(constants + 4 * i));
      // Each instruction does two rounds, after which the halves of the state have changed roles.
      cdgh = _mm_sha256rnds2_epu32(cdgh, abef, words);
      abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(words, words));
    }
    abef = _mm_add_epi32(abef, startAbef);
    cdgh = _mm_add_epi32(cdgh, startCdgh);
  }
  store(state, _mm_unpacklo_epi64(reverseWords(abef), reverseWords(cdgh)));
  store(state + 4, _mm_unpackhi_epi64(reverseWords(abef), reverseWords(cdgh)));
}

[[gnu::target("pclmul")]] void mgo_crc_fold(uint64_t* folded, const uint8_t* data, int64_t size,
                                            const uint64_t* factors) {
  __m128i near = load(factors);
  __m128i far = load(factors + 2);
  __m128i sum = load(folded) ^ load(data);
  int64_t at = kLane;
  if (size >= kBlock) {
    // Four lanes at once hide the latency of the multiplication.
    std::array lanes{sum, load(data + kLane), load(data + 2 * kLane), load(data + 3 * kLane)};
    for (at = kBlock; at + kBlock <= size; at += kBlock) {
      for (int i = 0; i < 4; ++i) lanes[i] = fold(lanes[i], far, load(data + at + i * kLane));
    }
    sum = fold(fold(fold(lanes[0], near, lanes[1]), near, lanes[2]), near, lanes[3]);
  }
  for (; at < size; at += kLane) sum = fold(sum, near, load(data + at));
  store(folded, sum);
}
