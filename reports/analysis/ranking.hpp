// Who leads. Rivals that the comparison cannot tell apart share a rank.
#pragma once

#include "reports/analysis/standings.hpp"

namespace truce {

/// Positions in `rivals`, best first, in groups that cannot be told from their first member. Scores
/// make the groups, and times then split them.
std::vector<std::vector<std::size_t>> rank_groups(
    const std::vector<std::span<const SeedFigures>>& rivals);

struct Ranked {
  const Series* series = nullptr;
  std::optional<std::size_t> rank;  ///< from 1; none if a trial failed or is missing
  bool shared = false;
};

/// For series over the same instances, best first.
std::vector<Ranked> ranks(std::span<const Series> all);

/// The same order alone.
std::vector<const Series*> ranked(std::span<const Series> all);

/// Two series, and how the first compares with the second.
struct Duel {
  const Series* first = nullptr;
  const Series* second = nullptr;
  Comparison comparison;
};

/// The leader against the best of the other entrants, if two have a rank.
std::optional<Duel> leading_duel(std::span<const Series> all);

}  // namespace truce
