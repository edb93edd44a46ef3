// Counts of any size. Addition is all that counting needs.
#pragma once

#include <cstddef>
#include <vector>

#include "bits.hpp"

namespace dovetile {

using Natural = std::vector<Word>;  // the least significant word first; empty for zero

inline void add(Natural& sum, const Word* words, std::size_t size) {
  if (sum.size() < size) sum.resize(size);
  Word carry = 0;
  for (std::size_t i = 0; i < size || carry; ++i) {
    if (i == sum.size()) sum.push_back(0);
    const Word addend = (i < size ? words[i] : 0) + carry;
    carry = addend < carry;
    sum[i] += addend;
    carry += sum[i] < addend;
  }
}

inline void add(Natural& sum, Word word) { add(sum, &word, word != 0); }
inline void add(Natural& sum, const Natural& other) { add(sum, other.data(), other.size()); }

}  // namespace dovetile
