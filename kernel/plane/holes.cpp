#include "plane/holes.hpp"

namespace dovetile::plane {

std::vector<Hole> holes_in(const Grid& grid, const Cells& shape, const std::vector<Pose>& tiles, Work& work) {
  constexpr int kEmpty = -1, kFlooded = -2;
  Cells cells;
  for (const Pose& tile : tiles)
    for (const Cell& cell : shape) cells.push_back(grid.apply(tile, cell));
  Box box(cells);
  --box.left, --box.top, ++box.right, ++box.bottom;
  const std::size_t width = box.right - box.left + 1, height = box.bottom - box.top + 1;
  std::vector<int> owners(width * height * grid.kinds(), kEmpty);
  const auto owner = [&](const Cell& cell) -> int& {
    return owners[((cell.y - box.top) * width + (cell.x - box.left)) * grid.kinds() + cell.kind];
  };
  for (int i = 0; i < count(cells); ++i) owner(cells[i]) = i / count(shape);
  work += 4 * static_cast<Work>(owners.size());

  Cells frontier;
  const auto flood = [&](const Cell& start) {
    Hole region;
    owner(start) = kFlooded;
    for (frontier = {start}; !frontier.empty(); ++region.size) {
      const Cell cell = frontier.back();
      frontier.pop_back();
      for (const Side& side : grid.sides[cell.kind]) {
        const Cell next = cell + side.across;
        if (next.x < box.left || next.x > box.right || next.y < box.top || next.y > box.bottom) continue;
        if (owner(next) >= 0) region.rim.push_back(owner(next));
        if (owner(next) == kEmpty) owner(next) = kFlooded, frontier.push_back(next);
      }
    }
    std::sort(region.rim.begin(), region.rim.end());
    region.rim.erase(std::unique(region.rim.begin(), region.rim.end()), region.rim.end());
    return region;
  };

  flood({box.left, box.top, 0});  // the outside
  std::vector<Hole> holes;
  for (const Cell& cell : cells)
    for (const Side& side : grid.sides[cell.kind])
      if (owner(cell + side.across) == kEmpty) holes.push_back(flood(cell + side.across));
  return holes;
}

}  // namespace dovetile::plane
