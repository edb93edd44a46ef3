#include "flood.hpp"

#include <utility>

#include "search.hpp"

namespace dovetile {
namespace {

using Node = Flood::Node;

constexpr std::size_t kRoom = 4096;  // for the nodes of one round
constexpr int kWindowBytes = 8, kStockBytes = 5;

// The numbers of bytes are constants so that the look-ups unroll.
template <int WindowBytes, int StockBytes>
std::optional<Word> rounds(const SweepTables& tables, Node* now, Node* later, std::size_t size, Word most,
                           Word& steps) {
  const SweepTables::Position* const end = &tables.positions.back();
  const std::size_t words = tables.choice_words;
  const Word guards = tables.guards[0];
  Word found = 0;
  for (; size; std::swap(now, later)) {
    if (size * (words + 1) >= kRoom || (steps += size) > most) return std::nullopt;
    Node* out = later;
    for (const Node *node = now, *last = now + size; node != last; ++node) {
      const Word choices = node->choices;
      const Word* move = node->moves + 2 * lowest_bit(choices);
      const Word filled = node->window | move[0], stock = node->stock + move[1];
      const int step = lowest_bit(~filled) + 1;
      const Word window = filled >> step;
      const SweepTables::Position* position = node->position + step;
      *out = *node;
      out += (out->choices = choices & (choices - 1)) != 0;
      if (position == end) found += tables.stock_suffices(&(out->stock = stock));
      if (stock & guards) continue;
      const Word *table = position->table, *moves = position->moves;
      for (std::size_t w = 0;; table += 256 * (WindowBytes + StockBytes), moves += 2 * 64) {
        Word fitting = ~Word{0};
        for (int b = 0; b < WindowBytes; ++b) fitting &= table[256 * b + (window >> 8 * b & 255)];
        for (int b = 0; b < StockBytes; ++b)
          fitting &= table[256 * (WindowBytes + b) + (stock >> 8 * b & 255)];
        *out = {window, stock, fitting, moves, position};
        out += fitting != 0;
        if (++w == words) break;
      }
    }
    size = static_cast<std::size_t>(out - later);
  }
  return found;
}

#ifdef DOVETILE_AVX2
template <int WindowBytes, int StockBytes>
DOVETILE_AVX2 std::optional<Word> rounds_avx2(const SweepTables& tables, Node* now, Node* later,
                                              std::size_t size, Word most, Word& steps) {
  return rounds<WindowBytes, StockBytes>(tables, now, later, size, most, steps);
}
#endif

template <int... N>
Flood::Rounds rounds_for(std::size_t n, std::integer_sequence<int, N...>) {
#ifdef DOVETILE_AVX2
  constexpr Flood::Rounds kFast[] = {rounds_avx2<N % kWindowBytes + 1, N / kWindowBytes>...};
  if (use_avx2) return kFast[n];
#endif
  constexpr Flood::Rounds kPlain[] = {rounds<N % kWindowBytes + 1, N / kWindowBytes>...};
  return kPlain[n];
}

}  // namespace

Flood::Flood(const SweepTables& tables) : tables_(tables) {
  if (tables.window_words > 1 || tables.stock_words > 1 || tables.stock_bytes > kStockBytes) return;
  if (tables.choice_words >= kRoom / 4) return;
  rounds_ = rounds_for(tables.stock_bytes * kWindowBytes + tables.window_bytes - 1,
                       std::make_integer_sequence<int, kWindowBytes*(kStockBytes + 1)>{});
  nodes_.reset(new Node[2 * kRoom]);
}

std::optional<Word> Flood::count(int position, const Word* state, const Word* choices, Word most,
                                 Word& steps) {
  const SweepTables::Position& at = tables_.positions[position];
  std::size_t size = 0;
  for (std::size_t w = 0; w < tables_.choice_words; ++w)
    if (choices[w]) nodes_[size++] = {state[0], state[1], choices[w], at.moves + 2 * 64 * w, &at};
  return rounds_(tables_, nodes_.get(), nodes_.get() + kRoom, size, steps + most, steps);
}

}  // namespace dovetile
