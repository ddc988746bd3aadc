// Cut the 4^n pairs into blocks, and keep one block of each symmetry class.
//
// A block fixes how many lines are white in the top, bottom, left and right halves, and on an odd
// board the colours of the middle row and column. Its pairs are all the ways to choose one pattern
// for each half, and they all have the same numbers of candidates. The eight symmetries of the
// board and the colour swap map blocks onto blocks, so about a sixteenth need searching.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <vector>

#include "pair.hpp"

namespace exact {

enum Half { kTop, kBottom, kLeft, kRight };
inline constexpr std::array kHalves = {kTop, kBottom, kLeft, kRight};

constexpr Half opposite(Half half) { return static_cast<Half>(half ^ 1); }

/// The lines of a half. A middle row belongs to the top, and a middle column to the left.
constexpr Lines lines_of(int n, Half half) {
  const int cut = (n + 1) / 2;
  const Lines lines = half == kTop || half == kLeft ? rows_between(0, cut) : rows_between(cut, n);
  return half == kTop || half == kBottom ? lines : lines << kMaxSize;
}

/// How many rows, or columns, are white before, on and after the middle of the board.
struct Census {
  int before, middle, after;
  std::strong_ordering operator<=>(const Census&) const = default;
};

struct Block {
  Census rows, cols;
  std::strong_ordering operator<=>(const Block&) const = default;
};

/// Calls `visit(block, size)` with the least block of each symmetry class, and the class's size.
void for_each_block_class(int n, const std::function<void(Block, int)>& visit);

/// For each half, the sets of its lines that may be white. Neighbours differ in two lines.
using Patterns = std::array<std::vector<Lines>, kHalves.size()>;

Patterns patterns_of(int n, Block block);

/// A pair of a block, as the index of its pattern in each half.
using Choice = std::array<int, kHalves.size()>;

/// How many pairs the patterns make.
inline std::int64_t size_of(const Patterns& patterns) {
  std::int64_t size = 1;
  for (const auto& choices : patterns) size *= std::ssize(choices);
  return size;
}

inline Pair pair_of(const Patterns& patterns, const Choice& choice) {
  Pair pair = 0;
  for (const Half half : kHalves) pair |= patterns[half][choice[half]];
  return pair;
}

}  // namespace exact
