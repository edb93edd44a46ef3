// Mixing a finished floor, and measuring how much is left of what it was.
#include <cstdlib>

#include "floor.hpp"

namespace dovetile {
namespace {

constexpr int kVerdict = 6;           // windows that must agree before their size changes
constexpr int kSpareNodes = 200'000;  // in a pass, beyond a few for each cell
constexpr Word kMostCells = 400;      // in a window, past which it grows no more

}  // namespace

// Windows grow while they come out as they were, and shrink when they change much or cannot be solved.
void Floor::shuffle(Word work) {
  const Site& site = *site_;
  if (joints_.empty())
    for (int cell = 0; cell < site.cells(); ++cell) joints_.push_back(joints(cell));
  seen_.resize(site.cells());
  dive_.snug = 0;
  for (const Word last = dive_.work + work; dive_.work < last;) {
    while (cursor_ < site.cells() && seen_[cursor_]) ++cursor_;
    if (cursor_ == site.cells()) {
      seen_.clear(), cursor_ = 0, ++passes;
      return;
    }
    Position corner = site.position(cursor_), size;
    for (int axis = 0; axis < 3; ++axis) {
      size[axis] = shuffle_side_ + static_cast<Code>(dive_.random.below(3));
      corner[axis] -= static_cast<Code>(dive_.random.below(size[axis] / 2 + 1));
    }
    open(corner, size, true, 0);
    for (int item = 0; item < needed_; ++item)  // ties broken in reading order would give the floor a grain
      std::swap(cells_[item], cells_[dive_.random.below(item + 1)]);
    for (int item = 0; item < needed_; ++item) seen_[cells_[item]] = true, item_[cells_[item]] = item;
    state(0, 0, 1);
    const Word before = changed_, area = needed_;
    if (!solve(area * std::min<Word>(area / 4, 3 + kSpareNodes / site.cells())) ||
        4 * (changed_ - before) > 3 * area)
      --verdict_;
    else if (2 * (changed_ - before) < area && area < kMostCells)
      ++verdict_;
    if (std::abs(verdict_) == kVerdict)
      shuffle_side_ = std::clamp(shuffle_side_ + std::exchange(verdict_, 0) / kVerdict, side_, most_side_);
  }
}

// A bit for each neighbour that lies in another piece.
unsigned char Floor::joints(int cell) const {
  int bits = 0, bit = 1;
  for (Code step : site_->steps[site_->kind(cell)]) {
    if (const int other = site_->cell_of(cell, step); other >= 0 && owner_[other] != owner_[cell])
      bits |= bit;
    bit *= 2;
  }
  return static_cast<unsigned char>(bits);
}

std::array<Word, 4> Floor::likeness() const {
  std::array<Word, 4> sides{};
  for (int cell = 0; cell < static_cast<int>(joints_.size()); ++cell) {
    const int now = joints(cell);
    int bit = 0;
    for (Code step : site_->steps[site_->kind(cell)]) {
      if (site_->cell_of(cell, step) > cell) ++sides[2 * (joints_[cell] >> bit & 1) + (now >> bit & 1)];
      ++bit;
    }
  }
  return sides;
}

}  // namespace dovetile
