// Depth-first search of a board, in slices. The tolls of a layout add up to at most the slack.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "edges/board.hpp"

namespace dovetile::edges {

class Search {
 public:
  // Searches the layouts that start with the moves of `prefix`.
  Search(const Board& board, Int slack, const Ints& prefix);

  // Looks at about `work` entries. With `halt`, it returns at a full layout, which `moves` then gives.
  std::int64_t advance(std::int64_t work, bool halt);
  // For a search not begun: the prefixes at the first step that offers a choice.
  std::vector<Ints> fork();
  // Gives up the untried moves of the earliest step that has any, as prefixes.
  std::vector<Ints> split();
  // For a search not begun: Knuth's estimates of the nodes and the layouts, from random descents.
  std::pair<double, double> probe(Word seed, std::int64_t descents);
  // Roughly what share of the search is behind it.
  double done() const;
  Ints moves() const { return moves_to(depth_); }
  Ints deepest();
  Int reach() const { return std::max(depth_, static_cast<Int>(deepest_.size())); }

  bool finished = false;
  std::int64_t nodes = 0;

 private:
  struct Level {
    Word key;
    Int entry;
  };

  Int open(Int depth);
  bool fits(const Entry& entry, Int depth, const Int* left, Int slack) const;
  bool fits_further(const Entry& entry, const Step& step) const;
  void gather(Int entry, Int depth, const Int* left, Int slack, Ints& found) const;
  void push(Int entry);
  void pop();
  void remember(Int depth);
  Ints moves_to(Int depth) const;
  std::vector<Ints> extended(Int depth, const Ints& entries) const;
  template <typename Visit>
  void replay(Int end, Visit visit) const;

  const Board& board_;
  const Int cells_, first_slack_;
  Int slack_, depth_ = 0, floor_ = 0;
  Int next_ = 0;       // the entry to try next at `depth_`
  bool fresh_ = true;  // whether the layout at `depth_` has yet to be counted, if it is full
  Ints left_, labels_;
  std::vector<Level> levels_;
  Ints deepest_;
  Int agreed_ = 0;  // the steps in which `deepest_` and the present layout are known to agree
};

}  // namespace dovetile::edges
