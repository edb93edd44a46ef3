#include "matching.hpp"

namespace dovetile {

Matching::Matching(std::shared_ptr<const Site> shared, bool scattered, Word seed)
    : site_(std::move(shared)), steps_(site_->kinds), mate_(site_->cells(), -1) {
  const Site& site = *site_;
  for (const Form& form : site.forms) {
    if (form.offsets.size() != 2) continue;
    steps_[form.kinds[0]].push_back(form.offsets[1]);
    steps_[form.kinds[1]].push_back(-form.offsets[1]);
  }
  Random random(seed);
  // Scattering pairs only some cells in each pass, since reading order alone gives the floor a slope.
  for (int sparseness = scattered ? 4 : 1; sparseness; sparseness /= 2) {
    for (int cell = 0; cell < site.cells(); ++cell) {
      const std::vector<Code>& steps = steps_[site.kind(cell)];
      if (mate_[cell] >= 0 || steps.empty()) continue;
      const Word draw = scattered ? random.next() : 0;
      if (draw & static_cast<Word>(sparseness - 1)) continue;
      for (std::size_t k = 0; k < steps.size() && mate_[cell] < 0; ++k) {
        const int other = site.cell_of(cell, steps[(k + (draw >> 40)) % steps.size()]);
        if (other >= 0 && mate_[other] < 0) mate_[cell] = other, mate_[other] = cell;
      }
    }
    work += 15 * mate_.size();
  }
}

void Matching::run(Word amount) {
  for (const Word last = work + amount; !finished && work < last; work += 50) {
    if (next_ < queue_.size())
      grow(queue_[next_++]);
    else if (grew_)
      begin_phase();
    else
      finished = true;
  }
}

void Matching::begin_phase() {
  root_.assign(mate_.size(), -1), parent_.assign(mate_.size(), -1), spent_.assign(mate_.size(), false);
  queue_.clear(), next_ = 0;
  for (int cell = 0; cell < site_->cells(); ++cell)
    if (mate_[cell] < 0 && !site_->optional[cell]) queue_.push_back(root_[cell] = cell);
  grew_ = odd_cycle = false;
  perfect = queue_.empty();
  work += 2 * mate_.size();
}

void Matching::grow(int cell) {
  const int root = root_[cell];
  if (spent_[root]) return;
  if (site_->optional[cell]) return flip(cell, -1);
  for (Code step : steps_[site_->kind(cell)]) {
    const int other = site_->cell_of(cell, step);
    if (other < 0 || parent_[other] >= 0) continue;
    if (root_[other] < 0 && mate_[other] >= 0) {
      root_[other] = root_[mate_[other]] = root, parent_[other] = cell;
      queue_.push_back(mate_[other]);
    } else if (root_[other] == root) {
      odd_cycle = true;
    } else if (root_[other] < 0 || !spent_[root_[other]]) {
      if (root_[other] < 0) root_[other] = other;  // a bare optional cell
      flip(cell, other), flip(other, cell);
      return;
    }
  }
}

// Gives an outer cell a new partner, and moves every pair between it and its root along by one.
void Matching::flip(int cell, int partner) {
  spent_[root_[cell]] = grew_ = true;
  for (int inner; (inner = std::exchange(mate_[cell], partner)) >= 0; partner = inner)
    cell = mate_[inner] = parent_[inner];
}

std::pair<std::vector<int>, std::vector<int>> Matching::crowd(int n) const {
  std::vector<int> crowd, near;
  std::vector<char> seen(mate_.size());
  for (int cell = 0; cell < site_->cells() && crowd.empty(); ++cell)
    if (mate_[cell] < 0 && !site_->optional[cell] && !n--) crowd.push_back(cell);
  for (std::size_t k = 0; k < crowd.size(); ++k) {
    for (Code step : steps_[site_->kind(crowd[k])]) {
      const int other = site_->cell_of(crowd[k], step);
      if (other < 0 || std::exchange(seen[other], true)) continue;
      if (mate_[other] < 0) return {};
      near.push_back(other), crowd.push_back(mate_[other]);
    }
  }
  return {crowd, near};
}

void Matching::lay_on(Floor& floor) const {
  const Site& site = *site_;
  const int forms = static_cast<int>(site.forms.size());
  for (int cell = 0; cell < site.cells(); ++cell) {
    if (mate_[cell] < 0 && site.optional[cell]) floor.put(forms - site.kinds + site.kind(cell), cell);
    for (int form = 0; mate_[cell] > cell && form < forms - site.kinds; ++form)
      if (site.cell_of(cell, site.forms[form].offsets.back()) == mate_[cell] && floor.put(form, cell)) break;
  }
}

}  // namespace dovetile
