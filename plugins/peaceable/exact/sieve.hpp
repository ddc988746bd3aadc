// Rule out nearly all the pairs of a block without visiting them.
#pragma once

#include <functional>
#include <memory>

#include "blocks.hpp"

namespace exact {

class Sieve {
 public:
  using Visit = std::function<void(Pair)>;

  virtual ~Sieve() = default;

  /// Visits every pair of the patterns that has a board of `target` queens a side, and a few that
  /// do not, some more than once. The patterns of a half must all have equally many white lines.
  virtual void sift(const Patterns& patterns, int target, const Visit& visit) = 0;
};

template <int Bits>
std::unique_ptr<Sieve> make_sieve(int n, const Checkpoint& checkpoint);

}  // namespace exact
