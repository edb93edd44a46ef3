// Many short dives into one problem. Items that a dive leaves over gain weight, and so come earlier in the
// next: the awkward pieces go first, and the easy ones are kept for the end.
#pragma once

#include <optional>

#include "dive.hpp"

namespace dovetile {

class Restarts {
 public:
  explicit Restarts(Word seed) : dive(seed) {}

  // Does about this much work, and returns a solution if it meets one.
  std::optional<std::vector<int>> run(Word work);

  Dive dive;

 private:
  void restart();

  Word dives_ = 0, last_node_ = 0;
  Word count_ = 1, length_ = 1;  // Luby's sequence, by Knuth's reluctant doubling
};

}  // namespace dovetile
