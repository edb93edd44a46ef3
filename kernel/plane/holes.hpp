// The holes in a patch of tiles.
#pragma once

#include "plane/grid.hpp"

namespace dovetile::plane {

struct Hole {
  std::int64_t size = 0;
  std::vector<int> rim;  // the tiles that enclose it, in order
};

// The regions that the tiles cut off from the outside, if only at a corner. The tiles touch and do not
// overlap.
std::vector<Hole> holes_in(const Grid& grid, const Cells& shape, const std::vector<Pose>& tiles, Work& work);

}  // namespace dovetile::plane
