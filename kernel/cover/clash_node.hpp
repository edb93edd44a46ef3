// The nodes of the clash engine, and all that is done to one: a move, the choice of an item, striking out
// options, and numbering those that are left afresh.
#pragma once

#include <memory>
#include <vector>

#include "clash_table.hpp"

namespace dovetile {

struct ClashNode {
  std::size_t frame = 0;     // which numbering its sets are in; 0 is the table's
  std::vector<Word> live;    // the options that may still be taken
  std::vector<Word> closed;  // for each column, all ones if its item has been used
  std::vector<Item> counters;
  int holes = 0;
  Rank rarest = kNoColumn;
};

// The numberings along one path of a search, each of at most half the words of the one before.
class Frames {
 public:
  Frames(std::shared_ptr<const ClashTable> table, Word& work) : table_(std::move(table)), work_(work) {}

  const ClashTable& table() const { return *table_; }
  const Numbering& of(const ClashNode& node) const { return numbering(node.frame); }
  int size(const ClashNode& node) const {
    return loops_.common(node.live.data(), node.live.data(), node.live.size());
  }
  int supply(const ClashNode& node, std::size_t counter) const {
    return loops_.common(node.live.data(), of(node).counter(counter), node.live.size());
  }

  // The node at which nothing is taken yet, with these options live.
  ClashNode root(std::vector<Word> live) const;
  // The number in the node's frame of the option with this id, if it is live; else -1.
  int find(const ClashNode& node, int id) const;

  // The first half of a move, which sets all of the child but `closed` and `rarest`.
  void take(const ClashNode& node, int option, ClashNode& child);

  // These three return false where some needed item is left too few ways. Otherwise `rarest` is up to date.

  // Makes `child` the node after taking an option, unless that is -1, and forbidding some others.
  bool move(const ClashNode& node, int option, Span<int> forbidden, ClashNode& child);
  bool survey(ClashNode& node) { return survey(node, -1, node); }
  // Strikes out every option that would leave some needed item too few ways, until none goes.
  bool strike(ClashNode& node);

  // Numbers the live options afresh, if that shortens the sets enough. Ends all frames below the node's.
  void renumber(ClashNode& node);

 private:
  struct Frame : Numbering {
    Ids above;                // the number of each option in the frame before
    std::vector<Word> kept;   // the same as a set
    std::vector<char> known;  // a row is worked out when it is first needed
  };

  const Numbering& numbering(std::size_t frame) const { return frame ? *frames_[frame - 1] : table_->all; }
  const Word* row(std::size_t frame, int option);
  bool survey(ClashNode& node, int taken, const ClashNode& parent);
  bool strike_for(ClashNode& node, const Word* users, std::size_t stride, int needed);

  std::shared_ptr<const ClashTable> table_;
  Word& work_;
  const ClashLoops& loops_ = clash_loops();
  std::vector<std::unique_ptr<Frame>> frames_;
  std::vector<Word> waiting_, lacking_, packed_;  // room to work in
  Ids seen_;
};

}  // namespace dovetile
