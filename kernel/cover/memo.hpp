// A bounded table from a sweep's state to the number of ways to finish from it. Threads may share one.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "bits.hpp"
#include "natural.hpp"

namespace dovetile {

// The bytes that the memos of one count may still take.
struct Allowance {
  explicit Allowance(std::int64_t bytes) : left(bytes) {}
  bool take(std::size_t bytes);
  void give_back(std::size_t bytes) { left += static_cast<std::int64_t>(bytes); }
  std::atomic<std::int64_t> left;
};

class Memo {
 public:
  struct Value {
    Word small = 0;  // the count is small + large
    Natural large;
    float work = 0;  // what it would cost to find without a memo
  };

  Memo(std::size_t state_words, std::shared_ptr<Allowance> allowance)
      : slot_words_(state_words + 2), allowance_(std::move(allowance)) {}
  ~Memo();

  bool find(int position, const Word* state, Value& value);
  // When the table is full, this replaces the cheapest of a few entries.
  void store(int position, const Word* state, const Value& value);

 private:
  // A slot is a head (position + 1, and the work), the count, and the state. A count with its top bit set is
  // a place in `large`, which holds a length and then that many words.
  struct alignas(64) Shard {
    std::atomic<bool> locked{false};
    std::size_t slots = 0, used = 0;
    std::vector<Word> table, large;
  };
  class Lock;

  Word hash(int position, const Word* state) const;
  bool holds(const Word* slot, int position, const Word* state) const;
  Word* place_for(Shard& shard, Word hash, int position, const Word* state) const;
  void grow(Shard& shard);
  bool make_room(Shard& shard, std::size_t words);

  std::size_t slot_words_;
  std::shared_ptr<Allowance> allowance_;
  std::array<Shard, 64> shards_;  // each grows alone, so no pause is long
};

}  // namespace dovetile
