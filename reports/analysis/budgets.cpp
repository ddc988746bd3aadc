#include "reports/analysis/budgets.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace truce {
namespace {

constexpr double kMiss = std::numeric_limits<double>::infinity();
constexpr double kMissShare = 0.05;

/// Midway, as a ratio, between the least budget that would do and twice that.
constexpr double kHeadroom = 1.4;

/// To two significant digits, and whole microseconds.
double rounded_up(double time_s) {
  const double microseconds = std::max(time_s * 1e6, 1.0);
  const double step = std::max(std::pow(10, std::floor(std::log10(microseconds)) - 1), 1.0);
  return std::ceil((microseconds / step) - 1e-9) * step / 1e6;
}

/// Empty if the cell can bear no advice: a trial failed, or enough were disturbed to matter.
std::vector<double> times_to_record(const Cell& cell) {
  const double most_disturbed = kMissShare / 2 * static_cast<double>(cell.trials.size());
  if (cell.failed() || static_cast<double>(cell.disturbed) > most_disturbed) return {};
  std::vector<double> times;
  for (const Trial* trial : cell.trials) {
    if (!trial->disturbed) times.push_back(trial->time_to_record_s.value_or(kMiss));
  }
  return times;
}

/// Whether a solver's search depends on its budget, as a cooling schedule may. Its times at one
/// budget then say nothing of another. The sign is that the same seeds take much longer with more
/// budget, or miss with less although they had the time.
bool paces_itself(std::span<const Series> entrant, std::size_t instance) {
  for (std::size_t budget = 1; budget < entrant.size(); ++budget) {
    const Cell& less = entrant[budget - 1].cells[instance];
    const Cell& more = entrant[budget].cells[instance];
    std::size_t comparable = 0;
    std::size_t unlike = 0;
    for (std::size_t seed = 0; seed < std::min(less.trials.size(), more.trials.size()); ++seed) {
      const double with_less = less.trials[seed]->time_to_record_s.value_or(kMiss);
      const double with_more = more.trials[seed]->time_to_record_s.value_or(kMiss);
      if (less.trials[seed]->disturbed || (with_less == kMiss && with_more > less.budget_s / 2)) {
        continue;
      }
      ++comparable;
      unlike += with_less == kMiss || with_more > 2 * with_less;
    }
    // A few seeds can be the machine's doing, unless there are no more.
    if (unlike * 2 > comparable && unlike >= std::min<std::size_t>(3, less.trials.size())) {
      return true;
    }
  }
  return false;
}

/// Whether more seeds could yet show a hit rate of 95%.
bool is_promising(const Cell& cell) {
  const std::vector<double> times = times_to_record(cell);
  const auto misses = static_cast<std::size_t>(std::ranges::count(times, kMiss));
  return !times.empty() &&
         static_cast<double>(misses) <= kMissShare * static_cast<double>(times.size()) &&
         misses <= misses_allowed(kAdviceSeeds, kMissShare);
}

}  // namespace

std::optional<BudgetAdvice> advise_from_times(std::vector<double> times_s, double budget_s) {
  if (times_s.empty()) return std::nullopt;
  std::ranges::sort(times_s, std::greater());
  const std::optional<std::size_t> allowed = misses_allowed(times_s.size(), kMissShare);
  // The first holds for any distribution, and the second leaves room for a slower moment.
  const double surely_enough = times_s[allowed.value_or(0)];
  const double percentile =
      times_s[static_cast<std::size_t>(kMissShare * static_cast<double>(times_s.size() - 1))];
  if (surely_enough == kMiss) return std::nullopt;
  const double enough = rounded_up(std::max(surely_enough, kHeadroom * percentile));
  return BudgetAdvice{std::min(enough, budget_s), times_s.size(), allowed.has_value()};
}

std::optional<BudgetAdvice> advise_budget(std::span<const Series> entrant, std::size_t instance) {
  const bool paced = paces_itself(entrant, instance);
  std::optional<BudgetAdvice> best;
  for (const Series& series : entrant) {
    const Cell& cell = series.cells[instance];
    std::optional<BudgetAdvice> advice = advise_from_times(times_to_record(cell), cell.budget_s);
    if (!advice || (best && best->seeds >= advice->seeds)) continue;
    if (paced) advice->budget_s = cell.budget_s;
    best = advice;
  }
  return best;
}

std::vector<std::optional<BudgetAdvice>> advise_budgets(std::span<const Series> entrant) {
  std::vector<std::optional<BudgetAdvice>> all(entrant.front().cells.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = advise_budget(entrant, i);
  return all;
}

std::optional<std::size_t> budget_to_sample(std::span<const Series> entrant, std::size_t instance) {
  const auto promising = [&](const Series& series) { return is_promising(series.cells[instance]); };
  const auto least = std::ranges::find_if(entrant, promising);
  if (least == entrant.end()) return std::nullopt;

  // Where a hit ends the trial, the largest budget costs no more and misses least.
  const bool stops = least->result->plan.settings.stops_at(*least->cells[instance].instance);
  const bool largest = stops && promising(entrant.back()) && !paces_itself(entrant, instance);
  return (largest ? entrant.back() : *least).place.budget;
}

}  // namespace truce
