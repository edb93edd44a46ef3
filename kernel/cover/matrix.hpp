// An exact-cover problem in integers.
//
// A solution is a set of options in which every item is used from `least` to `most` times. Options that give
// an item the same colour may share it freely.
#pragma once

#include <cstddef>
#include <vector>

namespace dovetile {

struct Item {
  int least, most;
  bool single;  // used exactly once in the problem as first stated; restricting the problem never sets this
};

struct Entry {
  int item;
  int use;  // above 0: how many times the option uses the item; below 0: a colour
};

template <class T>
struct Span {
  const T *first, *last;
  const T* begin() const { return first; }
  const T* end() const { return last; }
  std::size_t size() const { return static_cast<std::size_t>(last - first); }
};

// Options are numbered from 0 in each matrix. Their `ids`, which rise, are the numbers in the first matrix.
struct Matrix {
  std::vector<Item> items;
  std::vector<Entry> entries;
  std::vector<int> starts{0};
  std::vector<int> ids;
  // These three describe the first matrix, so that engines treat every restriction of it alike.
  bool weighted = false, coloured = false;
  bool anchored = true;  // every option uses a single item

  bool contradictory = false;  // forced options clash, so there is no solution

  int options() const { return static_cast<int>(ids.size()); }
  Span<Entry> option(int number) const {
    return {entries.data() + starts[number], entries.data() + starts[number + 1]};
  }

  int number_of(int id) const;  // -1 if no option has this id

  // Keeps the entries pushed since the last option as a new one, unless it uses an item too often.
  void close_option(int id);

  // What is left once the forced options are taken and the forbidden ones dropped. Items keep their numbers.
  Matrix restricted(const std::vector<int>& forced, const std::vector<int>& forbidden) const;

  // The ids of the options that would leave some needed item with none. Skips a very large matrix.
  std::vector<int> hopeless() const;

  // For each item, the lowest item that options connect it to.
  std::vector<int> components() const;
};

}  // namespace dovetile
