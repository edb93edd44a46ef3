// Bit counting and seeded randomness, for any compiler and processor.
#pragma once

#include <cstdint>

#if defined(_MSC_VER)
#include <intrin.h>
#endif

namespace dovetile {

using Word = std::uint64_t;

// The position of the lowest set bit. The word must not be zero.
inline int lowest_bit(Word word) {
#if defined(__GNUC__)
  return __builtin_ctzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
  unsigned long position;
  _BitScanForward64(&position, word);
  return static_cast<int>(position);
#else
  int position = 0;
  for (; !(word & 1); word >>= 1) ++position;
  return position;
#endif
}

// The position of the highest set bit. The word must not be zero.
inline int highest_bit(Word word) {
#if defined(__GNUC__)
  return 63 - __builtin_clzll(word);
#else
  int position = 0;
  for (int half = 32; half; half /= 2)
    if (word >> half) word >>= half, position += half;
  return position;
#endif
}

// Compilers turn this into one instruction where the target has it, and never into a library call.
inline int count_bits(Word word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
  return static_cast<int>((word * 0x0101010101010101) >> 56);
}

// SplitMix64 (Steele, Lea and Flood). Unlike the standard distributions, it is the same everywhere.
class Random {
 public:
  explicit Random(Word seed) : state_(seed) {}

  Word next() {
    Word mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  // A number from 0 to bound - 1.
  Word below(Word bound) { return next() % bound; }

 private:
  Word state_;
};

}  // namespace dovetile
