// A region and the forms that may be laid in it, with no list of placements.
//
// A cell's code is its index in a box round the region. The box is padded, so that a form is the same list of
// differences between codes wherever it lies.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace dovetile {

using Code = std::int64_t;
using Position = std::array<Code, 3>;

struct Form {
  int piece, kind;            // `kind` is that of its first cell, the anchor
  std::vector<Code> offsets;  // of each cell from the anchor
  std::vector<int> kinds;
};

struct Site {
  Position size, padded;
  int kinds;
  std::vector<std::vector<Code>> steps;  // for each kind of cell, to its neighbours
  std::vector<Form> forms;               // the last `kinds` of them are holes, which are the last piece
  std::vector<Code> codes;               // rising
  std::vector<char> optional;
  std::vector<int> order;  // the farthest from the last cell first, so that what is left hangs together
  std::vector<int> depth;  // each cell's distance from there; it never rises along `order`

  // Call once every cell is in.
  void survey();

  int cells() const { return static_cast<int>(codes.size()); }
  int kind(int cell) const { return kinds == 1 ? 0 : static_cast<int>(codes[cell] % kinds); }
  Code code(const Position& at) const { return ((at[2] * padded[1] + at[1]) * padded[0] + at[0]) * kinds; }
  Position position(int cell) const {
    const Code place = codes[cell] / kinds;
    return {place % padded[0], place / padded[0] % padded[1], place / padded[0] / padded[1]};
  }
  // The cell with this code, or -1.
  int at(Code code) const {
    if (!table_.empty()) return static_cast<std::uint64_t>(code) < table_.size() ? table_[code] : -1;
    const auto found = std::lower_bound(codes.begin(), codes.end(), code);
    return found != codes.end() && *found == code ? static_cast<int>(found - codes.begin()) : -1;
  }
  int cell_of(int anchor, Code offset) const { return at(codes[anchor] + offset); }

 private:
  std::vector<int> table_;  // empty where the region fills too little of its box
};

}  // namespace dovetile
