// The search for tiles that cover each other's halos: coronas round one tile, or a patch on a torus.
//
// There is no board. Each tile keeps, in its own frame, the neighbours that still fit beside it and the cells
// of its halo that are still open, and the search covers the open cell with the fewest ways. It works on all
// the coronas at once, so a tile's depth is only a lower bound: one that turns out deeper is laid again.
//
// Every failure names the tiles to blame. The search remembers that set, and jumps back to the last tile in
// it (Prosser's conflict-directed backjumping), so the far side of a patch is not tried again for a fault
// here.
#pragma once

#include "plane/neighbours.hpp"
#include "plane/nogoods.hpp"

namespace dovetile::plane {

// The combinations of (width, 0) and (shear, height).
struct Lattice {
  int width = 0, shear = 0, height = 0;
};

class Surround {
 public:
  enum State { kSearching, kFound, kExhausted };
  enum Holes { kAnywhere, kOutermost, kNowhere };  // where the coronas may have holes

  struct Tile {
    Pose pose, inverse;
    int depth;
    int parent;  // the tile whose halo it was laid to cover, and to which it owes its depth
  };

  explicit Surround(Neighbours& neighbours) : neighbours_(neighbours) {}

  // Looks for the first `coronas` of the `depth` coronas round a tile, with `neighbour` in them if it is
  // given.
  void start(int depth, int coronas, Holes holes = kAnywhere, int neighbour = -1);
  // Looks for a patch that tiles the plane along the lattice.
  void start(const Lattice& lattice);

  State step(Work& work);
  std::vector<Tile> tiles() const;  // those found, each once, the deepest first

 private:
  using Blame = std::vector<char>;  // a flag for each tile

  // What is left round a tile: one version at first, and one more for each tile that narrowed it.
  struct Version {
    int cause;
    int cell = kUnknown, ways = 0;  // the open cell with the fewest ways
  };
  struct Ring {
    std::vector<Version> versions;
    std::vector<Word> bits;  // for each version, the neighbours and then the open cells
  };
  // Choice n lays tile n + 1, as each of the neighbours `ways` of `parent` in turn.
  struct Choice {
    int parent;
    std::vector<int> ways;    // those left, the next at the back
    Blame blame;              // for the ways that are gone
    bool remembered = false;  // whether the blame is one of the nogoods already
  };
  static constexpr int kUnknown = -2, kClosed = -1;

  bool on_torus() const { return lattice_.width > 0; }
  int stride() const { return neighbours_.words() + (neighbours_.halo_size() + 63) / 64; }
  void restart(int depth);
  void lay(const Pose& pose, int depth, int parent, Work& work);
  bool meet(int tile, int other, Work& work);
  bool narrow(int tile, int other, const Pose& seen, Work& work);
  const Version& latest(int tile, Work& work);
  State choose(Work& work);
  void branch(int tile, int cell, Work& work);
  std::vector<int> patch(int depth) const;  // the tiles of at least that depth, each once, the deepest first
  int relation(int tile, int other) const;
  bool fail_on_holes(int depth, Work& work);
  Blame& fail();
  void accuse(Blame& blame, int tile) const;
  bool jump_back();

  Neighbours& neighbours_;
  Lattice lattice_;
  int outermost_ = 0;  // the depth of the last corona's tiles
  Holes holes_ = kAnywhere;
  std::vector<Tile> tiles_;
  std::vector<Ring> rings_;  // for each tile, and spare ones to use again
  std::vector<Choice> choices_;
  Nogoods nogoods_;
};

}  // namespace dovetile::plane
