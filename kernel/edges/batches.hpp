// Counting on a small board, many partial layouts at a time.
//
// A depth-first search spends most of its time on mispredicted branches. Here a partial layout is a few words
// (the loose pieces, and the labels that later cells will meet), and a whole batch of them takes one step in
// a loop without branches. The deepest full batch goes first, so memory stays small.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "edges/board.hpp"

namespace dovetile::edges {

// A board's tables as bit sets. It is `usable` with at most 64 pieces and labels, if the open labels fit a
// word.
class Packed {
 public:
  explicit Packed(const Board& board);

  bool usable = false;

 private:
  friend class Batches;

  // The pieces that fit a key. One that fits in several turns is in the `next` row again.
  struct Row {
    Word pieces;
    Int next, first_move;
  };
  struct Lookup {
    std::vector<Row> rows;            // starts with one for each key
    std::vector<std::uint8_t> moves;  // 64 for each row that is not empty
  };
  struct Move {
    Word labels, cost;
    std::array<Word, 2> accepts;  // a bit for each label that the third and the fourth neighbour may show
  };
  struct Stage {
    Int table = 0;
    bool further = false;
    Word kept = ~Word{0};
    std::array<int, 4> shifts{};  // where the neighbours' labels are
    std::array<Word, 4> masks{};
    std::vector<Move> moves;
    std::vector<std::pair<Int, int>> open;  // before this step: each open side, and where its label is
  };

  bool place_labels();
  void index(const Table& table);
  void describe_moves(Stage& stage, const std::array<int, 4>& places);

  const Board& board_;
  int bits_ = 1;  // in a label
  Word later_copies_ = 0;
  Ints first_piece_;  // for each type, and one more
  std::vector<Lookup> lookups_;
  std::vector<Stage> stages_;
};

class Batches {
 public:
  // Takes partial layouts of `depth` steps, which must be fewer than the board has.
  Batches(const Packed& packed, Int depth);

  Int depth() const { return top_; }
  // Takes one more, once `step` has nothing to do: the copies left of each type, and the labels of each step.
  void feed(const Ints& left, const Ints& labels, Word slack);
  // Does one step of one batch. With `flush`, batches need not be full. False if there was nothing to do.
  bool step(bool flush, std::int64_t& work, std::int64_t& nodes, std::int64_t& found);

 private:
  static constexpr int kBatch = 128;

  struct State {
    Word loose, labels, slack, untried;
    Int row;
  };

  template <bool Further, bool Last>
  void expand(int count, std::int64_t& nodes, std::int64_t& found);
  State* states(Int level) { return &states_[static_cast<std::size_t>(level - top_) * 2 * kBatch]; }

  const Packed& packed_;
  const Int top_, last_;
  Int level_;
  std::vector<int> sizes_;
  std::vector<State> states_;
};

}  // namespace dovetile::edges
