// Every way in which two copies of a shape can meet.
//
// The *halo* is the cells that touch the shape, at a corner too. A *neighbour* is a copy that covers some of
// the halo and none of the shape. A tile has *depth* d in a patch if d whole coronas lie round it.
#pragma once

#include <limits>

#include "bits.hpp"
#include "plane/grid.hpp"

namespace dovetile::plane {

inline bool has_bit(const Word* bits, int i) { return bits[i / 64] >> (i % 64) & 1; }
inline void set_bit(Word* bits, int i) { bits[i / 64] |= Word{1} << (i % 64); }
inline void clear_bit(Word* bits, int i) { bits[i / 64] &= ~(Word{1} << (i % 64)); }

// Calls `visit` with each set bit, lowest first. It may clear the bit that it is given.
template <typename Visit>
void each_bit(const Word* bits, int words, Visit visit) {
  for (int word = 0; word < words; ++word)
    for (Word left = bits[word]; left; left &= left - 1) visit(64 * word + lowest_bit(left));
}

class Neighbours {
 public:
  static constexpr int kApart = -1, kOverlap = -2, kSame = -3;
  static constexpr int kForever = std::numeric_limits<int>::max();

  struct Neighbour {
    Pose pose;
    int reverse;   // the neighbour that the shape is to this one
    int life;      // the greatest depth of a tile that can have this neighbour, as far as is proved
    int snugness;  // how much of the halo it covers
  };

  // The shape is sorted, and need not be connected. The tables are made in steps, until `ready`.
  Neighbours(const Grid& grid, const Cells& shape);
  void step(Work& work);
  bool ready() const { return pass_ == kReady; }
  bool too_large() const { return too_large_; }  // the tables would take too much memory

  // Which neighbour a copy is, or else kApart, kOverlap or kSame.
  int relation(const Pose& pose) const {
    const Table& table = tables_[pose.motion];
    const auto x = static_cast<unsigned>(pose.x - table.left), y = static_cast<unsigned>(pose.y - table.top);
    return x < table.width && y < table.height ? entries_[table.first + y * table.width + x] : kApart;
  }

  int halo_size() const { return count(halo_); }
  int words() const { return (count(list) + 63) / 64; }  // in a set of neighbours
  const Word* covering(int halo_cell) const { return &covering_[std::size_t{1} * halo_cell * words()]; }
  int reach() const { return reach_; }  // no neighbour's pose is further along either axis

  const Grid& grid;
  const Cells shape;            // moved so that its middle is at the origin
  std::vector<Neighbour> list;  // the snuggest first

 private:
  enum Pass { kClear, kOverlaps, kFind, kCover, kReady };

  // The slides of one motion that may meet the shape. Motions that give the same orientation share entries.
  struct Table {
    std::size_t first;
    int left, top;
    unsigned width, height;
  };

  template <typename Visit>
  void each_copy_on(const Cell& cell, Work& work, Visit visit);
  void number();

  Cells halo_;
  std::vector<std::pair<int, Cells>> orientations_;  // each with the first motion that gives it
  std::vector<Table> tables_;
  std::size_t entry_count_ = 0;
  std::vector<int> entries_;
  std::vector<Word> covering_;
  int reach_ = 0;
  bool too_large_ = false;
  int pass_ = kClear, next_ = 0;
};

// Where a sorted shape's middle is. Poses among `Neighbours` act on the shape less this.
Pose middle(const Cells& shape);

}  // namespace dovetile::plane
