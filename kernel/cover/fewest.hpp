// Fewest ways first: the general engine, for any size, ranges, weights and colours.
//
// Each item keeps its live options in a sparse set: hiding one swaps it past the end, and restoring the set's
// size brings it back. A node branches on the needed item with the fewest ways. Its k-th branch takes the
// k-th option and forbids the earlier ones; an item that is not needed has a last branch that forbids them
// all. An item that is used many times may have thousands of options. A node then lists only the first few,
// and its last branch forbids those and decides afresh, so that no node costs more than a bounded amount.
#pragma once

#include <memory>
#include <vector>

#include "bitsets.hpp"
#include "matrix.hpp"
#include "search.hpp"

namespace dovetile {

class Fewest final : public Search {
 public:
  // Once at most `handover` items are live, and if the matrix suits them, bitsets take over.
  Fewest(std::shared_ptr<const Matrix> matrix, int handover);

  double left() const override;
  Natural count() const override { return {stats.found}; }

 private:
  struct Set {
    int start, size;  // its members are members_[start ... start + size - 1]
    Word saved_in;    // the last move in which the trail saved it
  };
  struct Saved {
    int item, size;
    Item range;
  };
  struct Level {
    std::size_t trail, first;  // where the trail stood, and where its options start in branches_
    std::size_t options, next, end, degree, forbidden;
    int live, needed, item, lowest;  // no item below `lowest` is live
    int passed;                      // what `passed_` held for the item before this level
  };

  void open() override;
  bool resume() override;
  std::vector<Branch> give_away() override;

  void enter();
  std::size_t list_branches(int item);
  void leave();
  void hand_over(int lowest);
  int choose(int lowest);
  bool move(Level& level, std::size_t branch);
  bool recount(std::size_t trail);
  void take(int option);
  void hide(int option);
  void undo(std::size_t trail);
  int ways(int item) const;
  bool shares(int item) const { return !matrix_->items[item].single; }
  void extend(Branch& choices, const Level& level, std::size_t branch) const;
  Ids path() const;

  std::shared_ptr<const Matrix> matrix_;
  std::vector<Item> ranges_;
  std::vector<Set> sets_;
  Ids members_, places_, owners_;  // entries by item; and for each entry, its place there and its option
  Ids sorted_, passed_;  // entries by item, as they first stood; for each item, how many of those are dead
  std::vector<Saved> trail_;
  std::vector<Level> levels_;
  Ids branches_;
  Word moves_ = 0;
  int live_ = 0, needed_ = 0;  // how many items have options left, and how many must be used again
  int handover_;
  bool bitsets_at_root_ = false;
  Bitsets bitsets_{stats};
};

}  // namespace dovetile
