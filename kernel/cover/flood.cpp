#include "flood.hpp"

#include <utility>

#include "processor.hpp"

namespace dovetile {
namespace {

using Block = Flood::Block;
using Node = Flood::Node;

constexpr std::size_t kBlocks = 128;  // for one round
constexpr int kWindowBytes = 8, kStockBytes = 3;
constexpr std::size_t kMostWords = 16;  // of moves

// Starts from the first block. The numbers of bytes are constants, so that the look-ups unroll, in the usual
// case of one word of moves. With WindowBytes 0 they come from the tables, and a child takes a node a word.
template <int WindowBytes, int StockBytes>
std::optional<Word> rounds(const SweepTables& tables, Block* now, Word most, Word& steps) {
  constexpr bool kUsual = WindowBytes > 0;
  const std::size_t window_bytes = kUsual ? WindowBytes : tables.window_bytes;
  const std::size_t stock_bytes = kUsual ? StockBytes : tables.stock_bytes;
  const std::size_t words = kUsual ? 1 : tables.choice_words;
  const SweepTables::Position* const positions = tables.positions.data();
  const std::size_t end = tables.positions.size() - 1;
  const Word *const moves = tables.moves.data(), guards = tables.guards[0];
  Block *later = now + kBlocks, *last = now + 1;
  Word found = 0;

  // Looks up the moves of the children in a block. As a loop of its own, it lets many look-ups overlap.
  const auto finish = [&](Block& block, Node* out) {
    Word open = 0;
    while (out != block.nodes) {
      Node* const child = (out -= 1 + words) + 1;
      const Word window = child->window, stock = child->stock, position = child->position;
      if (position == end) found += tables.stock_suffices(&child->stock);
      for (std::size_t w = words; w--;) {
        const Word* table = positions[position].table + 256 * (window_bytes + stock_bytes) * w;
        Word fits = stock & guards ? 0 : ~Word{0};
        for (std::size_t b = 0; b < window_bytes; ++b) fits &= (table + 256 * b)[window >> 8 * b & 255];
        table += 256 * window_bytes;
        for (std::size_t b = 0; b < stock_bytes; ++b) fits &= (table + 256 * b)[stock >> 8 * b & 255];
        if (w) child[w] = *child;
        child[w].choices = fits;
        child[w].moves = moves + 2 * (positions[position].first + 64 * w);
        open = 2 * open + (fits != 0);
      }
      open = 2 * open + (out->choices != 0);
    }
    block.open = open;
  };

  for (; last != now; std::swap(now, later)) {
    Block* block = later;
    Node* out = block->nodes;
    for (const Block* from = now; from != last; ++from) {
      if ((steps += count_bits(from->open)) > most || block + 2 * words + 4 > later + kBlocks)
        return std::nullopt;
      for (Word left = from->open; left; left &= left - 1, out += 1 + words) {
        if (out + words >= block->nodes + 64) finish(*block, out), out = (++block)->nodes;
        const Node& node = from->nodes[lowest_bit(left)];
        const Word window = node.window, stock = node.stock, choices = node.choices, position = node.position;
        const Word* move = node.moves + 2 * lowest_bit(choices);
        const Word filled = window | move[0], step = lowest_bit(~filled) + 1;
        out[0] = {window, stock, choices & (choices - 1), position, node.moves};
        out[1].window = filled >> step, out[1].stock = stock + move[1], out[1].position = position + step;
      }
    }
    finish(*block, out);
    last = block + (block->open != 0);
  }
  return found;
}

#ifdef DOVETILE_AVX2
template <int WindowBytes, int StockBytes>
DOVETILE_AVX2 std::optional<Word> rounds_avx2(const SweepTables& tables, Block* now, Word most, Word& steps) {
  return rounds<WindowBytes, StockBytes>(tables, now, most, steps);
}
#endif

template <int... N>
Flood::Rounds rounds_for(const SweepTables& tables, std::integer_sequence<int, N...>) {
  const bool usual = tables.choice_words == 1 && tables.stock_bytes <= kStockBytes;
  const std::size_t n = usual ? 1 + tables.stock_bytes * kWindowBytes + tables.window_bytes - 1 : 0;
#ifdef DOVETILE_AVX2
  constexpr Flood::Rounds kFast[] = {rounds_avx2<0, 0>,
                                     rounds_avx2<N % kWindowBytes + 1, N / kWindowBytes>...};
  if (path_in_use >= kAvx2) return kFast[n];
#endif
  constexpr Flood::Rounds kPlain[] = {rounds<0, 0>, rounds<N % kWindowBytes + 1, N / kWindowBytes>...};
  return kPlain[n];
}

}  // namespace

Flood::Flood(const SweepTables& tables) : tables_(tables) {
  if (tables.window_words > 1 || tables.stock_words > 1 || tables.choice_words > kMostWords) return;
  rounds_ = rounds_for(tables, std::make_integer_sequence<int, kWindowBytes*(kStockBytes + 1)>{});
  blocks_.reset(new Block[2 * kBlocks]);
}

std::optional<Word> Flood::count(int position, const Word* state, const Word* choices, Word most,
                                 Word& steps) {
  Block& block = blocks_[0];
  block.open = 0;
  for (std::uint32_t w = 0; w < tables_.choice_words; ++w) {
    const Word* moves = tables_.moves.data() + 2 * (tables_.positions[position].first + 64 * w);
    block.nodes[w] = {state[0], state[1], choices[w], static_cast<Word>(position), moves};
    block.open |= Word{choices[w] != 0} << w;
  }
  return rounds_(tables_, &block, steps + most, steps);
}

}  // namespace dovetile
