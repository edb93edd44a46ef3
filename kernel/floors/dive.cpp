#include "dive.hpp"

#include <algorithm>
#include <climits>

namespace dovetile {
namespace {

constexpr int kDoubt = 4;  // the blame that every item starts with, so that one dead end means little
constexpr int kMostBlame = 1 << 24;

}  // namespace

void Dive::clear() {
  items.clear(), entries_.clear(), hidden_.clear(), levels_.clear(), branches_.clear();
  starts_.resize(1);
}

void Dive::seal() {
  weighted_ = false;
  for (const Entry& entry : entries_) ++items[entry.item].size, weighted_ |= entry.use > 1;
  wanting_.clear(), unmet.clear();
  int start = 0;
  for (Item& item : items) {
    item.start = start, start += std::exchange(item.size, 0);
    item.place = static_cast<int>(wanting_.size());
    if (item.least > 0) wanting_.push_back(static_cast<int>(&item - items.data()));
  }
  members_.resize(entries_.size());
  for (std::size_t e = 0; e < entries_.size(); ++e) {
    Item& item = items[entries_[e].item];
    members_[entries_[e].place = item.start + item.size++] = static_cast<int>(e);
  }
  needed_ = static_cast<int>(wanting_.size());
  fresh_ = true;
  work += 200 + 8 * entries_.size();
}

void Dive::retreat(std::size_t depth) {
  for (; !levels_.empty() && (levels_.size() > depth || levels_.back().taken < 0); levels_.pop_back()) {
    take_back(levels_.back());
    branches_.resize(levels_.back().first);
  }
  unmet.clear();
  fresh_ = true;
}

Dive::Outcome Dive::run(Word last_node, Word last_work) {
  while (true) {
    if (fresh_) {
      if (!needed_) return Outcome::found;
      fresh_ = false;
      branch();
    }
    if (levels_.empty()) return Outcome::exhausted;
    if (nodes >= last_node || work >= last_work) return Outcome::paused;
    Level& level = levels_.back();
    take_back(level);
    if (level.next == branches_.size()) {
      branches_.resize(level.first);
      levels_.pop_back();
    } else {
      take(level.taken = branches_[level.next++].second);
      fresh_ = true;
    }
  }
}

std::vector<int> Dive::chosen() const {
  std::vector<int> options;
  for (const Level& level : levels_) options.push_back(level.taken);
  return options;
}

// Opens a level on the needed item with the fewest ways, unless this is a dead end.
void Dive::branch() {
  work += 20 + 2 * static_cast<Word>(needed_);
  int best = 0, fewest = INT_MAX;
  std::int64_t blame = 0;
  for (int k = 0; k < needed_; ++k) {
    Item& item = items[wanting_[k]];
    if (item.size < (weighted_ ? 1 : item.least)) {
      item.blame += item.blame < kMostBlame;
      return;
    }
    const std::int64_t lead =
        std::int64_t{fewest - 1} * (item.blame + kDoubt) - (item.size - 1) * (blame + kDoubt);
    if (lead > 0 || (!lead && wanting_[k] < best)) fewest = item.size, best = wanting_[k], blame = item.blame;
  }
  if (snug && (unmet.empty() || needed_ < static_cast<int>(unmet.size())))
    unmet.assign(wanting_.begin(), wanting_.begin() + needed_);
  const std::size_t first = branches_.size();
  for (int k = 0; k < fewest; ++k) {
    const int option = entries_[members_[items[best].start + k]].option;
    std::int64_t worth = static_cast<std::int64_t>((random.next() >> 32) * static_cast<Word>(noise) >> 32);
    for (int e = starts_[option]; e < starts_[option + 1]; ++e) {
      const Item& item = items[entries_[e].item];
      worth += item.weight;
      if (snug && item.least > 0) worth += std::int64_t{snug} * fewest / item.size;
    }
    branches_.emplace_back(static_cast<int>(std::clamp<std::int64_t>(-worth, INT_MIN, INT_MAX)), option);
  }
  std::sort(branches_.begin() + first, branches_.end());
  levels_.push_back({first, first, hidden_.size(), needed_, -1});
  work += 40 * static_cast<Word>(fewest);
}

void Dive::take(int option) {
  ++nodes;
  hide(option);
  for (int e = starts_[option]; e < starts_[option + 1]; ++e) {
    const int use = entries_[e].use;
    Item& item = items[entries_[e].item];
    if (use > 0) {
      if (item.least > 0 && item.least <= use) {
        items[wanting_[--needed_]].place = item.place;
        std::swap(wanting_[item.place], wanting_[needed_]);
        item.place = needed_;
      }
      item.least -= use, item.most -= use;
      if (item.most && !weighted_) continue;
    }
    for (int k = item.size - 1; k >= 0; --k) {  // backwards, since hiding swaps with the last
      const Entry& rival = entries_[members_[item.start + k]];
      if (use < 0 ? rival.use != use : std::max(rival.use, 1) > item.most) hide(rival.option);
    }
  }
}

void Dive::take_back(Level& level) {
  if (level.taken < 0) return;
  for (; hidden_.size() > level.hidden; hidden_.pop_back())
    for (int e = starts_[hidden_.back()]; e < starts_[hidden_.back() + 1]; ++e)
      ++items[entries_[e].item].size;
  for (int e = starts_[level.taken]; e < starts_[level.taken + 1]; ++e) {
    const int use = std::max(0, entries_[e].use);
    Item& item = items[entries_[e].item];
    item.least += use, item.most += use;
  }
  needed_ = level.needed, level.taken = -1;
}

void Dive::hide(int option) {
  hidden_.push_back(option);
  const int first = starts_[option], last = starts_[option + 1];
  for (int e = first; e < last; ++e) {
    Item& item = items[entries_[e].item];
    const int end = item.start + --item.size, other = members_[end], place = entries_[e].place;
    members_[place] = other, entries_[other].place = place;
    members_[end] = e, entries_[e].place = end;
  }
  work += 10 + 5 * static_cast<Word>(last - first);
}

}  // namespace dovetile
