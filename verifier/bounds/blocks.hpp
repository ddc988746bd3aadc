// Pairs, the blocks that they fall into, and the symmetries between blocks (Lemmas 1 and 7).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "split.hpp"

namespace truce::bounds {

/// A set of rows or of columns: bit i is line i.
using Lines = std::uint32_t;
constexpr bool has(Lines lines, int line) { return (lines >> line & 1) != 0; }

/// The white rows and the white columns. All other rows and columns are black.
struct Pair {
  Lines rows = 0;
  Lines columns = 0;
  auto operator<=>(const Pair&) const = default;
};

/// How many lines are white before the middle line, on it (never, if n is even) and after it.
struct Counts {
  int before = 0;
  int middle = 0;
  int after = 0;
  auto operator<=>(const Counts&) const = default;
};

/// All pairs with these counts.
struct Block {
  Counts rows;
  Counts columns;
  auto operator<=>(const Block&) const = default;
};

/// The least block of a class of symmetric blocks, and the number of blocks in that class.
struct BlockClass {
  Block block;
  int size = 0;
};

std::vector<BlockClass> block_classes(int n);

/// Half of the rows or columns, with the choices of its white lines, all of one size.
struct Side {
  Span span;
  std::vector<Lines> choices;
};

/// A pair of a block is one choice from each side. A middle line is in the top or the left side.
enum SideName { kTop, kBottom, kLeft, kRight };
using Sides = std::array<Side, 4>;

Sides sides_of(int n, const Block& block);

/// The squares whose row and column are both white, and both black: w and b.
struct Candidates {
  int white = 0;
  int black = 0;
};

/// The candidates of each pair of these sides.
Candidates candidates_of(const Sides& sides);

/// The least excess that armies of `target` need, if candidates weigh +p and -q (Lemma 2).
constexpr int needed_excess(int target, Candidates candidates, int p, int q) {
  return 2 * (p + q) * target - p * candidates.white - q * candidates.black;
}

}  // namespace truce::bounds
