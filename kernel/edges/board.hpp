// An edge-matching board: cells in a fixed order, and for each a table of the pieces that fit there.
//
// A *type* stands for all the copies of a piece. A *move* is 4 * type + s, with side s to the north. Cells
// that have the same sides on the border and the same sides against earlier cells share one table, which is
// keyed by the labels of up to two of those earlier neighbours.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "bits.hpp"

namespace dovetile::edges {

using Int = std::int32_t;
using Ints = std::vector<Int>;

constexpr Int kNever = -1;   // the cost of what is never allowed
constexpr Int kBorder = -1;  // in `glue`, for a side that touches no other

// The slack (see search.hpp) is three counters in one word, so that one subtraction pays all of a move's
// costs. Each counter has a set bit above it, which a subtraction below zero clears. The lowest counter pays
// the costs of labels. The other two say how many pieces that could lie on the border, or in a corner, may
// yet be laid elsewhere without leaving too few for those places.
constexpr int kBorderSpares = 32, kCornerSpares = 48;
constexpr Word kGuards = Word{1} << 31 | Word{1} << 47 | Word{1} << 63;
constexpr Word kForbidden = ~Word{0};

struct Problem {
  Ints sides;                   // four labels for each type, clockwise
  Ints copies;                  // for each type
  Ints turns;                   // for each type, a bit for each side that may face north
  Ints mate_starts, mates;      // for each label, the labels that it may touch, ascending
  Ints inside, outside;         // for each label, the cost to face a later cell, and to face the border
  Ints glue;                    // for each 4 * cell + side, the one that it touches
  Ints order;                   // the cells to fill
  std::map<Int, Ints> options;  // cells that take only these moves, whatever `turns` says
  bool gaps = false;            // whether a cell may stay empty, for a cost of 1
  Ints ranking;                 // the types in the order in which they are tried; empty for their own order
};

// One link of a chain of moves. Entry 0 ends every chain.
struct Entry {
  Word key, cost;
  Int move, next;

  Int type() const { return move >> 2; }
};

struct Table {
  int border = 0, known = 0;  // a bit for each side
  const Ints* options = nullptr;
  std::size_t size = 0, first_head = 0;
  Word multiplier = 1;
  int shift = 0;

  std::size_t head(Word key) const {
    return first_head + static_cast<std::size_t>(key * multiplier >> shift);
  }
};

// `from` is where the earlier neighbours' labels lie, as 4 * step + side. Past `known` it points at a zero.
struct Step {
  std::array<Int, 4> from;
  Int table, known;
};

class Board {
 public:
  explicit Board(Problem given);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  // Does about `work` steps of filling the tables. True once they are ready.
  bool prepare(std::int64_t work);
  bool ready() const { return pass_ == 2; }
  Word slack(Int for_labels) const { return kGuards | spares_ | static_cast<Word>(for_labels); }
  Word cost(const Table& table, Int move) const;
  bool touches(Int label, Int other) const;
  Word key(Int first, Int second) const {
    return static_cast<Word>(second) * radix_ + static_cast<Word>(first);
  }

  Problem problem;
  Int gap_type = 0, gap_label = 0;  // a gap is one more type, whose label fits anything
  Ints shown;                       // four labels for each move
  std::vector<Step> steps;
  std::vector<Table> tables;
  std::vector<Entry> entries;
  Ints heads;

 private:
  void check() const;
  void plan();
  void allocate();
  int outward(Int type) const;
  void count_spares();
  std::int64_t enter(Table& table, Int move);

  Word radix_ = 1, spares_ = 0;
  bool sparing_ = false;  // whether spare pieces are counted
  int pass_ = 0;          // 0 counts the entries, 1 makes them
  std::size_t table_ = 0, done_ = 0;
};

}  // namespace dovetile::edges
