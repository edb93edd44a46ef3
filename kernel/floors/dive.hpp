// A depth-first search for one exact cover, in an order that is partly random.
//
// It branches on the needed item with the least ratio of ways to *blame*, which is the number of dead ends
// that the item has caused. It keeps each item's live options in a
// sparse set. Unlike the engines that count, it may meet one solution many times, and is cheap to state anew.
#pragma once

#include <utility>
#include <vector>

#include "bits.hpp"

namespace dovetile {

class Dive {
 public:
  struct Item {
    int least, most;
    int weight = 0;  // options with heavy items are tried first
    int blame = 0;   // how many dead ends it has caused; the search turns to such items sooner
    int start = 0, size = 0, place = 0;
  };
  enum class Outcome { paused, found, exhausted };

  // Options are tried in the order of a score that adds up three terms, all on one scale: the `weight` of
  // their
  // items, a random number below `noise`, and the term that `snug` sets.
  static constexpr int kUnit = 256;

  explicit Dive(Word seed) : random(seed) {}

  // To state a problem: `clear`, fill `items`, `push` and `close_option` for each option, and `seal`.
  void clear();
  // `use` is how many times the option uses the item, or below 0 a colour.
  void push(int item, int use = 1) { entries_.push_back({item, use, options(), 0}); }
  void close_option() { starts_.push_back(static_cast<int>(entries_.size())); }
  void seal();
  int options() const { return static_cast<int>(starts_.size()) - 1; }

  // Takes back all but this many choices. The search goes on from there in a new order.
  void retreat(std::size_t depth);
  // Searches until either count reaches its limit.
  Outcome run(Word last_node, Word last_work);
  std::size_t depth() const { return levels_.size(); }
  std::vector<int> chosen() const;

  std::vector<Item> items;
  std::vector<int> unmet;  // the items still needed at the best point since the last retreat
  int noise = kUnit;
  int snug = 0;  // how much to prefer options whose items have few ways left
  Word nodes = 0, work = 0;
  Random random;

 private:
  struct Entry {
    int item, use, option, place;
  };
  struct Level {
    std::size_t first, next, hidden;
    int needed, taken;
  };

  void branch();
  void take(int option);
  void take_back(Level& level);
  void hide(int option);

  std::vector<Entry> entries_;
  std::vector<int> starts_{0}, members_, hidden_;
  std::vector<int> wanting_;  // its first `needed_` are the items that must be used more
  std::vector<Level> levels_;
  std::vector<std::pair<int, int>> branches_;  // a cost and an option
  int needed_ = 0;
  bool weighted_ = false, fresh_ = true;
};

}  // namespace dovetile
