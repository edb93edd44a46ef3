#include "restarts.hpp"

namespace dovetile {
namespace {

constexpr Word kNodes = 500;  // in the shortest dive
constexpr int kLesson = 32;   // the weight that an item gains by being left over
constexpr int kFading = 64;   // a weight loses one part in this many with each dive
constexpr int kNoise = 128, kSnug = 256;
constexpr Word kFromRoot = 4;  // one dive in so many starts from nothing

}  // namespace

std::optional<std::vector<int>> Restarts::run(Word work) {
  if (!last_node_) {
    dive.seal();
    last_node_ = kNodes + dive.items.size();  // the first dive has no weights, so any solution can come
  }
  for (const Word last_work = dive.work + work; dive.work < last_work;) {
    const Dive::Outcome outcome = dive.run(last_node_, last_work);
    if (outcome == Dive::Outcome::found) return dive.chosen();
    if (outcome == Dive::Outcome::exhausted || dive.nodes >= last_node_) restart();
  }
  return std::nullopt;
}

void Restarts::restart() {
  for (Dive::Item& item : dive.items) item.weight -= item.weight / kFading, item.blame /= 2;
  for (int item : dive.unmet) dive.items[item].weight += kLesson;
  dive.work += 100 + dive.items.size();
  dive.noise = kNoise, dive.snug = kSnug;
  dive.retreat(dives_++ % kFromRoot ? dive.random.below(dive.depth() + 1) : 0);
  if ((count_ & (Word{0} - count_)) == length_)
    ++count_, length_ = 1;
  else
    length_ *= 2;
  last_node_ = dive.nodes + kNodes * length_ + dive.items.size();
}

}  // namespace dovetile
