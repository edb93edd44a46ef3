#include "edges/batches.hpp"

#include <algorithm>
#include <stdexcept>

namespace dovetile::edges {
namespace {

// Copies of a type are taken in order, so only the first loose one counts.
inline Word firsts(Word loose, Word later_copies) { return loose & ~(loose << 1 & later_copies); }

}  // namespace

Packed::Packed(const Board& board) : board_(board) {
  if (!board.ready() || board.problem.gaps || board.gap_type > 64 || board.gap_label > 64) return;
  first_piece_.push_back(0);
  for (Int type = 0; type < board.gap_type; ++type) {
    const Int first = first_piece_.back(), copies = board.problem.copies[type];
    if (copies < 0 || copies > 64 - first) return;
    for (Int copy = 1; copy < copies; ++copy) later_copies_ |= Word{1} << (first + copy);
    first_piece_.push_back(first + copies);
  }
  while (board.gap_label > 1 << bits_) ++bits_;
  if (!place_labels()) return;
  for (const Table& table : board.tables) index(table);
  usable = true;
}

// Gives each side a place in the word of labels, from the step that lays it to the last that meets it.
bool Packed::place_labels() {
  const Int steps = static_cast<Int>(board_.steps.size());
  const Word mask = (Word{1} << bits_) - 1;
  Ints last_use(4 * board_.steps.size(), -1);
  for (Int number = 0; number < steps; ++number) {
    const Step& step = board_.steps[number];
    for (Int known = 0; known < step.known; ++known) last_use[step.from[known]] = number;
  }
  Ints holders(64 / bits_, -1);
  for (Int number = 0; number < steps; ++number) {
    const Step& step = board_.steps[number];
    Stage& stage = stages_.emplace_back();
    stage.table = step.table;
    stage.further = step.known > 2;
    for (int place = 0; place < static_cast<int>(holders.size()); ++place) {
      if (holders[place] < 0) continue;
      stage.open.emplace_back(holders[place], place * bits_);
      for (Int known = 0; known < step.known; ++known) {
        if (step.from[known] != holders[place]) continue;
        stage.shifts[known] = place * bits_;
        stage.masks[known] = mask;
      }
      if (last_use[holders[place]] > number) continue;
      stage.kept &= ~(mask << place * bits_);
      holders[place] = -1;
    }
    std::array<int, 4> places{-1, -1, -1, -1};
    for (int side = 0; side < 4; ++side) {
      if (last_use[4 * number + side] < 0) continue;
      const auto free = std::find(holders.begin(), holders.end(), -1);
      if (free == holders.end()) return false;
      *free = 4 * number + side;
      places[side] = static_cast<int>(free - holders.begin()) * bits_;
    }
    describe_moves(stage, places);
  }
  return true;
}

void Packed::describe_moves(Stage& stage, const std::array<int, 4>& places) {
  const Table& table = board_.tables[stage.table];
  for (Int number = 0; number < 4 * board_.gap_type; ++number) {
    Move move{0, board_.cost(table, number), {1, 1}};
    for (int side = 0, known = 0; side < 4; ++side) {
      const Int label = board_.shown[4 * number + side];
      if (places[side] >= 0) move.labels |= static_cast<Word>(label) << places[side];
      if (!(table.known >> side & 1) || known++ < 2) continue;
      Word& accepts = move.accepts[known - 3] = 0;
      for (Int other = 0; other < board_.gap_label; ++other)
        accepts |= Word{board_.touches(label, other)} << other;
    }
    stage.moves.push_back(move);
  }
}

void Packed::index(const Table& table) {
  auto& [rows, moves] = lookups_.emplace_back();
  const Int none = 1 << 2 * bits_, known = count_bits(static_cast<Word>(table.known));
  rows.assign(none + 1, {0, none, 0});
  for (Int first = 0; first < (known > 0 ? board_.gap_label : 1); ++first) {
    for (Int second = 0; second < (known > 1 ? board_.gap_label : 1); ++second) {
      const Word key = board_.key(first, second);
      for (Int at = board_.heads[table.head(key)]; at; at = board_.entries[at].next) {
        const Entry& entry = board_.entries[at];
        if (entry.key != key) continue;
        for (Int piece = first_piece_[entry.type()]; piece < first_piece_[entry.type() + 1]; ++piece) {
          Int row = second << bits_ | first;
          for (; rows[row].pieces >> piece & 1; row = rows[row].next) {
            if (rows[row].next != none) continue;
            rows[row].next = static_cast<Int>(rows.size());
            rows.push_back({0, none, 0});
          }
          if (!rows[row].pieces) {
            rows[row].first_move = static_cast<Int>(moves.size());
            moves.resize(moves.size() + 64);
          }
          rows[row].pieces |= Word{1} << piece;
          moves[rows[row].first_move + piece] = static_cast<std::uint8_t>(entry.move);
        }
      }
    }
  }
}

Batches::Batches(const Packed& packed, Int depth)
    : packed_(packed), top_(depth), last_(static_cast<Int>(packed.stages_.size()) - 1), level_(depth) {
  if (!packed.usable || depth < 0 || depth > last_) throw std::invalid_argument("batches cannot start here");
  sizes_.resize(last_ + 2);
  states_.resize(static_cast<std::size_t>(last_ + 2 - top_) * 2 * kBatch);
}

void Batches::feed(const Ints& left, const Ints& labels, Word slack) {
  const Packed::Stage& stage = packed_.stages_[top_];
  State state{0, 0, slack, 0, 0};
  for (Int type = 0; type < packed_.board_.gap_type; ++type) {
    for (Int copy = 1; copy <= left[type]; ++copy)
      state.loose |= Word{1} << (packed_.first_piece_[type + 1] - copy);
  }
  for (const auto& [side, shift] : stage.open) state.labels |= static_cast<Word>(labels[side]) << shift;
  state.row = static_cast<Int>((state.labels >> stage.shifts[0] & stage.masks[0]) |
                               (state.labels >> stage.shifts[1] & stage.masks[1]) << packed_.bits_);
  state.untried =
      packed_.lookups_[stage.table].rows[state.row].pieces & firsts(state.loose, packed_.later_copies_);
  if (state.untried) states(top_)[sizes_[top_]++] = state;
}

// Each of the last `count` states lays its next piece. To avoid a branch, every result is written out, but
// the output pointer advances only past those that are valid, so that the next result overwrites any other.
template <bool Further, bool Last>
void Batches::expand(int count, std::int64_t& nodes, std::int64_t& found) {
  const Packed::Stage &stage = packed_.stages_[level_], &after = packed_.stages_[level_ + !Last];
  const Packed::Row* const rows = packed_.lookups_[stage.table].rows.data();
  const Packed::Row* const rows_after = packed_.lookups_[after.table].rows.data();
  const std::uint8_t* const numbers = packed_.lookups_[stage.table].moves.data();
  const Packed::Move* const moves = stage.moves.data();
  const Word kept = stage.kept, later = packed_.later_copies_, mask0 = after.masks[0], mask1 = after.masks[1];
  const int shift0 = after.shifts[0], shift1 = after.shifts[1], bits = packed_.bits_;
  State* const end = states(level_) + sizes_[level_];
  State *rest = end - count, *child = states(level_ + 1) + sizes_[level_ + 1];
  std::int64_t laid = 0;
  for (const State* next = rest; next != end; ++next) {
    State state = *next;
    const Packed::Row row = rows[state.row];
    const Packed::Move& move = moves[numbers[row.first_move + lowest_bit(state.untried)]];
    const Word others = state.untried & (state.untried - 1), slack = state.slack - move.cost;
    Word fits = (slack & kGuards) == kGuards;
    if (Further) {
      fits &= move.accepts[0] >> (state.labels >> stage.shifts[2] & stage.masks[2]);
      fits &= move.accepts[1] >> (state.labels >> stage.shifts[3] & stage.masks[3]);
    }
    laid += static_cast<std::int64_t>(fits);
    if (!Last) {
      const Word loose = state.loose ^ state.untried ^ others, labels = (state.labels & kept) | move.labels;
      const Word key = (labels >> shift0 & mask0) | (labels >> shift1 & mask1) << bits;
      const Word untried = rows_after[key].pieces & firsts(loose, later);
      *child = {loose, labels, slack, untried, static_cast<Int>(key)};
      child += fits & (untried != 0);
    }
    const Word spent = Word{0} - (others == 0);
    state.untried = others | (spent & rows[row.next].pieces & firsts(state.loose, later));
    state.row ^= (state.row ^ row.next) & static_cast<Int>(spent);
    *rest = state;
    rest += state.untried != 0;
  }
  sizes_[level_] = static_cast<int>(rest - states(level_));
  sizes_[level_ + 1] = static_cast<int>(child - states(level_ + 1));
  nodes += laid;
  if (Last) found += laid;
}

bool Batches::step(bool flush, std::int64_t& work, std::int64_t& nodes, std::int64_t& found) {
  while (level_ > top_ && sizes_[level_] < kBatch) --level_;
  if (sizes_[level_] < kBatch) {
    if (!flush) return false;
    while (level_ < last_ && !sizes_[level_]) ++level_;
    if (!sizes_[level_]) return false;
  }
  const int count = std::min(sizes_[level_], kBatch);
  if (packed_.stages_[level_].further) {
    level_ == last_ ? expand<true, true>(count, nodes, found) : expand<true, false>(count, nodes, found);
  } else {
    level_ == last_ ? expand<false, true>(count, nodes, found) : expand<false, false>(count, nodes, found);
  }
  work -= count;
  if (sizes_[level_ + 1] >= kBatch) ++level_;
  return true;
}

}  // namespace dovetile::edges
