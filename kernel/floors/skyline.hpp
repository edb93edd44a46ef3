// A search for one cover that fills the narrowest valley first, with no list of placements.
//
// A *run* is a longest row of open cells, or of a form's cells, along one axis. A *valley* is a run along the
// first axis that has no open cell just before it on any other. Only a cell of a form that starts a run on
// every axis can lie on the start of a valley, so a rectangle has one way to do so, however large it is.
//
// A branch ends where the pieces left cannot add up to the length of some run, or have too few cells in short
// runs to fill the short runs that are open. Large pieces go first, and those that leave the open cells with
// the fewest corners. The search restarts at the lengths of Luby's sequence, and pieces that were left over
// gain weight. The dives grow without bound, so it is complete.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bits.hpp"

namespace dovetile {

class Skyline {
 public:
  using Point = std::array<int, 3>;
  struct Laid {
    int form;
    Point at;  // where the form's origin lies
  };

  // Cells count from 0 on every axis, in the region and in each form. `stock` gives the least and the most
  // copies of each piece.
  Skyline(const std::vector<Point>& cells, const std::vector<std::array<int, 2>>& stock, Word seed);
  void add_form(int piece, const std::vector<Point>& cells);

  // Does about this much work. True once it has finished: with a cover in `laid`, if it is `covered`.
  bool run(Word more);
  std::vector<Laid> laid() const;
  bool covered() const { return !open_cells_ && !needed_cells_; }

  Word work = 0, nodes = 0;

 private:
  static constexpr int kLong = 63;  // runs of this length and more are not told apart

  struct Run {
    int start, length;
  };
  struct Form {
    int piece;
    Point size;
    std::array<std::vector<Run>, 3> runs;  // by the axis, with starts in its numbering
    std::vector<int> corners;
  };
  // A cell of a form that can lie on the start of a valley, and the length of its run.
  struct Handle {
    int form, length;
    Point at;
  };
  struct Piece {
    int least, most, size = 0, weight = 0;
    std::vector<Handle> handles;
    std::array<Word, 3> lengths{};  // a bit for each number of cells that it can have in one open run
    std::array<std::vector<int>, 3> within;  // for each length, the most cells that it has in no longer runs
  };
  // The open cells, in lines along one axis. Each line starts a word, and ends with a closed cell.
  struct Axis {
    Point stride;
    std::vector<Word> open;
    std::array<int, kLong + 1> runs{};  // how many there are of each length
    std::vector<std::int64_t> within;   // the sum of that of the pieces left

    int index(const Point& at) const {
      return 64 + at[0] * stride[0] + at[1] * stride[1] + at[2] * stride[2];
    }
    int ahead(int from) const;
    int behind(int from) const;
    void flip(int start, int length, int sign);
  };
  struct Choice {
    int cost;
    Laid laid;
  };
  struct Level {
    std::size_t first, next;
    bool taken;
  };

  std::vector<int> corners_of(const std::vector<Point>& cells) const;
  void begin();
  bool hopeful();
  int valley(Point& start);
  void branch();
  void move(const Laid& laid, int sign);
  void take_back(Level& level);
  void restart();

  Point size_;
  int dimension_;
  std::array<Axis, 3> axes_;
  std::vector<char> corners_;  // for each vertex, whether an odd number of the cells round it are open
  std::vector<Piece> pieces_;
  std::vector<Form> forms_;
  std::vector<Level> levels_;
  std::vector<Choice> choices_;
  std::vector<int> left_over_;  // the pieces still needed at the best point of this dive
  std::int64_t open_cells_, needed_cells_ = 0, fewest_open_ = 0;
  int largest_ = 1;
  bool begun_ = false, fresh_ = true;
  Word last_node_ = 0, dives_ = 0, count_ = 1, length_ = 1;
  Random random_;
};

}  // namespace dovetile
