#include "plane/surround.hpp"

#include "plane/holes.hpp"

namespace dovetile::plane {

void Surround::start(int depth, int coronas, Holes holes, int neighbour) {
  lattice_ = {}, outermost_ = depth - coronas, holes_ = holes;
  restart(depth);
  if (neighbour >= 0) choices_.push_back({0, {neighbour}, Blame(1)});
}

void Surround::start(const Lattice& lattice) {
  lattice_ = lattice, outermost_ = 0, holes_ = kAnywhere;
  restart(Neighbours::kForever);
}

void Surround::restart(int depth) {
  Work uncounted = 0;
  tiles_.clear();
  choices_.clear();
  nogoods_.clear();
  lay({0, 0, 0}, depth, -1, uncounted);
}

Surround::State Surround::step(Work& work) {
  work += 40 + 2 * count(tiles_);
  if (count(choices_) < count(tiles_)) return choose(work);
  Choice& choice = choices_.back();
  if (choice.ways.empty()) return jump_back() ? kSearching : kExhausted;
  const Tile& parent = tiles_[choice.parent];
  const Pose pose = neighbours_.grid.compose(parent.pose, neighbours_.list[choice.ways.back()].pose);
  choice.ways.pop_back();
  lay(pose, parent.depth - !on_torus(), choice.parent, work);
  return kSearching;
}

void Surround::lay(const Pose& pose, int depth, int parent, Work& work) {
  const int tile = count(tiles_);
  tiles_.push_back({pose, neighbours_.grid.invert(pose), depth, parent});
  if (count(rings_) == tile) rings_.emplace_back();
  Ring& ring = rings_[tile];
  ring.versions.assign(1, {tile, depth > 0 ? kUnknown : kClosed});
  if (const std::vector<int> guilty = nogoods_.lay(pose, work); !guilty.empty()) {
    Blame& blame = fail();
    for (int other : guilty) blame[other] = true;
    choices_.back().remembered = true;
    return;
  }
  if (depth > 0) {
    ring.bits.assign(stride(), 0);
    for (int i = 0; i < count(neighbours_.list); ++i)
      if (neighbours_.list[i].life >= depth) set_bit(ring.bits.data(), i);
    for (int i = 0; i < neighbours_.halo_size(); ++i) set_bit(&ring.bits[neighbours_.words()], i);
    work += count(neighbours_.list) / 2;
  }
  for (int other = 0; other < tile + on_torus(); ++other) {
    if (meet(tile, other, work) && (other == tile || meet(other, tile, work))) continue;
    Blame& blame = fail();
    blame[tile] = blame[other] = true;
    return;
  }
}

// Narrows a tile's ring by another tile, or on a torus by its repeats. False if they overlap.
bool Surround::meet(int tile, int other, Work& work) {
  if (rings_[tile].versions.back().cell == kClosed) return true;
  const Pose &own = tiles_[tile].pose, &inverse = tiles_[tile].inverse, &theirs = tiles_[other].pose;
  if (!on_torus()) return narrow(tile, other, neighbours_.grid.compose(inverse, theirs), work);

  const auto [width, shear, height] = lattice_;
  const int reach = neighbours_.reach() * 2;  // turning may lengthen a slide along slanted axes
  const auto first_from = [](Work from, Work step, Work least) {
    return static_cast<int>(least + ((from - least) % step + step) % step);
  };
  for (int y = first_from(theirs.y, height, own.y - reach); y <= own.y + reach; y += height) {
    const Work row_start = theirs.x + Work{(y - theirs.y) / height} * shear;
    work += 4;
    for (int x = first_from(row_start, width, own.x - reach); x <= own.x + reach; x += width, work += 2) {
      const Pose seen = neighbours_.grid.compose(inverse, {theirs.motion, x, y});
      if (neighbours_.relation(seen) == Neighbours::kApart) continue;
      if (tile == other && x == own.x && y == own.y) continue;
      if (!narrow(tile, other, seen, work)) return false;
    }
  }
  return true;
}

// `seen` is the other tile in this one's frame.
bool Surround::narrow(int tile, int other, const Pose& seen, Work& work) {
  const int relation = neighbours_.relation(seen);
  work += 4;
  if (relation == Neighbours::kOverlap) return false;
  if (relation == Neighbours::kSame) return !on_torus();
  if (std::max(std::abs(seen.x), std::abs(seen.y)) > 3 * neighbours_.reach()) return true;

  Ring& ring = rings_[tile];
  const int stride = this->stride(), words = neighbours_.words();
  ring.bits.resize(ring.bits.size() + stride);
  Word* bits = &ring.bits[ring.bits.size() - stride];
  std::copy_n(bits - stride, stride, bits);

  const auto& list = neighbours_.list;
  const Pose back = neighbours_.grid.invert(seen);
  const int depth = tiles_[tile].depth, other_depth = tiles_[other].depth;
  each_bit(bits, words, [&](int way) {
    const int pair = neighbours_.relation(neighbours_.grid.compose(back, list[way].pose));
    work += 2;
    if (pair == Neighbours::kApart) return;
    const bool fits = pair >= 0 ? list[pair].life >= other_depth && list[list[pair].reverse].life >= depth - 1
                                : pair == Neighbours::kSame && other_depth < depth - 1;
    if (!fits) clear_bit(bits, way);
  });
  // A neighbour that is not deep enough leaves its cells open, for itself to cover again at a greater depth.
  // One that cannot live at this depth leaves them open with no way to cover them.
  if (relation >= 0 && other_depth >= depth - 1 && list[relation].life >= depth) {
    each_bit(bits + words, stride - words, [&](int cell) {
      if (has_bit(neighbours_.covering(cell), relation)) clear_bit(bits + words, cell);
    });
  }
  work += 10 + stride;
  if (std::equal(bits, bits + stride, bits - stride))
    ring.bits.resize(ring.bits.size() - stride);
  else
    ring.versions.push_back({other});
  return true;
}

const Surround::Version& Surround::latest(int tile, Work& work) {
  Ring& ring = rings_[tile];
  Version& version = ring.versions.back();
  if (version.cell != kUnknown) return version;
  const int words = neighbours_.words();
  const Word* bits = &ring.bits[ring.bits.size() - stride()];
  version.cell = kClosed, version.ways = Neighbours::kForever;
  each_bit(bits + words, stride() - words, [&](int cell) {
    const Word* covering = neighbours_.covering(cell);
    int ways = 0;
    for (int word = 0; word < words && ways < version.ways; ++word, ++work)
      ways += count_bits(bits[word] & covering[word]);
    if (ways < version.ways) version.cell = cell, version.ways = ways;
  });
  return version;
}

Surround::State Surround::choose(Work& work) {
  int best = -1;
  Work least = 0;
  for (int tile = 0; tile < count(tiles_); ++tile) {
    const Version& version = latest(tile, work);
    if (version.cell == kClosed) continue;
    if (version.ways == 0) return branch(tile, version.cell, work), kSearching;
    if (tiles_[tile].depth == outermost_) continue;
    // Picks the open cell with the fewest ways, but doubles that number for each corona further out, so that
    // inner cells are preferred. Among cells with only one way, the innermost goes first.
    const Work score = (Work{64} * (version.ways - 1) + 1)
                       << std::min(tiles_[0].depth - tiles_[tile].depth, 20);
    if (best < 0 || score < least) best = tile, least = score;
  }
  if (best >= 0) return branch(best, latest(best, work).cell, work), kSearching;
  for (int depth = tiles_[0].depth - 1; holes_ != kAnywhere && depth >= (holes_ == kOutermost); --depth)
    if (fail_on_holes(depth, work)) return kSearching;
  return kFound;
}

std::vector<int> Surround::patch(int depth) const {
  std::vector<int> deep, kept;
  for (int tile = 0; tile < count(tiles_); ++tile)
    if (tiles_[tile].depth >= depth) deep.push_back(tile);
  std::stable_sort(deep.begin(), deep.end(), [&](int a, int b) { return tiles_[a].depth > tiles_[b].depth; });
  for (int tile : deep) {
    const auto same = [&](int other) { return relation(tile, other) == Neighbours::kSame; };
    if (std::none_of(kept.begin(), kept.end(), same)) kept.push_back(tile);
  }
  return kept;
}

std::vector<Surround::Tile> Surround::tiles() const {
  std::vector<Tile> found;
  for (int tile : patch(0)) found.push_back(tiles_[tile]);
  return found;
}

int Surround::relation(int tile, int other) const {
  return neighbours_.relation(neighbours_.grid.compose(tiles_[tile].inverse, tiles_[other].pose));
}

void Surround::branch(int tile, int cell, Work& work) {
  const Ring& ring = rings_[tile];
  const Word* covering = neighbours_.covering(cell);
  const int stride = this->stride(), words = neighbours_.words();
  Choice choice{tile, {}, Blame(tiles_.size())};
  accuse(choice.blame, tile);
  const Word* bits = ring.bits.data();
  for (int version = 1; version < count(ring.versions); ++version, work += words) {
    bits += stride;
    Word lost = 0;
    for (int word = 0; word < words; ++word) lost |= (bits[word - stride] ^ bits[word]) & covering[word];
    if (lost) accuse(choice.blame, ring.versions[version].cause);
  }
  each_bit(bits, words, [&](int way) {
    if (has_bit(covering, way)) choice.ways.push_back(way);
  });
  std::reverse(choice.ways.begin(), choice.ways.end());
  choices_.push_back(std::move(choice));
}

// Returns whether the tiles of at least that depth enclose a hole, and if so records a failure. The tiles
// round the hole are to blame. If other tiles could fill it, the deeper tiles are to blame too: had one of
// them touched the hole, covering its halo would have filled it.
bool Surround::fail_on_holes(int depth, Work& work) {
  const std::vector<int> inner = patch(depth);
  std::vector<Pose> poses;
  for (int tile : inner) poses.push_back(tiles_[tile].pose);
  std::vector<Hole> holes = holes_in(neighbours_.grid, neighbours_.shape, poses, work);
  if (holes.empty()) return false;
  std::vector<int> guilty = inner;
  const auto last = [](const std::vector<int>& tiles) {
    return *std::max_element(tiles.begin(), tiles.end());
  };
  for (auto& [size, rim] : holes) {
    for (int& tile : rim) tile = inner[tile];
    if (size % count(neighbours_.shape) == 0)
      for (int tile : patch(depth + 1)) rim.push_back(tile);
    if (last(rim) <= last(guilty)) guilty = rim;
  }
  Blame& blame = fail();
  for (int tile : guilty) accuse(blame, tile);
  return true;
}

// Records a dead end, as a choice that has no ways. The caller then flags the tiles that are to blame.
Surround::Blame& Surround::fail() {
  choices_.push_back({0, {}, Blame(tiles_.size())});
  return choices_.back().blame;
}

void Surround::accuse(Blame& blame, int tile) const {
  blame[tile] = true;
  while (!on_torus() && (tile = tiles_[tile].parent) >= 0) blame[tile] = true;
}

// Backjumps: removes the last tile that is to blame, and all laid after it. False if only the first tile is
// to blame.
bool Surround::jump_back() {
  const Blame blame = std::move(choices_.back().blame);
  int culprit = count(blame) - 1;
  while (culprit > 0 && !blame[culprit]) --culprit;
  if (culprit == 0) return false;
  nogoods_.take_up(culprit, choices_.back().remembered ? nullptr : &blame);
  tiles_.resize(culprit);
  choices_.resize(culprit);
  for (int tile = 0; tile < culprit; ++tile) {
    choices_.back().blame[tile] |= blame[tile];
    Ring& ring = rings_[tile];
    for (; ring.versions.back().cause >= culprit; ring.versions.pop_back())
      ring.bits.resize(ring.bits.size() - stride());
  }
  return true;
}

}  // namespace dovetile::plane
