// The plain way to count an edge-matching puzzle: row by row, with pieces indexed by their north and west
// labels.
//
// Usage: row_scan WIDTH HEIGHT < pieces. Each piece is four labels, clockwise, with 0 on the border and
// nowhere else. Equal labels match. It prints the layouts and the nodes.

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

struct Turned {
  int piece, east, south;
};

int width, height, labels;
std::vector<std::vector<Turned>> fitting;  // by north, west, and whether east and south are on the border
std::vector<int> souths;
std::vector<char> used;
long long layouts, nodes;

int index(int north, int west, bool last_column, bool last_row) {
  return 4 * (north * labels + west) + 2 * last_column + last_row;
}

void fill(int x, int y, int west) {
  if (x == width) x = 0, ++y;
  if (y == height) {
    ++layouts;
    return;
  }
  const int north = souths[x];
  for (const Turned& turned : fitting[index(north, west, x == width - 1, y == height - 1)]) {
    if (used[turned.piece]) continue;
    ++nodes;
    used[turned.piece] = true;
    souths[x] = turned.south;
    fill(x + 1, y, turned.east);
    used[turned.piece] = false;
  }
  souths[x] = north;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) return 2;
  width = std::atoi(arguments[1]);
  height = std::atoi(arguments[2]);
  std::vector<std::array<int, 4>> pieces;
  for (std::array<int, 4> s; std::scanf("%d %d %d %d", &s[0], &s[1], &s[2], &s[3]) == 4;) {
    pieces.push_back(s);
    labels = std::max(labels, 1 + *std::max_element(s.begin(), s.end()));
  }
  fitting.resize(4 * labels * labels);
  for (int piece = 0; piece < static_cast<int>(pieces.size()); ++piece) {
    auto s = pieces[piece];
    do {
      fitting[index(s[0], s[3], s[1] == 0, s[2] == 0)].push_back({piece, s[1], s[2]});
      std::rotate(s.begin(), s.begin() + 1, s.end());
    } while (s != pieces[piece]);
  }
  souths.resize(width);
  used.resize(pieces.size());
  fill(0, 0, 0);
  std::printf("%lld %lld\n", layouts, nodes);
}
