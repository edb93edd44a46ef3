#include "clash_node.hpp"

#include <algorithm>

namespace dovetile {
namespace {

constexpr std::size_t kMostRenumbered = 64;   // words; so the frames of one search take under 3 MB
constexpr std::size_t kLeastRenumbered = 3;   // words; shorter sets have too little to gain
constexpr int kMostSupports = 4;              // striking treats an item that needs more uses as needing these
constexpr Word kLongestStrike = 100'000'000;  // work; it then stops, so that a time-out can be heard

}  // namespace

ClashNode Frames::root(std::vector<Word> live) const {
  ClashNode node{0, std::move(live), std::vector<Word>(table_->real_columns), table_->counters,
                 table_->most_holes};
  node.closed.resize(table_->all.columns, ~Word{0});
  return node;
}

int Frames::find(const ClashNode& node, int id) const {
  const Ids& options = of(node).options;
  const int option = table_->matrix->number_of(id);
  const auto found = std::lower_bound(options.begin(), options.end(), option);
  const int number = static_cast<int>(found - options.begin());
  return found != options.end() && *found == option && has_bit(node.live.data(), number) ? number : -1;
}

const Word* Frames::row(std::size_t frame, int option) {
  if (!frame) return &table_->all.rows[option * table_->all.words];
  Frame& own = *frames_[frame - 1];
  Word* bits = &own.rows[option * (own.words + 1)];  // with a word to spare, for `squeeze`
  if (!own.known[option]) {
    own.known[option] = true;
    loops_.squeeze(row(frame - 1, own.above[option]), 1, own.kept.data(), own.kept.size(), bits);
    work_ += 10 + 2 * own.kept.size();
  }
  return bits;
}

void Frames::take(const ClashNode& node, int option, ClashNode& child) {
  const Numbering& sets = of(node);
  child.frame = node.frame;
  child.counters = node.counters;
  child.holes = node.holes;
  child.live.resize(sets.words);
  Word* live = child.live.data();
  const Word* compatible = option < 0 ? node.live.data() : row(node.frame, option);
  for (std::size_t w = 0; w < sets.words; ++w) live[w] = node.live[w] & compatible[w];
  if (option >= 0) {
    clear_bit(live, option);
    if (table_->most_holes) child.holes -= table_->plugs[sets.options[option]];
    for (std::size_t k = 0; k < child.counters.size(); ++k) {
      if (!has_bit(sets.counter(k), option)) continue;
      Item& range = child.counters[k];
      range.least -= range.least > 0;
      if (!--range.most) loops_.subtract(live, sets.counter(k), sets.words);
    }
  }
}

bool Frames::move(const ClashNode& node, int option, Span<int> forbidden, ClashNode& child) {
  take(node, option, child);
  for (int other : forbidden) clear_bit(child.live.data(), other);
  child.closed.resize(node.closed.size());
  return survey(child, option, node);
}

bool Frames::survey(ClashNode& node, int taken, const ClashNode& parent) {
  const Numbering& sets = of(node);
  node.rarest = loops_.rarest(sets.users.data(), sets.columns, node.live.data(), sets.words, taken,
                              parent.closed.data(), node.closed.data());
  const bool stuck = !(node.rarest >> 16);
  const std::size_t scanned = stuck ? node.rarest + 1 : sets.columns;
  work_ +=
      35 + (scanned + 4) * (sets.words + 1) / 4 + node.counters.size() * (stuck ? 1 : 3 + sets.words / 3);
  if (stuck || node.holes < table_->holes.least) return false;
  for (std::size_t k = 0; k < node.counters.size(); ++k)
    if (node.counters[k].least && supply(node, k) < node.counters[k].least) return false;
  return true;
}

// Strikes out the options that are compatible with fewer than `needed` live users of an item. True if any go.
bool Frames::strike_for(ClashNode& node, const Word* users, std::size_t stride, int needed) {
  const std::size_t words = node.live.size();
  waiting_.resize(words);
  lacking_.resize(needed * words);  // set k has the options that have met at most k compatible users
  for (std::size_t w = 0; w < words; ++w) waiting_[w] = users[w * stride] & node.live[w];
  for (int k = 0; k < needed; ++k) std::copy_n(node.live.data(), words, &lacking_[k * words]);
  Word* doomed = &lacking_[(needed - 1) * words];
  // One user from each word in turn, since unlike users acquit all the options soonest.
  for (bool more = true; std::exchange(more, false);) {
    work_ += 10 + words;
    for (std::size_t at = 0; at < words; ++at) {
      if (!waiting_[at]) continue;
      const Word* compatible = row(node.frame, static_cast<int>(64 * at) + lowest_bit(waiting_[at]));
      more |= (waiting_[at] &= waiting_[at] - 1) != 0;
      work_ += needed * (6 + words / 4);
      Word left = 0;
      for (Word* set = doomed; set != lacking_.data(); set -= words) {
        const Word* fewer = set - words;
        for (std::size_t w = 0; w < words; ++w) left |= set[w] &= fewer[w] | ~compatible[w];
      }
      if (!loops_.subtract(lacking_.data(), compatible, words) && !left) return false;
    }
  }
  const int before = size(node);
  loops_.subtract(node.live.data(), doomed, words);
  return size(node) < before;
}

bool Frames::strike(ClashNode& node) {
  const Numbering& sets = of(node);
  const std::size_t items = sets.columns + node.counters.size();
  Word allowed = kLongestStrike;  // spent by the size of each pass, which no cached row can change
  for (std::size_t item = 0, quiet = 0; quiet < items; item = (item + 1) % items) {
    bool struck = false;
    if (item >= sets.columns) {
      const std::size_t k = item - sets.columns;
      const int needed = std::min(node.counters[k].least, kMostSupports);
      struck = needed && strike_for(node, sets.counter(k), 1, needed);
    } else if (!node.closed[item]) {
      struck = strike_for(node, sets.column(item), kLanes, 1);
    }
    quiet = struck ? 0 : quiet + 1;
    if (const Word cost = 100 + sets.words * sets.words / 2; (allowed -= std::min(allowed, cost)) == 0) break;
  }
  return survey(node);
}

void Frames::renumber(ClashNode& node) {
  const Numbering& old = of(node);
  if (old.words < kLeastRenumbered) return;
  const std::size_t options = size(node), words = words_for(options);
  if (!options || 2 * words > old.words || words > kMostRenumbered) return;
  if (frames_.size() == node.frame) frames_.push_back(std::make_unique<Frame>());
  Frame& frame = *frames_[node.frame++];
  frame.words = words;
  frame.kept = node.live;
  frame.above.resize(options), frame.options.resize(options);
  for (std::size_t w = 0, number = 0; w < old.words; ++w)
    for (Word bits = node.live[w]; bits; bits &= bits - 1, ++number)
      frame.options[number] = old.options[frame.above[number] = static_cast<int>(64 * w) + lowest_bit(bits)];
  frame.known.assign(options, false);
  if (frame.rows.size() < options * (words + 1)) frame.rows.resize(options * (words + 1));
  frame.counted.resize(node.counters.size() * words + 1);
  for (std::size_t k = 0; k < node.counters.size(); ++k)
    loops_.squeeze(old.counter(k), 1, node.live.data(), old.words, &frame.counted[k * words]);

  // The open columns are kept, less those that have come to equal an earlier one and are found in `seen_`.
  frame.users.resize(old.columns * words);
  packed_.resize(words + 1);
  seen_.assign(256, -1);
  std::size_t columns = 0, open = 0;
  int rarest = 0;
  for (std::size_t c = 0; c < old.columns; ++c) {
    if (node.closed[c]) continue;
    ++open;
    loops_.squeeze(old.column(c), kLanes, node.live.data(), old.words, packed_.data());
    Word *column = &frame.users[column_start(columns, words)], hash = 0, differs = 0;
    for (std::size_t w = 0; w < words; ++w) {
      hash = (hash ^ hash >> 29 ^ packed_[w]) * 0x9e3779b97f4a7c15;
      column[w * kLanes] = packed_[w];
    }
    int& twin = seen_[hash >> 56];
    if (twin >= 0)
      for (std::size_t w = 0; w < words; ++w) differs |= frame.column(twin)[w * kLanes] ^ packed_[w];
    if (twin < 0 || differs) twin = static_cast<int>(columns++);
    if (c == (node.rarest & 0xffff)) rarest = twin;
  }
  if (open) node.rarest = (node.rarest & 0xffff0000) | static_cast<Rank>(rarest);
  frame.columns = whole_blocks(columns);
  node.closed.assign(columns, 0);
  node.closed.resize(frame.columns, ~Word{0});
  node.live.assign(words, ~Word{0});
  node.live.back() >>= 64 * words - options;
  work_ += 100 + 2 * options + (open + node.counters.size()) * (8 + 3 * old.words / 2);
}

}  // namespace dovetile
