// The budget to advise for an instance: one that reaches the record on at least 95% of fresh seeds,
// and is at most twice the least that would.
#pragma once

#include "reports/analysis/standings.hpp"

namespace truce {

/// So many times to the record place their 95th percentile to about 10%.
inline constexpr std::size_t kAdviceSeeds = 200;

struct BudgetAdvice {
  double budget_s = 0;
  std::size_t seeds = 0;   ///< that it rests on
  bool confirmed = false;  ///< whether they are enough to show a hit rate of 95%

  auto operator<=>(const BudgetAdvice&) const = default;
};

/// From the times to the record at one budget, with infinity for a miss. None if too many missed.
std::optional<BudgetAdvice> advise_from_times(std::vector<double> times_s, double budget_s);

/// From an entrant's series. Disturbed trials are left out.
std::optional<BudgetAdvice> advise_budget(std::span<const Series> entrant, std::size_t instance);

/// The advice for each instance.
std::vector<std::optional<BudgetAdvice>> advise_budgets(std::span<const Series> entrant);

/// The position of the budget at which more seeds would best improve that advice, if any would.
std::optional<std::size_t> budget_to_sample(std::span<const Series> entrant, std::size_t instance);

}  // namespace truce
