// Decides one pair exactly, by branching on the colours of diagonals (docs/exact.md, Lemma 6).
#pragma once

#include <optional>
#include <vector>

#include "blocks.hpp"

namespace truce::bounds {

struct Square {
  int row = 0;
  int column = 0;
};

/// Queens at peace. The armies may differ in size.
struct Armies {
  std::vector<Square> white;
  std::vector<Square> black;
};

/// Armies of at least `target` each on the candidates of the pair, or nothing if there are none.
std::optional<Armies> decide(int n, int target, Pair pair);

}  // namespace truce::bounds
