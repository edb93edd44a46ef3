// The free shapes of one size, one at a time and without storing any (Redelmeier's method).
//
// The fixed shapes are the leaves of a tree. Each level adds one of the untried cells, and its later branches
// go without that cell. A *path* of branch numbers names a subtree. Stored work holds paths, so neither the
// tree nor the choice of the leaf that stands for a free shape may change.
#pragma once

#include "plane/grid.hpp"

namespace dovetile::plane {

class Growth {
 public:
  struct Level {
    int first, next, stop, end;  // its branches add the untried cells first to end; next to stop are to come
  };

  // Throws std::invalid_argument unless the path names a subtree.
  Growth(const Grid& grid, int size, const std::vector<int>& path);

  // Takes one branch. True if `shape` is now the fixed shape that stands for a free one.
  bool step(Work& work);
  bool finished() const { return levels.empty(); }

  Cells shape;
  std::vector<Level> levels;

 private:
  char& listed(const Cell& cell);
  void take_branch();
  bool stands_for_all() const;

  const Grid& grid_;
  int size_;
  Cells untried_;
  std::vector<char> listed_;  // whether each cell is among the untried
};

}  // namespace dovetile::plane
