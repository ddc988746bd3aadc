// One step of ruin and recreate: clear a corner of its queens, and fill it afresh.
//
// A queen outside the corner pins its four lines. The other lines are free: they are shaken, and
// then flipped for as long as that helps. Nothing outside the corner can be lost. It costs O(n^2).
#pragma once

#include <span>
#include <truce/army_sizes.hpp>
#include <truce/random.hpp>
#include <utility>
#include <vector>

#include "position.hpp"

namespace truce::ruin {

/// The mean army size, less a penalty for imbalance. The minimum alone has too many plateaus.
inline double fitness(ArmySizes armies) {
  const double gap = armies.white - armies.black;
  return (armies.total() / 2.0) - (gap * gap / (armies.total() + 1));
}

/// The squares in rows [top, bottom) and columns [left, right).
struct Region {
  /// A rectangle in any corner. With sides under half the board's, it would free hardly a line.
  static Region random_corner(int n, Random& random) {
    const auto random_span = [&] {
      const int length = n - 1 - random.below((n + 1) / 2);
      return random.below(2) == 0 ? std::pair(0, length) : std::pair(n - length, n);
    };
    const auto [top, bottom] = random_span();
    const auto [left, right] = random_span();
    return {top, bottom, left, right};
  }

  int top, bottom, left, right;
};

/// The lines with no queen outside the region, in random order.
inline std::vector<Line> ruin(const Position& position, Region region, Random& random) {
  std::vector<int> cleared(position.lines());
  for (int row = region.top; row < region.bottom; ++row) {
    for (int col = region.left; col < region.right; ++col) {
      if (!position.holds_queen(row, col)) continue;
      for (const Line line : position.lines_through(row, col)) ++cleared[line];
    }
  }
  std::vector<Line> free;
  free.reserve(position.lines());
  for (Line line = 0; line < position.lines(); ++line) {
    if (cleared[line] != position.queens_on(line)) continue;
    free.push_back(line);
    std::swap(free.back(), free[random.below(static_cast<int>(free.size()))]);
  }
  return free;
}

/// Flips each free line with probability `shake`, and climbs from there to a local optimum.
inline void recreate(Position& position, std::span<const Line> free, double shake, Random& random) {
  for (const Line line : free) {
    if (random.unit() < shake) position.flip(line);
  }
  double height = fitness(position.armies());
  for (bool climbing = true; std::exchange(climbing, false);) {
    for (const Line line : free) {
      const double next = fitness(position.armies_after_flip(line));
      if (next <= height) continue;
      position.flip(line);
      height = next;
      climbing = true;
    }
  }
}

}  // namespace truce::ruin
