#include "memo.hpp"

#include <algorithm>
#include <cstring>
#include <thread>

namespace dovetile {
namespace {

constexpr std::size_t kTries = 4;  // a state lies in one of this many slots in a row
constexpr Word kLarge = Word{1} << 63;

Word head_of(int position, float work) {
  std::uint32_t bits;
  std::memcpy(&bits, &work, sizeof bits);
  return Word{bits} << 32 | static_cast<Word>(position + 1);  // work on top: the cheaper entry is less
}

int position_in(Word head) { return static_cast<int>(head & 0xffffffff) - 1; }

float work_in(Word head) {
  const auto bits = static_cast<std::uint32_t>(head >> 32);
  float work;
  std::memcpy(&work, &bits, sizeof work);
  return work;
}

}  // namespace

bool Allowance::take(std::size_t bytes) {
  const auto wanted = static_cast<std::int64_t>(bytes);
  if (left.load(std::memory_order_relaxed) < wanted) return false;
  if (left.fetch_sub(wanted) >= wanted) return true;
  give_back(bytes);
  return false;
}

class Memo::Lock {
 public:
  explicit Lock(Shard& shard) : shard_(shard) {
    while (shard_.locked.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
  }
  ~Lock() { shard_.locked.store(false, std::memory_order_release); }

 private:
  Shard& shard_;
};

Memo::~Memo() {
  for (Shard& shard : shards_)
    allowance_->give_back((shard.table.size() + shard.large.capacity()) * sizeof(Word));
}

Word Memo::hash(int position, const Word* state) const {
  Word mixed = static_cast<Word>(position) * 0x9e3779b97f4a7c15;
  for (std::size_t w = 2; w < slot_words_; ++w) {
    mixed = (mixed ^ *state++) * 0xbf58476d1ce4e5b9;
    mixed ^= mixed >> 32;
  }
  return mixed * 0x94d049bb133111eb;
}

bool Memo::holds(const Word* slot, int position, const Word* state) const {
  Word differs = static_cast<Word>(position_in(slot[0]) ^ position);
  for (std::size_t w = 2; w < slot_words_; ++w) differs |= slot[w] ^ *state++;
  return !differs;
}

// The slot that holds the state, or else the one to put it in.
Word* Memo::place_for(Shard& shard, Word hash, int position, const Word* state) const {
  const auto first = static_cast<std::size_t>((hash >> 26 & 0xffffffff) * (shard.slots - kTries + 1) >> 32);
  Word* slot = &shard.table[first * slot_words_];
  Word* cheapest = slot;
  for (std::size_t k = 0; k < kTries; ++k, slot += slot_words_) {
    if (!slot[0] || holds(slot, position, state)) return slot;
    if (slot[0] < cheapest[0]) cheapest = slot;
  }
  return cheapest;
}

bool Memo::find(int position, const Word* state, Value& value) {
  const Word mixed = hash(position, state);
  Shard& shard = shards_[mixed >> 58];
  const Lock lock(shard);
  if (!shard.slots) return false;
  const Word* slot = place_for(shard, mixed, position, state);
  if (!holds(slot, position, state)) return false;
  value.work = work_in(slot[0]);
  value.small = slot[1] & kLarge ? 0 : slot[1];
  value.large.clear();
  if (slot[1] & kLarge) {
    const Word* length = &shard.large[slot[1] - kLarge];
    value.large.assign(length + 1, length + 1 + *length);
  }
  return true;
}

void Memo::store(int position, const Word* state, const Value& value) {
  const Word mixed = hash(position, state);
  Shard& shard = shards_[mixed >> 58];
  const Lock lock(shard);
  if (2 * shard.used >= shard.slots) grow(shard);
  if (!shard.slots) return;
  Word count = value.small;
  if (!value.large.empty()) {
    if (!make_room(shard, value.large.size() + 1)) return;
    count = kLarge | shard.large.size();
    shard.large.push_back(value.large.size());
    shard.large.insert(shard.large.end(), value.large.begin(), value.large.end());
  }
  Word* slot = place_for(shard, mixed, position, state);
  shard.used += !slot[0];
  slot[0] = head_of(position, value.work);
  slot[1] = count;
  std::copy_n(state, slot_words_ - 2, slot + 2);
}

void Memo::grow(Shard& shard) {
  const std::size_t slots = std::max<std::size_t>(16, 2 * shard.slots);
  if (slots >> 32 || !allowance_->take(slots * slot_words_ * sizeof(Word))) return;
  std::vector<Word> old(slots * slot_words_);
  old.swap(shard.table);
  shard.slots = slots;
  shard.used = 0;
  for (std::size_t at = 0; at < old.size(); at += slot_words_) {
    if (!old[at]) continue;
    const int position = position_in(old[at]);
    Word* slot = place_for(shard, hash(position, &old[at + 2]), position, &old[at + 2]);
    shard.used += !slot[0];
    std::copy_n(&old[at], slot_words_, slot);
  }
  allowance_->give_back(old.size() * sizeof(Word));
}

// Makes room for a large count. Where memory is short, the shard forgets what it holds.
bool Memo::make_room(Shard& shard, std::size_t words) {
  const std::size_t room = shard.large.capacity();
  if (shard.large.size() + words <= room) return true;
  if (const std::size_t more = std::max(room, words); allowance_->take(more * sizeof(Word))) {
    shard.large.reserve(room + more);
    return true;
  }
  std::fill(shard.table.begin(), shard.table.end(), 0);
  shard.used = 0;
  shard.large.clear();
  if (words > room && shard.slots > 16) {  // the slots hold all the memory, so shrink them
    allowance_->give_back((shard.slots - 16) * slot_words_ * sizeof(Word));
    std::vector<Word>((shard.slots = 16) * slot_words_).swap(shard.table);
  }
  return words <= room;
}

}  // namespace dovetile
