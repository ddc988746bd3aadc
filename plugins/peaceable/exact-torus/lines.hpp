// The lines of a torus, as bits.
//
// The square (row, col) lies on diagonal col - row and on anti-diagonal col + row, modulo n.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>

namespace exact_torus {

inline constexpr int kMaxSize = 27;

/// The white lines of one direction. The others are black.
using Lines = std::uint32_t;

constexpr Lines all_lines(int n) { return (Lines{1} << n) - 1; }
constexpr bool contains(Lines lines, int line) { return ((lines >> line) & 1) != 0; }

/// Moves each line `steps` places up, for `steps` from 0 to n.
constexpr Lines rotated(int n, Lines lines, int steps) {
  return ((lines << steps) | (lines >> (n - steps))) & all_lines(n);
}

/// A choice of the white rows and the white columns. A square is a candidate for an army if its
/// row and its column both have that colour.
struct Pair {
  Lines rows;
  Lines cols;
};

/// Called often during long work, which it may end by throwing.
using Checkpoint = std::function<void()>;

}  // namespace exact_torus
