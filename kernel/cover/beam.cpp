#include "beam.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <functional>
#include <numeric>

namespace dovetile {
namespace {

constexpr int kNat = 256;             // the score of e times as many ways
constexpr int kAreaScore = kNat / 2;  // of each item that is used: small pieces are easier to fit in late
constexpr std::size_t kFirstWidth = 16, kWidening = 3;
constexpr std::size_t kSamples = 256;  // the partial solutions that vote on the next berth

}  // namespace

std::unique_ptr<Beam> Beam::make(const ClashRoot& root, std::size_t bytes) {
  const ClashTable& table = *root.table;
  const Matrix& matrix = *table.matrix;
  const auto sorted = std::make_shared<Matrix>();  // the live options berth by berth, and then the fillers
  sorted->items = matrix.items;
  Ids ids, starts{0};
  const auto add = [&](int option) {
    sorted->entries.insert(sorted->entries.end(), matrix.option(option).begin(), matrix.option(option).end());
    sorted->close_option(static_cast<int>(ids.size()));
    ids.push_back(matrix.ids[option]);
  };
  std::vector<Word> left = root.live;
  for (std::size_t c = 0; c < table.real_columns; ++c) {
    const Word* users = table.all.column(c);
    Word taken = 0;
    for (std::size_t w = 0; w < left.size(); ++w) taken |= users[w * kLanes] & root.live[w] & ~left[w];
    if (taken) continue;
    for (std::size_t w = 0; w < left.size(); left[w] &= ~users[w * kLanes], ++w)
      for (Word bits = left[w] & users[w * kLanes]; bits; bits &= bits - 1)
        add(table.all.options[64 * w + lowest_bit(bits)]);
    starts.push_back(sorted->options());
  }
  const int options = sorted->options();
  if (!options || matrix.contradictory || std::any_of(left.begin(), left.end(), [](Word w) { return w; }))
    return nullptr;
  Ids fillers = table.fillers_for({});
  std::sort(fillers.begin(), fillers.end());
  for (int id : fillers) add(matrix.number_of(id));
  const auto own = ClashTable::make(sorted, bytes);
  const auto moved = [&] {
    return own->all.options.back() != options - 1;
  };  // some became fillers, or ceased to
  if (!own || own->all.options.size() != static_cast<std::size_t>(options) || moved()) return nullptr;
  return std::unique_ptr<Beam>(new Beam(own, std::move(ids), std::move(starts), bytes));
}

Beam::Beam(std::shared_ptr<const ClashTable> table, Ids ids, Ids starts, std::size_t bytes)
    : root_(table),
      frames_(table, work),
      ids_(std::move(ids)),
      starts_(std::move(starts)),
      logs_(ids_.size() + 1),
      most_width_(bytes / (starts_.size() * sizeof(Link) + 3 * sizeof(Candidate))),
      states_(starts_.size()),
      masks_(table->all.words + starts_.size()),
      places_(masks_.size()),
      sums_(masks_.size() + 1) {
  for (std::size_t ways = 1; ways < logs_.size(); ++ways)
    logs_[ways] = static_cast<int>(std::lround(kNat * std::log(ways)));
  states_[0] = {0, 0, frames_.root(root_.live)};
  begin_pass(kFirstWidth);
}

void Beam::begin_pass(std::size_t width) {
  width_ = width;
  overflowed_ = false;
  levels_.assign(1, {{0, -1}});
  for (std::size_t depth = 1; depth < states_.size(); ++depth) states_[depth].link = -1;
  open_.resize(starts_.size() - 1);
  std::iota(open_.begin(), open_.end(), 0);
  choose_berth();
}

// Starts on the lowest level. All its partial solutions fill the same berth, so that their scores compare.
void Beam::choose_berth() {
  next_ = 0;
  threshold_ = INT_MIN;
  if (open_.empty()) return;
  const std::size_t size = levels_.back().size();
  Ids ways(open_.size());
  for (std::size_t link = 0; link < size; link += 1 + size / kSamples) {
    const ClashNode& node = state(levels_.size() - 1, static_cast<int>(link)).node;
    for (std::size_t k = 0; k < open_.size(); ++k) {
      ends_.clear();
      gather(node, open_[k]);
      for (int word = 0; word < ends_[0]; ++word) ways[k] += count_bits(masks_[word]);
    }
    work += 10 * open_.size() + node.live.size();
  }
  std::swap(open_[std::min_element(ways.begin(), ways.end()) - ways.begin()], open_.back());
}

// Neighbours on a level mostly share their ancestors, so little has to be worked out again.
const Beam::State& Beam::state(std::size_t depth, int link) {
  State& own = states_[depth];
  if (own.link == link) return own;
  const auto [parent, option] = levels_[depth][link];
  const State& above = state(depth - 1, parent);
  frames_.take(above.node, option, own.node);
  own.area = above.area + static_cast<int>(root_.table->matrix->option(option).size());
  own.link = link;
  work += 30 + own.node.live.size() / 2;
  return own;
}

// Adds one berth to `masks_`, `places_` and `ends_`.
void Beam::gather(const ClashNode& node, int berth) {
  const int first = starts_[berth], last = starts_[berth + 1] - 1;
  int size = ends_.empty() ? 0 : ends_.back();
  for (int w = first / 64; first <= last && w <= last / 64; ++w) {
    Word bits = node.live[w];
    if (w == first / 64) bits &= ~Word{0} << first % 64;
    if (w == last / 64) bits &= ~Word{0} >> (63 - last % 64);
    masks_[size] = bits, places_[size] = w;
    size += bits != 0;
  }
  ends_.push_back(size);
}

// Scores each way to fill the next berth in one partial solution.
void Beam::extend(int link) {
  const State& parent = state(levels_.size() - 1, link);
  const ClashTable& table = *root_.table;
  const ClashLoops& loops = clash_loops();
  ends_.clear();
  for (int berth : open_) gather(parent.node, berth);
  const int last = ends_.back();
  ends_.pop_back();
  const int others = ends_.empty() ? 0 : ends_.back();
  work += 20 + 8 * open_.size();
  for (int word = others; word < last; ++word) {
    for (Word bits = masks_[word]; bits; bits &= bits - 1) {
      const int option = 64 * places_[word] + lowest_bit(bits);
      loops.running(&table.all.rows[option * table.all.words], places_.data(), masks_.data(), others,
                    sums_.data());
      int score = kAreaScore * (parent.area + static_cast<int>(table.matrix->option(option).size()));
      int before = 0, fewest = 1;
      for (int end : ends_) {
        const int ways = sums_[end] - std::exchange(before, sums_[end]);
        score += logs_[ways], fewest = std::min(fewest, ways);
      }
      ++nodes;
      work += 10 + others / 2 + ends_.size();
      if (!fewest || score <= threshold_) continue;
      candidates_.push_back({score, {link, option}});
      if (candidates_.size() >= 2 * width_) cut();
    }
  }
}

// Keeps the best candidates, in the order in which they came.
void Beam::cut() {
  if (candidates_.size() <= width_) return;
  Ids scores;
  for (const Candidate& candidate : candidates_) scores.push_back(candidate.score);
  std::nth_element(scores.begin(), scores.begin() + width_ - 1, scores.end(), std::greater<>());
  threshold_ = scores[width_ - 1];
  auto ties = std::count(scores.begin(), scores.begin() + width_, threshold_);
  std::size_t kept = 0;
  for (const Candidate& candidate : candidates_)
    if (candidate.score > threshold_ || (candidate.score == threshold_ && ties-- > 0))
      candidates_[kept++] = candidate;
  work += 20 * candidates_.size();
  candidates_.resize(kept);
  overflowed_ = true;
}

// Goes on to the next level, or to the next pass.
void Beam::descend() {
  cut();
  if (candidates_.empty()) {
    finished = !overflowed_ || width_ >= most_width_;
    return begin_pass(std::min(most_width_, kWidening * width_));
  }
  std::vector<Link>& level = levels_.emplace_back();
  level.reserve(candidates_.size());
  for (const Candidate& candidate : candidates_) level.push_back(candidate.link);
  candidates_.clear();
  open_.pop_back();
  choose_berth();
}

// With every berth filled, the other items may still be short. The complete search is the judge of that.
std::optional<Ids> Beam::solution(int link) {
  Ids options;
  for (std::size_t depth = levels_.size() - 1; depth; link = levels_[depth--][link].parent)
    options.push_back(levels_[depth][link].option);
  std::reverse(options.begin(), options.end());
  Clashes judge(root_, INT_MAX, options, {});
  judge.stats.listing = true;
  judge.run(1);
  work += judge.stats.work;
  if (judge.stats.solutions.empty()) return std::nullopt;
  options.insert(options.end(), judge.stats.solutions[0].begin(), judge.stats.solutions[0].end());
  for (int& option : options) option = ids_[option];
  return options;
}

std::optional<Ids> Beam::run(Word more) {
  for (const Word stop_at = work + more; !finished && work < stop_at;) {
    if (next_ == levels_.back().size()) {
      descend();
    } else if (const int link = static_cast<int>(next_++); !open_.empty()) {
      extend(link);
    } else if (auto found = solution(link)) {
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace dovetile
