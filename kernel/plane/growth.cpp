#include "plane/growth.hpp"

#include <stdexcept>

#include "bits.hpp"

namespace dovetile::plane {

namespace {

void move_to_origin(Cells& cells) {
  const Box box(cells);
  for (Cell& cell : cells) cell.x -= box.left, cell.y -= box.top;
}

Word fingerprint(const Cells& cells) {
  Word sum = 0;
  for (const Cell& cell : cells)
    sum += Random(Word(cell.x) << 40 | Word(cell.y) << 16 | Word(cell.kind)).next();
  return sum;
}

}  // namespace

Growth::Growth(const Grid& grid, int size, const std::vector<int>& path) : grid_(grid), size_(size) {
  if (count(path) >= size) throw std::invalid_argument("the path is too long");
  listed_.resize((2 * std::size_t(size) + 1) * (size + 1) * grid.kinds());
  for (int kind = 0; kind < grid.kinds(); ++kind) untried_.push_back({0, 0, kind});
  levels.push_back({0, 0, grid.kinds(), grid.kinds()});
  for (int branch : path) {
    Level& level = levels.back();
    if (branch < 0 || branch >= level.end - level.first) throw std::invalid_argument("no such branch");
    level.next += branch, level.stop = level.next + 1;
    take_branch();
  }
}

char& Growth::listed(const Cell& cell) {
  return listed_[(cell.y * (2 * std::size_t(size_) + 1) + (cell.x + size_)) * grid_.kinds() + cell.kind];
}

void Growth::take_branch() {
  Level& level = levels.back();
  for (; count(untried_) > level.end; untried_.pop_back()) listed(untried_.back()) = false;
  shape.resize(levels.size() - 1);
  shape.push_back(untried_[level.next++]);
  if (count(shape) == size_) return;
  for (const Side& side : grid_.sides[shape.back().kind]) {
    const Cell cell = shape.back() + side.across;
    if (shape[0] < cell && !listed(cell)) listed(cell) = true, untried_.push_back(cell);
  }
  const int first = count(shape) == 1 ? level.end : level.next;  // the other first cells are not to be added
  levels.push_back({first, first, count(untried_), count(untried_)});
}

bool Growth::step(Work& work) {
  work += 10;
  if (levels.back().next == levels.back().stop) return levels.pop_back(), false;
  take_branch();
  if (count(shape) < size_) return false;
  work += 8 * size_;
  return stands_for_all();
}

// The orientation with the least fingerprint stands for all, which spreads free shapes evenly over the tree.
bool Growth::stands_for_all() const {
  Cells own = shape, image = shape;
  move_to_origin(own);
  const Word least = fingerprint(own);
  for (int motion = 1; motion < count(grid_.motions); ++motion) {
    for (int i = 0; i < size_; ++i) image[i] = grid_.apply({motion, 0, 0}, shape[i]);
    move_to_origin(image);
    const Word theirs = fingerprint(image);
    if (theirs < least) return false;
    if (theirs > least) continue;
    std::sort(own.begin(), own.end());
    std::sort(image.begin(), image.end());
    if (image < own) return false;
  }
  return true;
}

}  // namespace dovetile::plane
