#include "fewest.hpp"

#include <algorithm>
#include <climits>

namespace dovetile {

namespace {

constexpr int kMostListed = 64;  // options of a shared item at one node

}  // namespace

Fewest::Fewest(std::shared_ptr<const Matrix> shared, int handover)
    : matrix_(std::move(shared)), ranges_(matrix_->items), sets_(ranges_.size()) {
  const Matrix& matrix = *matrix_;
  for (const Entry& entry : matrix.entries) ++sets_[entry.item].size;
  int start = 0;
  for (Set& set : sets_) set.start = start, start += std::exchange(set.size, 0);
  members_.resize(start), places_.resize(start), owners_.resize(start);
  for (int option = 0; option < matrix.options(); ++option) {
    for (int e = matrix.starts[option]; e < matrix.starts[option + 1]; ++e) {
      Set& set = sets_[matrix.entries[e].item];
      members_[places_[e] = set.start + set.size++] = e;
      owners_[e] = option;
    }
  }
  if (std::any_of(ranges_.begin(), ranges_.end(), [](const Item& item) { return !item.single; }))
    sorted_ = members_;
  passed_.resize(sets_.size());
  const bool suits_bitsets = matrix.anchored && !matrix.weighted && !matrix.coloured;
  handover_ = suits_bitsets ? std::min(handover, Bitsets::kMostItems) : 0;
}

// How many branches the item would have; at most 0 where it can no longer be used enough.
int Fewest::ways(int item) const {
  const int size = sets_[item].size, least = ranges_[item].least;
  return matrix_->weighted && least ? size : size + 1 - least;
}

void Fewest::open() {
  if (bitsets_at_root_) return bitsets_.reopen();
  undo(0);
  while (!levels_.empty()) leave();
  bitsets_.close();
  live_ = needed_ = 0;
  bool possible = !matrix_->contradictory;
  for (std::size_t item = 0; item < sets_.size(); ++item) {
    live_ += sets_[item].size > 0;
    needed_ += ranges_[item].least > 0;
    possible &= ways(static_cast<int>(item)) > 0;
  }
  stats.work += sets_.size();
  if (possible) enter();
}

// Starts on a node in which every needed item still has a way.
void Fewest::enter() {
  if (!live_) {
    ++stats.found;
    if (stats.listing) stats.keep(path());
    return;
  }
  int lowest = levels_.empty() ? 0 : levels_.back().lowest;
  while (!sets_[lowest].size) ++lowest;
  if (live_ <= handover_) return hand_over(lowest);
  const int item = choose(lowest);
  const int passed = passed_[item];
  const std::size_t first = branches_.size(), options = list_branches(item);
  const std::size_t degree = std::min<std::size_t>(ways(item), options + 1);
  Level level{trail_.size(), first, options, 0, degree, degree, 0, live_, needed_, item, lowest, passed};
  if (stats.diving()) level.next = stats.pick(degree), level.end = level.next + 1, level.degree = 1;
  levels_.push_back(level);
  stats.work += 20 + 10 * options;
}

// Pushes the item's options in rising order, and returns how many: all, or the first few of a shared item.
std::size_t Fewest::list_branches(int item) {
  const Set& set = sets_[item];
  const std::size_t first = branches_.size();
  if (!shares(item) || set.size <= kMostListed) {
    for (int k = 0; k < set.size; ++k) branches_.push_back(owners_[members_[set.start + k]]);
    std::sort(branches_.begin() + first, branches_.end());
    return set.size;
  }
  const auto live = [&](int k) { return places_[sorted_[set.start + k]] < set.start + set.size; };
  int k = passed_[item];
  const int from = k;
  while (!live(k)) ++k;
  for (passed_[item] = k; branches_.size() < first + kMostListed; ++k)
    if (live(k)) branches_.push_back(owners_[sorted_[set.start + k]]);
  stats.work += k - from;
  return kMostListed;
}

void Fewest::leave() {
  branches_.resize(levels_.back().first);
  passed_[levels_.back().item] = levels_.back().passed;
  levels_.pop_back();
}

// The lowest needed item with the fewest ways; where none is needed, the lowest live one.
int Fewest::choose(int lowest) {
  int item = lowest, best = lowest, fewest = INT_MAX;
  for (int unseen = needed_; unseen && fewest > 1; ++item) {
    if (!ranges_[item].least) continue;
    --unseen;
    if (ways(item) < fewest) fewest = ways(best = item);
  }
  stats.work += item - lowest;
  return best;
}

void Fewest::hand_over(int lowest) {
  Ids items, options;
  for (int item = lowest; items.size() < static_cast<std::size_t>(live_); ++item) {
    if (!sets_[item].size) continue;
    items.push_back(item);
    for (int k = 0; k < sets_[item].size; ++k) {
      const int e = members_[sets_[item].start + k];
      if (e == matrix_->starts[owners_[e]]) options.push_back(owners_[e]);
    }
  }
  std::sort(options.begin(), options.end());
  stats.work += 30 * options.size() + levels_.size();
  bitsets_at_root_ = levels_.empty();
  bitsets_.open(*matrix_, options, items, ranges_, path());
}

bool Fewest::resume() {
  while (stats.work < stats.stop_at) {
    if (bitsets_.active() && !bitsets_.resume()) break;
    if (levels_.empty()) return true;
    Level& level = levels_.back();
    if (level.next == level.end) {
      leave();
    } else if (move(level, level.next++)) {
      enter();
    }
  }
  return levels_.empty() && !bitsets_.active();
}

// Goes from a level to one of its branches. False if some needed item is left with no way.
bool Fewest::move(Level& level, std::size_t branch) {
  undo(level.trail);
  live_ = level.live, needed_ = level.needed;
  ++stats.nodes;
  if (shares(level.item) && level.forbidden < branch) {  // forbidding lasts for all later branches
    ++moves_;
    while (level.forbidden < branch) hide(branches_[level.first + level.forbidden++]);
    const bool possible = recount(level.trail);
    level.trail = trail_.size(), level.live = live_, level.needed = needed_;
    if (!possible) return level.end = level.next, false;
  }
  if (branch == level.options) return true;
  ++moves_;
  take(branches_[level.first + branch]);
  return recount(level.trail);
}

// Brings the totals up to date with the trail from this place on. False if some item is left with no way.
bool Fewest::recount(std::size_t trail) {
  bool possible = true;
  for (std::size_t k = trail; k < trail_.size(); ++k) {
    const Saved& saved = trail_[k];
    live_ -= !sets_[saved.item].size;
    needed_ -= saved.range.least && !ranges_[saved.item].least;
    possible &= ways(saved.item) > 0;
  }
  stats.work += 20 + 12 * (trail_.size() - trail);
  return possible;
}

void Fewest::take(int option) {
  hide(option);
  for (const Entry& entry : matrix_->option(option)) {
    Item& range = ranges_[entry.item];
    const Set& set = sets_[entry.item];
    if (entry.use > 0) range.least = std::max(0, range.least - entry.use), range.most -= entry.use;
    if (entry.use > 0 && range.most && !matrix_->weighted) continue;
    for (int k = set.size - 1; k >= 0; --k) {  // backwards, since hiding swaps with the last
      const int e = members_[set.start + k], use = matrix_->entries[e].use;
      if (entry.use < 0 ? use != entry.use : std::max(use, 1) > range.most) hide(owners_[e]);
    }
  }
}

void Fewest::hide(int option) {
  const int first = matrix_->starts[option], last = matrix_->starts[option + 1];
  for (int e = first; e < last; ++e) {
    const int item = matrix_->entries[e].item;
    Set& set = sets_[item];
    if (set.saved_in != moves_) {
      set.saved_in = moves_;
      trail_.push_back({item, set.size, ranges_[item]});
    }
    const int end = set.start + --set.size, other = members_[end], place = places_[e];
    members_[place] = other, places_[other] = place;
    members_[end] = e, places_[e] = end;
  }
  stats.work += 7 * (last - first);
}

void Fewest::undo(std::size_t trail) {
  for (; trail_.size() > trail; trail_.pop_back()) {
    sets_[trail_.back().item].size = trail_.back().size;
    ranges_[trail_.back().item] = trail_.back().range;
  }
}

// Adds the choices that make a branch of a level.
void Fewest::extend(Branch& choices, const Level& level, std::size_t branch) const {
  const auto id = [&](std::size_t k) { return matrix_->ids[branches_[level.first + k]]; };
  if (branch < level.options) choices.first.push_back(id(branch));
  if (shares(level.item))
    for (std::size_t k = 0; k < branch; ++k) choices.second.push_back(id(k));
}

Ids Fewest::path() const {
  Ids ids;
  for (const Level& level : levels_)
    if (level.next <= level.options) ids.push_back(matrix_->ids[branches_[level.first + level.next - 1]]);
  return ids;
}

std::vector<Branch> Fewest::give_away() {
  std::vector<Branch> given;
  Branch above;
  for (Level& level : levels_) {
    for (std::size_t branch = level.next; branch < level.end; ++branch)
      extend(given.emplace_back(above), level, branch);
    level.end = level.next;
    if (!given.empty()) return given;
    if (level.next) extend(above, level, level.next - 1);
  }
  given = bitsets_.give_away();
  for (Branch& branch : given) branch.second = above.second;
  return given;
}

double Fewest::left() const {
  Share share;
  for (const Level& level : levels_) {
    if (share.branch < 1e-12) break;
    share.descend(level.degree, level.end - level.next);
  }
  bitsets_.share(share);
  return share.left;
}

}  // namespace dovetile
