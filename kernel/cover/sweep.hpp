// First open cell: always fill the first open position, by table look-up.
//
// Large subtrees go through the memo, which makes a count with few pieces a transfer matrix. Small ones are
// flooded. Which is which is learnt for each position as the search runs, and changes no result.
#pragma once

#include <memory>
#include <vector>

#include "flood.hpp"
#include "search.hpp"
#include "sweep_tables.hpp"

namespace dovetile {

class Sweep final : public Search {
 public:
  // Searches below `path`, which must be moves in the order in which the sweep makes them.
  Sweep(std::shared_ptr<const SweepTables> tables, const Ids& path);

  // False if the path was not of that kind.
  bool on_path() const { return on_path_; }

  double left() const override;
  Natural count() const override;

 private:
  // Level 0 stands above the root and gathers the total.
  struct Level {
    int position, move, degree;
    bool whole;  // nothing below has been given away, so its count is fit for the memo
    Word work, small;
    double saved;  // `work` and `saved` are the stats's on entry
    Natural large;
  };
  // What subtrees at one position have cost, and how often the memo knew them. That decides `floods`.
  struct Habit {
    float work = 0, searches = 0, hits = 0, lookups = 0;
    bool floods = false;
    void learn(double spent);  // what a subtree costs without the memo
  };

  void open() override;
  bool resume() override;
  std::vector<Branch> give_away() override;

  Word* state(std::size_t depth) { return &words_[depth * stride_]; }
  Word* choices(std::size_t depth) { return state(depth) + state_words_; }
  int untried(std::size_t depth) const;
  void enter(int position, bool root);
  bool settled(int position);
  bool sampled(const Word* node) const;
  void remember(int position, const Word* node, Word small, const Natural& large, double work);
  void leave();
  void credit(Word small, const Natural& large);
  Ids path(std::size_t depth) const;

  std::shared_ptr<const SweepTables> tables_;
  std::size_t state_words_, stride_;
  std::vector<Level> levels_;
  std::vector<Word> words_;  // for each level, its state and its untried moves
  std::size_t depth_ = 0;
  int start_ = 0;  // the root's position; level 0 holds its state
  bool on_path_ = true;
  std::vector<Habit> habits_;
  Flood flood_;
  Memo::Value value_;
};

}  // namespace dovetile
