// Covering a region with pieces of two cells, which is finding a matching.
//
// Each phase grows alternating trees from all the bare cells at once, and flips a path wherever two meet.
// This is Edmonds's method without blossoms, so its "no" stands only if it has met no odd cycle.
#pragma once

#include "floor.hpp"

namespace dovetile {

class Matching {
 public:
  // Starts from a greedy matching, a random one if `scattered`. Optional cells may stay bare.
  Matching(std::shared_ptr<const Site> site, bool scattered, Word seed);

  // Does about this much work.
  void run(Word amount);
  void lay_on(Floor& floor) const;
  // Once finished: the cells that alternating paths reach from the n-th bare cell that must be covered, and
  // their neighbours, which are one fewer. Empty if there is no such cell, or if a neighbour is bare too.
  std::pair<std::vector<int>, std::vector<int>> crowd(int n) const;
  bool finished = false, perfect = false, odd_cycle = false;
  Word work = 0;

 private:
  void begin_phase();
  void grow(int cell);
  void flip(int cell, int partner);

  std::shared_ptr<const Site> site_;
  std::vector<std::vector<Code>> steps_;  // for each kind of cell, to its possible partners
  std::vector<int> mate_;
  std::vector<int> root_;    // of the tree that holds each cell, or -1
  std::vector<int> parent_;  // for an inner cell, the outer one that reached it; else -1
  std::vector<int> queue_;   // of outer cells
  std::size_t next_ = 0;
  std::vector<char> spent_;  // for each root, whether its path has been flipped
  bool grew_ = true;
};

}  // namespace dovetile
