// Fewest ways first, on a table of clashes: the engine for large pieces.
//
// A node is the set of its live options. A move intersects that with a row of the table, and an item's ways
// are the bits that it shares with a column, so neither costs more for a larger option. While many options
// are live, each node also strikes out those that are in no solution.
//
// A node branches on the item with the fewest ways among those that must be used once. Where none is open, it
// branches as `Fewest` does on a shared item: branch k takes option k and forbids the earlier ones, and the
// last forbids all that are listed. Nothing is struck out from there on, so a branch that was given away can
// be reached again by its forced options, in order, and then its forbidden ones.
#pragma once

#include <memory>
#include <vector>

#include "clash_node.hpp"

namespace dovetile {

// A table, and those of its options that are worth a search.
struct ClashRoot {
  explicit ClashRoot(std::shared_ptr<const ClashTable> table);
  // The same without these options, and without all that can then be struck out.
  ClashRoot without(const Ids& forbidden) const;

  std::shared_ptr<const ClashTable> table;
  std::vector<Word> live;
  Word work;  // what it cost to make
};

class Clashes final : public Search {
 public:
  // Nodes with at least `striking` live options strike some out. No filler may be forced or forbidden.
  Clashes(const ClashRoot& root, int striking, const Ids& forced, const Ids& forbidden);

  double left() const override;
  Natural count() const override { return {stats.found}; }

 private:
  struct Level {
    ClashNode node;
    Ids options;  // those that it branches on
    std::size_t next = 0, end = 0, degree = 0;
    bool forbids = false;  // whether a branch forbids the options before its own
  };

  void open() override;
  bool resume() override;
  std::vector<Branch> give_away() override;

  bool settle(ClashNode& node);
  void enter();
  std::size_t list_branches(Level& level);
  void keep_solution();
  void extend(Branch& choices, const Level& level, std::size_t branch) const;

  Frames frames_;
  int striking_;
  Ids forced_;  // as numbers in the matrix
  bool possible_ = false;
  std::vector<Level> levels_{1};
  std::size_t depth_ = 0;  // how many levels are in use
};

}  // namespace dovetile
