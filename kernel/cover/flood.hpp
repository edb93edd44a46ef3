// Counts a small subtree of the sweep breadth first, many nodes at a time. This is called *flooding* it.
//
// A depth-first search spends most of its time on mispredicted branches. Here each round takes one move from
// every open node, and writes both what is left of the node and its child. Bits say which of those are open.
// So the processor has nothing to guess, and no address waits for a look-up.
#pragma once

#include <memory>
#include <optional>

#include "sweep_tables.hpp"

namespace dovetile {

class Flood {
 public:
  explicit Flood(const SweepTables& tables);

  // Only states of one word for the window and one for the stock can be flooded.
  bool suits() const { return rounds_ != nullptr; }

  Word step_work() const { return tables_.choice_words == 1 ? 9 : 6 + 7 * tables_.choice_words; }

  // The solutions below a node, or nothing if they would take over `most` steps. Adds to `steps` either way.
  std::optional<Word> count(int position, const Word* state, const Word* choices, Word most, Word& steps);

  struct Node {
    Word window, stock, choices, position;
    const Word* moves;  // the node's moves; bit k of its choices stands for the k-th
  };
  struct Block {
    Word open;
    Node nodes[64];
  };
  using Rounds = std::optional<Word> (*)(const SweepTables&, Block*, Word, Word&);

 private:
  const SweepTables& tables_;
  Rounds rounds_ = nullptr;
  std::unique_ptr<Block[]> blocks_;
};

}  // namespace dovetile
