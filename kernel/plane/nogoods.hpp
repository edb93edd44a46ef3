// Sets of tiles that a search has shown cannot all lie in the patch that it looks for.
#pragma once

#include <unordered_map>

#include "plane/grid.hpp"

namespace dovetile::plane {

// As with a SAT solver's watched literals, each set watches one of its tiles that is not laid, and is looked
// at only when that tile is laid.
class Nogoods {
 public:
  void clear() { places_.clear(), laid_.clear(), stored_ = 0; }

  // Notes the next tile. Returns the numbers of the tiles in a set that it completes, or nothing.
  std::vector<int> lay(const Pose& pose, Work& work) {
    Place& place = places_[(std::int64_t{pose.y} * kSpan + pose.x) * 64 + pose.motion];
    laid_.push_back(&place);
    if (place.tile >= 0) return {};
    place.tile = count(laid_) - 1;
    for (; !place.waiting.empty(); place.waiting.pop_back()) {
      Set& set = place.waiting.back();
      const auto absent = std::find_if(set.begin(), set.end(), [](Place* other) { return other->tile < 0; });
      work += 4 + (absent - set.begin());
      if (absent == set.end()) return tiles_of(set);
      (*absent)->waiting.push_back(std::move(set));
    }
    return {};
  }

  // Takes up the tiles from `first` on. If `blame` is given, the tiles that it flags become a set.
  void take_up(int first, const std::vector<char>* blame) {
    Set set;
    for (int tile = first; blame && tile > 0; --tile)
      if ((*blame)[tile]) set.push_back(laid_[tile]);
    for (; count(laid_) > first; laid_.pop_back())
      if (laid_.back()->tile == count(laid_) - 1) laid_.back()->tile = -1;
    if (set.empty() || count(set) > kLargest || set[0]->tile >= 0) return;
    if (++stored_ > kMost) {
      for (auto& [key, place] : places_) place.waiting = {};
      stored_ = 0;
    }
    set[0]->waiting.push_back(set);
  }

 private:
  struct Place;
  using Set = std::vector<Place*>;
  struct Place {
    int tile = -1;  // the first tile that has this pose
    std::vector<Set> waiting;
  };
  static constexpr int kLargest = 30;    // a larger set seldom comes back
  static constexpr int kMost = 200'000;  // then all are forgotten, which bounds the memory
  static constexpr std::int64_t kSpan = std::int64_t{1} << 28;

  static std::vector<int> tiles_of(const Set& set) {
    std::vector<int> tiles;
    for (const Place* place : set) tiles.push_back(place->tile);
    return tiles;
  }

  std::unordered_map<std::int64_t, Place> places_;
  std::vector<Place*> laid_;
  int stored_ = 0;
};

}  // namespace dovetile::plane
