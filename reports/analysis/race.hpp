// A sweep over a plugin's options is a race, as in irace. The settings share their seeds, and one
// that is clearly behind at the largest budget is dropped. The winner of a race owes something to
// luck, so the best two then meet on fresh seeds.
//
// A race is replayed from its trials, so the same code says what to run next and what came of it.
#pragma once

#include "reports/analysis/ranking.hpp"

namespace truce {

/// Each setting is named by its series at the largest budget.
struct Race {
  /// The seeds that each setting is due so far, at every budget.
  std::map<const Series*, std::size_t> seeds_due;
  std::vector<const Series*> dropped;
  std::vector<const Series*> finalists;  ///< once the race is over: its leader, then its second

  /// The finalists on fresh seeds, once those have run, with the better of them first.
  std::optional<Duel> final;
  /// Null until there is one. A plugin with one setting has won.
  const Series* winner = nullptr;
};

/// The seeds of a final, which follow those of the race.
std::size_t fresh_seeds(std::size_t race_seeds);

/// One for each plugin of an adaptive sweep, and none for any other result.
std::vector<Race> races(std::span<const Series> result);

/// The highest-ranked series whose entrant lost no race. Null if none has a rank.
const Series* best_of_sweep(std::span<const Series> sweep);

/// The seeds that an adaptive sweep is due so far for its races, by series.
std::vector<std::size_t> seeds_due(std::span<const Series> sweep, const std::vector<Race>& all);

}  // namespace truce
