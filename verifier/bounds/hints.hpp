// Guesses that make the checker fast. A proof holds whatever they are: the sieve forces them into
// range, and uses them only where the argument allows any value. A referee can skip hints.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "blocks.hpp"

namespace truce::bounds {

/// The sieve weighs a white candidate +p, and a black one -q, where p + q = kScale.
constexpr int kScale = 120;

/// For each diagonal, the amount that moves from the first quadrant of a side to the second: from
/// left to right in the top and bottom sides, and downwards in the left and right sides.
using Transfer = std::array<std::int16_t, kDiagonals>;

struct Hints {
  int p = 0;
  int effort = 0;                                  ///< rows to level for each entry of a table
  std::array<std::vector<Transfer>, 4> transfers;  ///< for each choice of each side
};

Hints guess_hints(const Sides& sides);

/// A way to divide a hard search in two: by whether a choice of `side` is in `first`.
struct Division {
  int side = kTop;
  std::vector<Lines> first;  ///< in ascending order
};

Division guess_division(const Sides& sides);

}  // namespace truce::bounds
