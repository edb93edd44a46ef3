// A beam search for one solution, where large pieces lie in *berths*: items, such as the ends of a burr's
// sticks, of which every option uses exactly one.
//
// A depth-first search never gets back to its first choices, and with two dozen sticks nearly all of those
// are bad. A pass of this search fills one berth at a time in many partial solutions, and keeps those that
// promise most: the product of the ways of the open berths is high, and large options are already laid. Each
// pass is wider than the last. It proves nothing when it fails.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "clashes.hpp"

namespace dovetile {

class Beam {
 public:
  // Null if the live options have no berths. The passes stop short of needing more than these bytes.
  static std::unique_ptr<Beam> make(const ClashRoot& root, std::size_t bytes);

  Beam(const Beam&) = delete;

  // Does about this much work, and returns the ids of a solution if it meets one.
  std::optional<Ids> run(Word more);

  Word work = 0, nodes = 0;
  bool finished = false;

 private:
  struct Link {
    int parent, option;  // a partial solution is one of the level above, and one more option
  };
  struct Candidate {
    int score;
    Link link;
  };
  struct State {
    int link = -1, area = 0;
    ClashNode node;
  };

  Beam(std::shared_ptr<const ClashTable> table, Ids ids, Ids starts, std::size_t bytes);
  void begin_pass(std::size_t width);
  void choose_berth();
  const State& state(std::size_t depth, int link);
  void gather(const ClashNode& node, int berth);
  void extend(int link);
  void cut();
  void descend();
  std::optional<Ids> solution(int link);

  ClashRoot root_;
  Frames frames_;
  Ids ids_, starts_;  // each option's id in the matrix first given; where each berth's options start
  Ids logs_, open_;   // of each number of ways; the berths still to fill, the next one last
  std::size_t width_ = 0, most_width_, next_ = 0;
  bool overflowed_ = false;  // whether this pass has had to drop anything
  std::vector<std::vector<Link>> levels_;
  std::vector<State> states_;  // the latest that was worked out on each level
  std::vector<Candidate> candidates_;
  int threshold_ = 0;  // the score that a candidate must beat

  // The live options of the open berths, as the words that hold any; and where each berth's words end.
  std::vector<Word> masks_;
  Ids places_, ends_, sums_;
};

}  // namespace dovetile
