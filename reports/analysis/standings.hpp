// Trials summed up: into runs, into cells over seeds, and into ranked series. The one place where
// a score is computed.
#pragma once

#include "reports/analysis/statistics.hpp"
#include "reports/results/result.hpp"

namespace truce {

enum class RunStatus { ok, incomplete, failed };

std::string_view name_of(RunStatus status);

/// The trials over a suite for one entrant, budget and seed.
struct Run {
  Place place;
  RunStatus status = RunStatus::ok;
  std::optional<double> score;             ///< the mean ratio, if the status is ok
  std::optional<double> time_to_record_s;  ///< summed over the instances, if all were reached
};

/// One instance for one entrant and budget, over the seeds that have run.
struct Cell {
  const Instance* instance = nullptr;
  double budget_s = 0;
  std::vector<const SavedTrial*> trials;
  const SavedTrial* shown = nullptr;  ///< the first that failed, or else the best
  std::size_t hits = 0;               ///< seeds that reached the record
  std::size_t late = 0;
  Estimate ratio;  ///< late and failed trials count as 0
  Estimate hit_share;
  double mean_value = 0;
  std::int64_t worst_value = 0;
  std::optional<double> time_to_record_s;  ///< the mean, if every seed reached it

  bool failed() const { return shown != nullptr && shown->failed(); }
};

/// One entrant at one budget.
struct Series {
  const Result* result = nullptr;
  Place place;
  std::string label;
  std::vector<Run> runs;
  std::vector<Cell> cells;
  RunStatus status = RunStatus::ok;
  std::optional<Estimate> score;  ///< over the seeds, if every run has one
  std::optional<double> worst;
  std::optional<double> time_to_record_s;
  std::string why_unofficial;

  bool is_official(const Run& run) const {
    return why_unofficial.empty() && run.status != RunStatus::incomplete;
  }
  const Entrant& entrant() const { return result->plan.entrants[place.entrant]; }
  double budget_s() const { return result->plan.budgets[place.budget]; }
};

/// In the order of the plan: by entrant, then by budget.
std::vector<Series> summarise(const Result& result);

/// Results over the same instances come together, and a label that several use names its result.
std::vector<Series> summarise(const std::vector<Result>& results);

std::vector<const Result*> results_of(std::span<const Series> all);

/// The stretches of series that share their instances, and so can be compared.
std::vector<std::span<const Series>> by_suite(std::span<const Series> all);

/// By score, and then by time to record.
std::vector<const Series*> ranked(std::span<const Series> all);

/// The series of each entrant, from its smallest budget to its largest.
std::vector<std::span<const Series>> by_entrant(std::span<const Series> all);

/// The smallest budget at which at least 95% of the seeds tried reached an instance's record.
std::optional<double> sufficient_budget(std::span<const Series> entrant, std::size_t instance);

/// Boards above their records, and claims that verified boards contradict, within one suite.
std::vector<std::string> notices(std::span<const Series> all);

}  // namespace truce
