// The loops of `PlainLanes`, eight options at a time.
#pragma once

#include "lanes.hpp"
#include "processor.hpp"

#ifdef DOVETILE_AVX512
#include <immintrin.h>

#include <array>

namespace dovetile {

struct Avx512Lanes {
  template <int W>
  DOVETILE_AVX512 static void sift(const List& from, const Word* kill, List& to, Word* reach) {
    const List in = from, out = to;
    __m512i seen[W], killed[W];
    for (int w = 0; w < W; ++w) seen[w] = _mm512_setzero_si512(), killed[w] = _mm512_set1_epi64(kill[w]);
    std::size_t size = 0;
    for (std::size_t i = 0; i < in.size; i += 8) {
      __m512i options[W], clash = _mm512_setzero_si512();
      for (int w = 0; w < W; ++w) clash |= (options[w] = _mm512_loadu_si512(in.row(w) + i)) & killed[w];
      const __mmask8 keep = _mm512_testn_epi64_mask(clash, clash);
      for (int w = 0; w < W; ++w) {
        const __m512i kept = _mm512_maskz_compress_epi64(keep, options[w]);
        _mm512_storeu_si512(out.row(w) + size, kept);
        seen[w] |= kept;
      }
      size += _mm_popcnt_u32(keep);
    }
    to.size = size;
    for (int w = 0; w < W; ++w) reach[w] = fold(seen[w]);
  }

  template <int W>
  DOVETILE_AVX512 static void gather(const List& from, int item, List& to) {
    const List in = from, out = to;
    const __m512i bit = _mm512_set1_epi64(Word{1} << item % 64);
    std::size_t size = 0;
    for (std::size_t i = 0; i < in.size; i += 8) {
      const __mmask8 keep = _mm512_test_epi64_mask(_mm512_loadu_si512(in.row(item / 64) + i), bit);
      for (int w = 0; w < W; ++w)
        _mm512_storeu_si512(out.row(w) + size,
                            _mm512_maskz_compress_epi64(keep, _mm512_loadu_si512(in.row(w) + i)));
      size += _mm_popcnt_u32(keep);
    }
    to.size = size;  // `rarest` has zeroed the room after the item's row, so nothing came from there
  }

  // Eight words are transposed, so that byte k holds bit k of each, and then the bytes' bits are counted.
  DOVETILE_AVX512 static int rarest(Word* words, std::size_t size, Word among) {
    const __m512i by_byte = _mm512_load_si512(kByByte.data()), unit = _mm512_set1_epi64(0x8040201008040201);
    _mm512_storeu_si512(words + size, _mm512_setzero_si512());
    __m512i counts = _mm512_movm_epi8(~among);
    for (std::size_t i = 0; i < size; i += 8) {
      const __m512i bytes = _mm512_maskz_permutexvar_epi8(~Word{0}, by_byte, _mm512_loadu_si512(words + i));
      counts = _mm512_adds_epu8(counts, _mm512_popcnt_epi8(_mm512_gf2p8affine_epi64_epi8(unit, bytes, 0)));
    }
    const __m256i both = _mm256_min_epu8(half<0>(counts), half<1>(counts));
    const __m128i part = _mm_min_epu8(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1));
    const int least = _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu8(part, _mm_srli_epi16(part, 8)))) & 255;
    const Word ties = _mm512_cmpeq_epi8_mask(counts, _mm512_set1_epi8(static_cast<char>(least)));
    return least * 64 + lowest_bit(ties & among);
  }

  template <int W>
  DOVETILE_AVX512 static void seal(const List& list) {
    for (int w = 0; w < W; ++w) _mm512_storeu_si512(list.row(w) + list.size, _mm512_set1_epi64(-1));
  }

  DOVETILE_AVX512 static Word squeeze(Word word, Word kept) { return _pext_u64(word, kept); }

 private:
  // Brings byte j of each of eight words into word j.
  alignas(64) static constexpr std::array<char, 64> kByByte = [] {
    std::array<char, 64> sources{};
    for (int byte = 0; byte < 64; ++byte) sources[byte] = static_cast<char>(byte % 8 * 8 + byte / 8);
    return sources;
  }();

  // The forms with a mask stand in for plain ones, about which GCC 12 warns without cause.
  template <int Which>
  DOVETILE_AVX512 static __m256i half(__m512i lanes) {
    return _mm512_maskz_extracti64x4_epi64(255, lanes, Which);
  }

  DOVETILE_AVX512 static Word fold(__m512i lanes) {
    const __m256i both = half<0>(lanes) | half<1>(lanes);
    const __m128i part = _mm256_castsi256_si128(both) | _mm256_extracti128_si256(both, 1);
    return _mm_cvtsi128_si64(part | _mm_unpackhi_epi64(part, part));
  }
};

}  // namespace dovetile
#endif
