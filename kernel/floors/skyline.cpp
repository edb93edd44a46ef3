#include "skyline.hpp"

#include <algorithm>
#include <climits>
#include <stdexcept>

namespace dovetile {
namespace {

// A choice is worth the sum of these, and its piece's weight.
constexpr int kSize = 256;     // for the largest piece, and for others in proportion
constexpr int kCorner = 24;    // for each corner that the open cells lose
constexpr int kNoise = 128;    // at most, at random
constexpr int kLesson = 8;     // the weight that a piece gains by being left over
constexpr int kFading = 32;    // a weight loses one part in this many with each dive
constexpr Word kNodes = 2000;  // in the shortest dive
constexpr Word kFromRoot = 4;  // one dive in so many starts from nothing

Skyline::Point size_of(const std::vector<Skyline::Point>& cells) {
  Skyline::Point size{1, 1, 1};
  for (const auto& cell : cells) {
    for (int axis = 0; axis < 3; ++axis) {
      if (cell[axis] < 0) throw std::invalid_argument("cells count from 0");
      size[axis] = std::max(size[axis], cell[axis] + 1);
    }
  }
  return size;
}

}  // namespace

// How many cells are open in a row, from this one on.
inline int Skyline::Axis::ahead(int from) const {
  std::size_t word = static_cast<std::size_t>(from) / 64;
  if (const Word closed = ~open[word] >> (from & 63)) return lowest_bit(closed);
  while (!~open[++word]) {
  }
  return static_cast<int>(64 * word) + lowest_bit(~open[word]) - from;
}

// How many are open in a row just before this one.
inline int Skyline::Axis::behind(int from) const {
  std::size_t word = static_cast<std::size_t>(from) / 64;
  Word closed = ~open[word] & ((Word{1} << (from & 63)) - 1);
  while (!closed) closed = ~open[--word];
  return from - 1 - static_cast<int>(64 * word) - highest_bit(closed);
}

// Closes a row of open cells if `sign` is 1, and opens a row of closed ones if it is -1.
inline void Skyline::Axis::flip(int start, int length, int sign) {
  const int end = start + length, before = behind(start), after = ahead(end);
  runs[std::min(kLong, before + length + after)] -= sign;
  runs[std::min(kLong, before)] += sign;
  runs[std::min(kLong, after)] += sign;
  while (start < end) {
    const int bits = std::min(end - start, 64 - (start & 63));
    open[start >> 6] ^= ~Word{0} >> (64 - bits) << (start & 63);
    start += bits;
  }
}

Skyline::Skyline(const std::vector<Point>& cells, const std::vector<std::array<int, 2>>& stock, Word seed)
    : size_(size_of(cells)),
      dimension_(size_[2] > 1 ? 3 : 2),
      open_cells_(static_cast<std::int64_t>(cells.size())),
      random_(seed) {
  if ((size_[0] + 64.0) * (size_[1] + 1.0) * (size_[2] + 1.0) > INT_MAX / 128)
    throw std::invalid_argument("the region's box is too large");
  for (int along = 0; along < dimension_; ++along) {
    Axis& axis = axes_[along];
    int stride = (size_[along] / 64 + 1) * 64;
    for (int other = 0; other < 3; ++other) {
      axis.stride[other] = other == along ? 1 : stride;
      if (other != along) stride *= size_[other];
    }
    axis.open.resize(stride / 64 + 1);
    for (const Point& cell : cells) axis.flip(axis.index(cell), 1, -1);
  }
  corners_.resize((size_[0] + 1) * (size_[1] + 1) * (size_[2] + 1));
  for (int corner : corners_of(cells)) corners_[corner] = 1;
  for (const auto& [least, most] : stock) pieces_.push_back({least, most, 0, 0, {}, {}, {}});
}

// The vertices that an odd number of these cells touch.
std::vector<int> Skyline::corners_of(const std::vector<Point>& cells) const {
  std::vector<int> touched, odd;
  for (const auto& [x, y, z] : cells)
    for (int k = 0; k < 1 << dimension_; ++k)
      touched.push_back(x + k % 2 + (size_[0] + 1) * (y + k / 2 % 2 + (size_[1] + 1) * (z + k / 4)));
  std::sort(touched.begin(), touched.end());
  for (int vertex : touched) {
    if (!odd.empty() && odd.back() == vertex)
      odd.pop_back();
    else
      odd.push_back(vertex);
  }
  return odd;
}

void Skyline::add_form(int number, const std::vector<Point>& cells) {
  Piece& piece = pieces_.at(number);
  Form form{number, size_of(cells), {}, {}};
  if (begun_ || cells.empty() || form.size[0] > size_[0] || form.size[1] > size_[1] ||
      form.size[2] > size_[2])
    throw std::invalid_argument("a form must fit the region's box, and come before the search");
  form.corners = corners_of(cells);
  piece.size = static_cast<int>(cells.size());
  std::vector<int> starts(cells.size()), length(cells.size());  // for each cell, how many runs it starts
  std::vector<std::pair<int, std::size_t>> line;
  for (int along = dimension_ - 1; along >= 0; --along) {
    line.clear();
    for (std::size_t n = 0; n < cells.size(); ++n) line.emplace_back(axes_[along].index(cells[n]) - 64, n);
    std::sort(line.begin(), line.end());
    std::vector<int> within(std::min(kLong, form.size[along] + 1));
    Word ending = 0;  // the sums of runs that follow each other in one line, and end with the latest
    int last_line = -1;
    for (std::size_t first = 0, end = 0; first < line.size(); first = end) {
      const auto [start, cell] = line[first];
      while (end < line.size() && line[end].first - start == static_cast<int>(end - first)) ++end;
      const int run = length[cell] = static_cast<int>(end - first);
      form.runs[along].push_back({start, run});
      ++starts[cell];
      if (last_line != start - cells[cell][along]) last_line = start - cells[cell][along], ending = 0;
      piece.lengths[along] |= ending = run < kLong ? (ending | 1) << run : 0;
      for (std::size_t most = run; most < within.size(); ++most) within[most] += run;
    }
    std::vector<int>& best = piece.within[along];
    const std::size_t both = std::max(best.size(), within.size());
    best.resize(both, best.empty() ? 0 : piece.size), within.resize(both, piece.size);
    for (std::size_t most = 0; most < both; ++most) best[most] = std::max(best[most], within[most]);
  }
  for (std::size_t n = 0; n < cells.size(); ++n)
    if (starts[n] == dimension_)
      piece.handles.push_back({static_cast<int>(forms_.size()), length[n], cells[n]});
  forms_.push_back(std::move(form));
}

void Skyline::begin() {
  for (int along = 0; along < dimension_; ++along) {
    std::vector<std::int64_t>& within = axes_[along].within;
    for (const Piece& piece : pieces_) within.resize(std::max(within.size(), piece.within[along].size()));
    for (Piece& piece : pieces_) {
      piece.within[along].resize(within.size(), piece.size);
      for (std::size_t most = 0; most < within.size(); ++most)
        within[most] += std::int64_t{piece.most} * piece.within[along][most];
    }
  }
  for (const Piece& piece : pieces_) {
    // A needed piece that has no form can never be laid.
    needed_cells_ += piece.least * (piece.size ? piece.size : open_cells_ + 1);
    largest_ = std::max(largest_, piece.size);
  }
  begun_ = true, fewest_open_ = open_cells_, last_node_ = kNodes;
}

bool Skyline::run(Word more) {
  if (!begun_) begin();
  for (const Word last_work = work + more; work < last_work;) {
    if (fresh_) {
      if (covered()) return true;
      fresh_ = false;
      if (open_cells_ && hopeful()) branch();
    }
    if (levels_.empty()) return true;
    if (nodes >= last_node_) {
      restart();
      continue;
    }
    Level& level = levels_.back();
    take_back(level);
    if (level.next == choices_.size()) {
      choices_.resize(level.first);
      levels_.pop_back();
    } else {
      // Choices are put in order only as they are needed, since most are never tried.
      const auto next = choices_.begin() + level.next++;
      std::iter_swap(next, std::min_element(next, choices_.end(), [](const Choice& a, const Choice& b) {
                       return a.cost < b.cost;
                     }));
      work += choices_.size() - level.next;
      move(next->laid, 1);
      level.taken = fresh_ = true, ++nodes;
    }
  }
  return false;
}

std::vector<Skyline::Laid> Skyline::laid() const {
  std::vector<Laid> laid;
  for (const Level& level : levels_)
    if (level.taken) laid.push_back(choices_[level.next - 1].laid);
  return laid;
}

// False if the pieces left cannot fill the open runs.
bool Skyline::hopeful() {
  if (needed_cells_ > open_cells_) return false;
  for (int along = 0; along < dimension_; ++along) {
    const Axis& axis = axes_[along];
    std::int64_t cells = 0;
    for (std::size_t most = 1; most < axis.within.size(); ++most)
      if ((cells += static_cast<std::int64_t>(most) * axis.runs[most]) > axis.within[most]) return false;
  }
  for (int along = 0; along < dimension_; ++along) {
    Word wanted = 0, sums = 1;
    for (int length = std::min(kLong - 1, size_[along]); length > 0; --length)
      wanted = (wanted | (axes_[along].runs[length] > 0)) << 1;
    work += 50;
    for (auto piece = pieces_.begin(); wanted & ~sums; ++piece) {
      if (piece == pieces_.end()) return false;
      for (int copy = 0; copy < piece->most; ++copy) {
        const Word before = sums;
        for (Word bits = piece->lengths[along]; bits; bits &= bits - 1) sums |= before << lowest_bit(bits);
        work += 4;
        if (sums == before) break;
      }
    }
  }
  return true;
}

// Finds the narrowest valley, and returns its length. The first open run is one, so there always is one.
int Skyline::valley(Point& start) {
  const Axis& axis = axes_[0];
  const int row = axis.stride[1] / 64, layer = axis.stride[2] / 64;
  int narrowest = INT_MAX;
  for (int z = 0, word = 1; z < size_[2]; ++z) {
    for (int y = 0; y < size_[1]; ++y) {
      const auto exposed = [&](int w) {
        return (y ? axis.open[w - row] : 0) | (z ? axis.open[w - layer] : 0);
      };
      for (int x = 0; x < 64 * row; x += 64, ++word) {
        const Word open = axis.open[word];
        for (Word bits = open & ~(open << 1 | axis.open[word - 1] >> 63 | exposed(word)); bits;
             bits &= bits - 1) {
          const int first = 64 * word + lowest_bit(bits), length = axis.ahead(first);
          int w = word;  // goes on to the first cell from here that is exposed, or past the run
          Word later = exposed(w) & ~Word{0} << lowest_bit(bits);
          while (!later && 64 * (w + 1) < first + length) later = exposed(++w);
          if (length < narrowest && (!later || 64 * w + lowest_bit(later) >= first + length))
            narrowest = length, start = {x + lowest_bit(bits), y, z};
        }
      }
    }
  }
  work += 2 * axis.open.size();
  return narrowest;
}

// Opens a level with every way to cover the start of the narrowest valley.
void Skyline::branch() {
  if (open_cells_ < fewest_open_) {
    fewest_open_ = open_cells_;
    left_over_.clear();
    for (std::size_t n = 0; n < pieces_.size(); ++n)
      if (pieces_[n].least > 0) left_over_.push_back(static_cast<int>(n));
  }
  Point start{};
  const int width = valley(start);
  const Axis& axis = axes_[0];
  levels_.push_back({choices_.size(), choices_.size(), false});
  for (const Piece& piece : pieces_) {
    if (!piece.most) continue;
    work += 6 * piece.handles.size();
    for (const Handle& handle : piece.handles) {
      if (handle.length > width) continue;
      const Form& form = forms_[handle.form];
      Point at;
      bool fits = true;
      for (int k = 0; k < 3; ++k) {
        at[k] = start[k] - handle.at[k];
        fits &= at[k] >= 0 && at[k] + form.size[k] <= size_[k];
      }
      if (!fits) continue;
      const int origin = axis.index(at);
      for (auto run = form.runs[0].begin(); fits && run != form.runs[0].end(); ++run, work += 2)
        fits = axis.ahead(origin + run->start) >= run->length;
      if (!fits) continue;
      const char* corners = &corners_[at[0] + (size_[0] + 1) * (at[1] + (size_[1] + 1) * at[2])];
      int worth = piece.weight + kSize * piece.size / largest_;
      worth += static_cast<int>((random_.next() >> 32) * kNoise >> 32);
      for (int corner : form.corners) worth += kCorner * (2 * corners[corner] - 1);
      choices_.push_back({-worth, {handle.form, at}});
      work += 20;
    }
  }
}

// Lays a form if `sign` is 1, and lifts it if it is -1.
void Skyline::move(const Laid& laid, int sign) {
  const Form& form = forms_[laid.form];
  Piece& piece = pieces_[form.piece];
  for (int along = 0; along < dimension_; ++along) {
    Axis& axis = axes_[along];
    const int origin = axis.index(laid.at);
    for (const Run& run : form.runs[along]) axis.flip(origin + run.start, run.length, sign);
    for (std::size_t most = 0; most < axis.within.size(); ++most)
      axis.within[most] -= sign * piece.within[along][most];
    work += 10 + 8 * form.runs[along].size();
  }
  char* corners = &corners_[laid.at[0] + (size_[0] + 1) * (laid.at[1] + (size_[1] + 1) * laid.at[2])];
  for (int corner : form.corners) corners[corner] ^= 1;
  needed_cells_ += (std::max(0, piece.least - sign) - std::max(0, piece.least)) * piece.size;
  piece.least -= sign, piece.most -= sign;
  open_cells_ -= sign * piece.size;
}

void Skyline::take_back(Level& level) {
  if (level.taken) move(choices_[level.next - 1].laid, -1);
  level.taken = false;
}

// Takes back some of the choices. Those that stay keep what they have left to try, so nothing is missed.
void Skyline::restart() {
  for (Piece& piece : pieces_) piece.weight -= (piece.weight + kFading - 1) / kFading;
  for (int piece : left_over_) pieces_[piece].weight += kLesson;
  const std::size_t depth = ++dives_ % kFromRoot ? random_.below(levels_.size()) : 0;
  for (; levels_.size() > depth; levels_.pop_back()) {
    take_back(levels_.back());
    choices_.resize(levels_.back().first);
  }
  if ((count_ & (Word{0} - count_)) == length_)
    ++count_, length_ = 1;
  else
    length_ *= 2;
  last_node_ = nodes + kNodes * length_;
  fewest_open_ = open_cells_, fresh_ = true;
  work += 100 + pieces_.size();
}

}  // namespace dovetile
