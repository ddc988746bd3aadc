// Checks the claim that no n x n board holds two peaceable armies of `target` queens each.
//
// docs/exact.md gives the argument, and says where each lemma stands in this folder. The checker
// was written from that argument alone: it shares no code with the `exact` plugin, and uses only
// the standard library.
#pragma once

#include <cstdint>
#include <optional>

#include "decide.hpp"

namespace truce::bounds {

constexpr int kSmallestBoard = 2;

/// There are 4^32 = 2^64 pairs on the largest board.
__extension__ using PairCount = unsigned __int128;

struct Finding {
  std::optional<Armies> counterexample;
  PairCount pairs_ruled_out = 0;  ///< symmetric copies included
  std::uint64_t near_misses = 0;  ///< pairs that passed the sieve
};

/// Checks one part of the claim, numbered from 0, and stops at a counterexample. The claim holds if
/// no part has one; they have then ruled out 4^n pairs together.
///
/// Throws std::invalid_argument unless 2 <= n <= 32, target >= 1 and 0 <= part < parts.
Finding check(int n, int target, int part, int parts);

}  // namespace truce::bounds
