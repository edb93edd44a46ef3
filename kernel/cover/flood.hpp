// Counts a small subtree of the sweep, many nodes at a time.
//
// A depth-first search spends most of its time on mispredicted branches. Here each round takes one move from
// every open node, and keeps a node by advancing a pointer, so the processor has nothing to guess.
#pragma once

#include <optional>
#include <vector>

#include "sweep_tables.hpp"

namespace dovetile {

class Flood {
 public:
  static constexpr Word kStepWork = 4;

  explicit Flood(const SweepTables& tables);

  // Only states of one word for the window and one for the stock can be flooded.
  bool suits() const { return rounds_ != nullptr; }

  // The solutions below a node, or nothing if they would take over `most` steps. Adds to `steps` either way.
  std::optional<Word> count(int position, const Word* state, const Word* choices, Word most, Word& steps);

  struct Node {
    Word window, stock, choices;
    const Word* moves;
    const SweepTables::Position* position;
  };
  using Rounds = std::optional<Word> (*)(const SweepTables&, Node*, Node*, std::size_t, Word, Word&);

 private:
  const SweepTables& tables_;
  Rounds rounds_ = nullptr;
  std::unique_ptr<Node[]> nodes_;
};

}  // namespace dovetile
