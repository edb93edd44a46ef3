#include "site.hpp"

namespace dovetile {

void Site::survey() {
  if (!codes.empty() && codes.back() < Code{16} * cells() + 1'000'000) {
    table_.assign(codes.back() + 1, -1);
    for (int cell = 0; cell < cells(); ++cell) table_[codes[cell]] = cell;
  }
  depth.assign(cells(), -1);
  order.clear();
  order.reserve(cells());
  for (int root = cells() - 1; root >= 0; --root) {
    if (depth[root] >= 0) continue;
    depth[root] = order.empty() ? 0 : depth[order.back()] + 1;
    order.push_back(root);
    for (std::size_t next = order.size() - 1; next < order.size(); ++next) {
      const int cell = order[next];
      for (Code step : steps[kind(cell)])
        if (const int other = cell_of(cell, step); other >= 0 && depth[other] < 0)
          depth[other] = depth[cell] + 1, order.push_back(other);
    }
  }
  std::reverse(order.begin(), order.end());
}

}  // namespace dovetile
