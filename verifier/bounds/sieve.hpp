// The search of a block: it rules out nearly all pairs without visiting them (Lemma 5).
#pragma once

#include <functional>

#include "blocks.hpp"
#include "hints.hpp"

namespace truce::bounds {

struct Sieve {
  int target = 0;
  std::function<bool(Pair)> keep;  ///< returns true to stop the search
  std::function<Hints(const Sides&)> hints = guess_hints;
  std::function<Division(const Sides&)> division = guess_division;

  /// Calls `keep` for at least every pair of `sides` that has armies of `target`, until it returns
  /// true. Returns whether it did.
  bool search(const Sides& sides) const;
};

}  // namespace truce::bounds
