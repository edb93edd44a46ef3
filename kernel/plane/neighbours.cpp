#include "plane/neighbours.hpp"

namespace dovetile::plane {

namespace {

constexpr std::size_t kMostEntries = std::size_t{1} << 27;  // 512 MB
constexpr std::size_t kMostWords = std::size_t{1} << 25;    // 256 MB
constexpr std::size_t kEntriesAtOnce = std::size_t{1} << 20;

}  // namespace

Pose middle(const Cells& shape) {
  const Box box(shape);
  return {0, (box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

Neighbours::Neighbours(const Grid& grid, const Cells& cells)
    : grid(grid), shape(grid.apply(grid.invert(middle(cells)), cells)) {
  for (const Cell& cell : shape)
    for (const Cell& step : grid.touching[cell.kind])
      if (!holds(shape, cell + step)) halo_.push_back(cell + step);
  std::sort(halo_.begin(), halo_.end());
  halo_.erase(std::unique(halo_.begin(), halo_.end()), halo_.end());

  const Box around(halo_);
  for (int motion = 0; motion < count(grid.motions); ++motion) {
    Cells image = grid.apply({motion, 0, 0}, shape);
    std::sort(image.begin(), image.end());
    const Box box(image);
    Table table{entry_count_, around.left - box.right, around.top - box.bottom, 0, 0};
    table.width = around.right - box.left - table.left + 1;
    table.height = around.bottom - box.top - table.top + 1;
    const auto twin = std::find_if(orientations_.begin(), orientations_.end(), [&](const auto& known) {
      const Pose slide{0, image[0].x - known.second[0].x, image[0].y - known.second[0].y};
      return std::equal(
          image.begin(), image.end(), known.second.begin(),
          [&](const Cell& ours, const Cell& theirs) { return ours == grid.apply(slide, theirs); });
    });
    if (twin == orientations_.end()) {
      entry_count_ += std::min<std::uint64_t>(std::uint64_t{table.width} * table.height, kMostEntries + 1);
      orientations_.emplace_back(motion, std::move(image));
    } else {
      table.first = tables_[twin->first].first;
    }
    tables_.push_back(table);
    reach_ = std::max({reach_, -table.left, -table.top, around.right - box.left, around.bottom - box.top});
  }
  too_large_ = entry_count_ > kMostEntries;
  if (!too_large_) entries_.reserve(entry_count_);
}

// Calls `visit` with the pose and the entry of every copy that covers the cell.
template <typename Visit>
void Neighbours::each_copy_on(const Cell& cell, Work& work, Visit visit) {
  for (const auto& [motion, image] : orientations_) {
    const Table table = tables_[motion];
    for (const Cell& own : image) {
      if (own.kind != cell.kind) continue;
      const Pose pose{motion, cell.x - own.x, cell.y - own.y};
      visit(pose, entries_[table.first + (pose.y - table.top) * table.width + (pose.x - table.left)]);
    }
    work += count(image);
  }
}

void Neighbours::step(Work& work) {
  if (pass_ == kClear) {
    const std::size_t more = std::min(kEntriesAtOnce, entry_count_ - entries_.size());
    entries_.resize(entries_.size() + more, kApart);
    work += more;
    if (entries_.size() == entry_count_) ++pass_;
    return;
  }
  const int i = next_++;
  if (pass_ == kOverlaps) {
    each_copy_on(shape[i], work, [](const Pose&, int& entry) { entry = kOverlap; });
  } else if (pass_ == kFind) {
    each_copy_on(halo_[i], work, [&](const Pose& pose, int& entry) {
      if (entry == kApart) entry = count(list), list.push_back({pose, 0, kForever, 0});
      if (entry >= 0) ++list[entry].snugness;
    });
    too_large_ = halo_.size() * words() > kMostWords;
  } else {
    covering_.resize(covering_.size() + words());
    each_copy_on(halo_[i], work, [&](const Pose&, int entry) {
      if (entry >= 0) set_bit(&covering_[covering_.size() - words()], entry);
    });
  }
  if (next_ < count(pass_ == kOverlaps ? shape : halo_)) return;
  if (pass_ == kFind && !too_large_) number();
  ++pass_, next_ = 0;
}

void Neighbours::number() {
  std::stable_sort(list.begin(), list.end(),
                   [](const Neighbour& a, const Neighbour& b) { return a.snugness > b.snugness; });
  for (int i = 0; i < count(list); ++i) {
    const auto [motion, x, y] = list[i].pose;
    const Table& table = tables_[motion];
    entries_[table.first + (y - table.top) * table.width + (x - table.left)] = i;
  }
  entries_[-tables_[0].top * tables_[0].width - tables_[0].left] = kSame;
  for (Neighbour& neighbour : list) neighbour.reverse = relation(grid.invert(neighbour.pose));
  covering_.reserve(halo_.size() * words());
}

}  // namespace dovetile::plane
