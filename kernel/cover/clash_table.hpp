// A matrix as the clash engine sees it: for each option, the set of those that it is compatible with.
//
// An optional cell reaches the kernel as an item with a *filler*: an option that uses nothing else, but
// perhaps an item that counts the holes. Here such an item is secondary and its filler is no option at all.
// A solution gets the fillers of the items that it leaves unused.
#pragma once

#include <memory>
#include <vector>

#include "clash_loops.hpp"
#include "matrix.hpp"
#include "search.hpp"

namespace dovetile {

// Some options, numbered from 0, and the sets of them that a search needs.
struct Numbering {
  std::size_t words = 0, columns = 0;  // the size of a set; the columns, in whole blocks
  Ids options;                         // the number of each in the matrix, rising
  std::vector<Word> users;             // the columns
  std::vector<Word> counted;           // the users of each counter: an item that may be used more than once
  std::vector<Word> rows;              // for each option, itself and those that are compatible with it

  const Word* column(std::size_t number) const { return users.data() + column_start(number, words); }
  const Word* counter(std::size_t number) const { return counted.data() + number * words; }
};

struct ClashTable {
  // Null if an option uses an item twice, or if the table or a search would take more than these bytes.
  static std::shared_ptr<ClashTable> make(std::shared_ptr<const Matrix> matrix, std::size_t bytes);

  // Whether any of these ids is that of a filler.
  bool names_filler(const Ids& ids) const;
  // The ids of the fillers that complete a solution, which is given as numbers in the matrix.
  Ids fillers_for(const Ids& options) const;

  std::shared_ptr<const Matrix> matrix;
  Numbering all;
  std::size_t real_columns = 0;  // the rest only fill the last block
  std::vector<Item> counters;
  Ids filler_of;            // for each item, the number of its filler, or -1
  Item holes{0, 0, false};  // the range of the item that counts holes, if there is one
  int most_holes = 0;       // how many fillers use that item
  Ids plugs;                // for each option of the matrix, how many of those fillers it displaces
  Word work = 0;            // what it cost to make

 private:
  std::vector<char> find_fillers();
};

}  // namespace dovetile
