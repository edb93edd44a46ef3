#include "edges/board.hpp"

#include <algorithm>
#include <limits>
#include <new>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace dovetile::edges {
namespace {

constexpr Word kDirectKeys = 4096;  // with no more keys than this, each has a chain of its own
constexpr std::size_t kMostEntries = std::numeric_limits<Int>::max();

void require(bool holds) {
  if (!holds) throw std::invalid_argument("inconsistent edge-matching problem");
}

void require_within(const Ints& values, Int least, std::size_t end) {
  for (Int value : values) require(value >= least && value < static_cast<std::int64_t>(end));
}

// Whether two of these sides meet at a corner.
bool is_corner(int sides) { return (sides & 0b0101) && (sides & 0b1010); }

}  // namespace

Board::Board(Problem given) : problem(std::move(given)) {
  check();
  gap_type = static_cast<Int>(problem.copies.size());
  gap_label = static_cast<Int>(problem.inside.size());
  radix_ = static_cast<Word>(gap_label) + 1;
  if (problem.ranking.empty()) {
    problem.ranking.resize(problem.copies.size());
    std::iota(problem.ranking.begin(), problem.ranking.end(), 0);
  }
  problem.copies.push_back(static_cast<Int>(problem.order.size()));
  problem.sides.insert(problem.sides.end(), 4, gap_label);
  shown.reserve(4 * problem.sides.size());
}

void Board::check() const {
  const std::size_t types = problem.copies.size(), labels = problem.inside.size();
  require(types < kMostEntries / 16 && problem.glue.size() < kMostEntries - 4);
  require(problem.sides.size() == 4 * types && problem.turns.size() == types);
  require(problem.outside.size() == labels && problem.mate_starts.size() == labels + 1);
  require(std::is_sorted(problem.mate_starts.begin(), problem.mate_starts.end()));
  require(problem.glue.size() % 4 == 0 && problem.order.size() <= problem.glue.size() / 4);
  require(problem.ranking.empty() || problem.ranking.size() == types);
  require_within(problem.ranking, 0, types);
  require_within(problem.inside, kNever, 2);
  require_within(problem.outside, kNever, 2);
  require_within(problem.sides, 0, labels);
  require_within(problem.mates, 0, labels);
  require_within(problem.mate_starts, 0, problem.mates.size() + 1);
  require_within(problem.glue, kBorder, problem.glue.size());
  require_within(problem.order, 0, problem.glue.size() / 4);
  for (const auto& [cell, moves] : problem.options) require_within(moves, 0, 4 * types);
}

void Board::plan() {
  const Int zero = static_cast<Int>(4 * problem.order.size());
  Ints step_of(problem.glue.size() / 4, -1), shared(256, -1);
  steps.reserve(problem.order.size());
  for (Int cell : problem.order) {
    Step step{{zero, zero, zero, zero}, 0, 0};
    Table table;
    for (int side = 0; side < 4; ++side) {
      const Int other = problem.glue[4 * cell + side];
      if (other == kBorder) {
        table.border |= 1 << side;
      } else if (step_of[other / 4] >= 0) {
        table.known |= 1 << side;
        step.from[step.known++] = 4 * step_of[other / 4] + other % 4;
      }
    }
    const auto own = problem.options.find(cell);
    if (own != problem.options.end()) table.options = &own->second;
    Int unshared = -1;
    Int& number = table.options ? unshared : shared[16 * table.border + table.known];
    if (number < 0) {
      number = static_cast<Int>(tables.size());
      tables.push_back(table);
    }
    step.table = number;
    step_of[cell] = static_cast<Int>(steps.size());
    steps.push_back(step);
  }
  count_spares();
}

void Board::allocate() {
  std::size_t total = 2;
  for (const Table& table : tables) total += table.size;
  if (total > kMostEntries) throw std::bad_alloc();
  entries.reserve(total);
  entries.push_back({});
  entries.push_back({0, 1, 4 * gap_type, 0});
  std::size_t all_heads = 0;
  for (Table& table : tables) {
    const int known = count_bits(static_cast<Word>(table.known));
    Word chains = known == 0 ? 1 : known == 1 ? radix_ : radix_ * radix_;
    if (chains > kDirectKeys) {
      table.multiplier = 0x9e3779b97f4a7c15;
      for (chains = 2, table.shift = 63; chains < table.size; chains *= 2) --table.shift;
    }
    table.first_head = all_heads;
    all_heads += static_cast<std::size_t>(chains);
  }
  heads.reserve(all_heads);
  for (std::size_t number = 0; number < tables.size(); ++number) {
    const std::size_t end = number + 1 < tables.size() ? tables[number + 1].first_head : all_heads;
    heads.resize(end, problem.gaps && !tables[number].options ? 1 : 0);
  }
}

bool Board::touches(Int label, Int other) const {
  if (label == gap_label || other == gap_label) return true;
  const auto mates = problem.mates.begin();
  return std::binary_search(mates + problem.mate_starts[label], mates + problem.mate_starts[label + 1],
                            other);
}

// A bit for each side of a type that may face the border.
int Board::outward(Int type) const {
  int sides = 0;
  for (int side = 0; side < 4; ++side)
    sides |= (problem.outside[problem.sides[4 * type + side]] != kNever) << side;
  return sides;
}

void Board::count_spares() {
  std::int64_t border = 0, corner = 0;
  for (Int type = 0; type < gap_type; ++type) {
    border += outward(type) ? problem.copies[type] : 0;
    corner += is_corner(outward(type)) ? problem.copies[type] : 0;
  }
  for (const Step& step : steps) {
    border -= tables[step.table].border != 0;
    corner -= is_corner(tables[step.table].border);
  }
  sparing_ = !problem.gaps && std::min(border, corner) >= 0 && std::max(border, corner) < 1 << 15;
  if (sparing_)
    spares_ = static_cast<Word>(border) << kBorderSpares | static_cast<Word>(corner) << kCornerSpares;
}

Word Board::cost(const Table& table, Int move) const {
  Word total = 0;
  for (int side = 0; side < 4; ++side) {
    const Int label = shown[4 * move + side];
    const Int cost = (table.border >> side & 1 ? problem.outside : problem.inside)[label];
    if (cost == kNever) return kForbidden;
    if (!(table.known >> side & 1)) total += static_cast<Word>(cost);
  }
  if (sparing_) {
    const int sides = outward(move / 4);
    total += Word{sides && !table.border} << kBorderSpares;
    total += Word{is_corner(sides) && !is_corner(table.border)} << kCornerSpares;
  }
  return total;
}

// Puts a move at the front of the chain of each key that it fits, and returns how many those are.
std::int64_t Board::enter(Table& table, Int move) {
  const Word price = cost(table, move);
  if (price == kForbidden) return 0;
  static const Int zero = 0;
  struct Mates {
    const Int* listed;
    Int count, with_gap;
  } mates[2] = {{&zero, 1, 1}, {&zero, 1, 1}};
  for (int side = 0, keyed = 0; side < 4 && keyed < 2; ++side) {
    if (!(table.known >> side & 1)) continue;
    const Int* starts = &problem.mate_starts[shown[4 * move + side]];
    mates[keyed++] = {problem.mates.data() + starts[0], starts[1] - starts[0],
                      starts[1] - starts[0] + problem.gaps};
  }
  const std::int64_t keys = std::int64_t{mates[0].with_gap} * mates[1].with_gap;
  if (pass_ == 0) {
    table.size += static_cast<std::size_t>(keys);
    return keys;
  }
  const auto label = [&](const Mates& of, Int index) {
    return index < of.count ? of.listed[index] : gap_label;
  };
  for (Int first = 0; first < mates[0].with_gap; ++first) {
    for (Int second = 0; second < mates[1].with_gap; ++second) {
      const Word both = key(label(mates[0], first), label(mates[1], second));
      Int& head = heads[table.head(both)];
      entries.push_back({both, price, move, head});
      head = static_cast<Int>(entries.size() - 1);
    }
  }
  return keys;
}

bool Board::prepare(std::int64_t work) {
  while (shown.size() < 4 * problem.sides.size()) {
    const std::size_t move = shown.size() / 4;
    for (std::size_t side = 0; side < 4; ++side)
      shown.push_back(problem.sides[move / 4 * 4 + (move + side) % 4]);
    if (--work < 0) return false;
  }
  if (steps.size() < problem.order.size()) plan();
  while (!ready() && work-- > 0) {
    if (table_ == tables.size()) {
      if (pass_++ == 0) allocate();
      table_ = 0;
      continue;
    }
    Table& table = tables[table_];
    const std::size_t moves = table.options ? table.options->size() : 4 * problem.turns.size();
    if (done_ == moves) {
      ++table_;
      done_ = 0;
      continue;
    }
    const std::size_t index = moves - ++done_;  // backwards, so that each chain runs forwards
    if (table.options) {
      work -= enter(table, (*table.options)[index]);
    } else if (const Int type = problem.ranking[index / 4]; problem.turns[type] >> index % 4 & 1) {
      work -= enter(table, 4 * type + static_cast<Int>(index % 4));
    }
  }
  return ready();
}

}  // namespace dovetile::edges
