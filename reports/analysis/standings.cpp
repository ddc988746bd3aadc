#include "reports/analysis/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

namespace truce {
namespace {

/// A sum that is unknown as soon as one term is.
void add(std::optional<double>& sum, std::optional<double> term) {
  sum = sum && term ? std::optional(*sum + *term) : std::nullopt;
}

Run summarise_run(const Result& result, Place place) {
  Run run{place, RunStatus::ok, 0.0, 0.0};
  const std::vector<Instance>& instances = result.plan.suite.instances;
  double ratios = 0;
  for (const Instance& instance : instances) {
    const Trial* trial = result.find(place);
    ++place.instance;
    if (trial == nullptr || trial->failed()) {
      run.status = std::max(run.status, trial ? RunStatus::failed : RunStatus::incomplete);
      continue;
    }
    ratios += instance.ratio(trial->value).value_or(0);
    add(run.time_to_record_s, trial->time_to_record_s);
  }
  if (run.status != RunStatus::ok) return {run.place, run.status};
  run.score = ratios / static_cast<double>(instances.size());
  return run;
}

Cell summarise_cell(const Result& result, Place place) {
  Cell cell{&result.plan.instance(place), result.plan.budget(place)};
  for (; place.seed < result.plan.seeds; ++place.seed) {
    if (const SavedTrial* trial = result.find(place)) cell.trials.push_back(trial);
  }
  if (cell.trials.empty()) return cell;

  std::vector<double> ratios;
  std::optional<double> time = 0.0;
  const auto tries = static_cast<double>(cell.trials.size());
  for (const SavedTrial* trial : cell.trials) {
    ratios.push_back(cell.instance->ratio(trial->value).value_or(0));
    cell.hits += trial->value >= cell.instance->record.value_or(0);
    cell.late += trial->status == Status::late;
    cell.mean_value += static_cast<double>(trial->value);
    add(time, trial->time_to_record_s);
  }
  cell.mean_value /= tries;
  cell.shown = std::ranges::max(
      cell.trials, {}, [](const Trial* trial) { return std::pair(trial->failed(), trial->value); });
  cell.worst_value = std::ranges::min(cell.trials, {}, &Trial::value)->value;
  cell.ratio = estimate_mean(ratios);
  cell.hit_share = estimate_share(cell.hits, cell.trials.size());
  if (time) cell.time_to_record_s = *time / tries;
  return cell;
}

Series summarise_series(const Result& result, const Place& place) {
  const Plan& plan = result.plan;
  Series series{&result, place, plan.entrants[place.entrant].label};
  for (Place at = place; at.instance < plan.suite.instances.size(); ++at.instance) {
    series.cells.push_back(summarise_cell(result, at));
  }
  std::vector<double> scores;
  std::optional<double> time = 0.0;
  for (Place at = place; at.seed < plan.seeds; ++at.seed) {
    const Run& run = series.runs.emplace_back(summarise_run(result, at));
    series.status = std::max(series.status, run.status);
    scores.push_back(run.score.value_or(0));
    add(time, run.time_to_record_s);
  }
  series.why_unofficial = plan.why_unofficial(place);
  if (series.status != RunStatus::ok) return series;
  series.score = estimate_mean(scores);
  series.worst = std::ranges::min(scores);
  if (time) series.time_to_record_s = *time / static_cast<double>(plan.seeds);
  return series;
}

/// Visits the trials whose answer is one board.
template <typename Visit>
void for_each_board(std::span<const Series> all, Visit visit) {
  for (const Series& series : all) {
    for (const Cell& cell : series.cells) {
      if (!cell.instance->task.seeks_one_board()) continue;
      for (const SavedTrial* trial : cell.trials) visit(series, *cell.instance, *trial);
    }
  }
}

std::string above_record(const Series& series, const Instance& instance, const SavedTrial& trial) {
  std::string text =
      fmt::format("{}: {} found {} on instance {}, where the {} has {}.",
                  instance.is_optimal() ? "CONTRADICTION" : "ABOVE THE RECORD", series.label,
                  trial.value, instance.id, instance.yardstick(), instance.record.value_or(0));
  if (instance.is_optimal()) {
    text += " That record is marked as proven, so the proof, the suite or the verifier is wrong:";
    text += " look into it.";
  }
  return fmt::format("{} The board is in {}", text, series.result->board_file(trial).string());
}

}  // namespace

std::string_view name_of(RunStatus status) {
  static constexpr std::array kNames = {"ok", "incomplete", "failed"};
  return kNames[static_cast<int>(status)];
}

std::vector<Series> summarise(const Result& result) {
  std::vector<Series> all;
  for (std::size_t entrant = 0; entrant < result.plan.entrants.size(); ++entrant) {
    for (std::size_t budget = 0; budget < result.plan.budgets.size(); ++budget) {
      all.push_back(summarise_series(result, {entrant, budget}));
    }
  }
  return all;
}

std::vector<Series> summarise(const std::vector<Result>& results) {
  std::map<std::string, std::vector<const Result*>> suites;
  for (const Result& result : results) suites[result.plan.suite.hash()].push_back(&result);
  std::vector<Series> all;
  for (const auto& [hash, rivals] : suites) {
    std::map<std::string, int> uses;
    for (const Result* result : rivals) {
      for (const Entrant& entrant : result->plan.entrants) ++uses[entrant.label];
    }
    for (const Result* result : rivals) {
      for (Series& series : summarise(*result)) {
        if (uses[series.label] > 1) series.label += " in " + result->folder.filename().string();
        all.push_back(std::move(series));
      }
    }
  }
  return all;
}

std::vector<const Result*> results_of(std::span<const Series> all) {
  std::vector<const Result*> results;
  for (const Series& series : all) {
    if (results.empty() || results.back() != series.result) results.push_back(series.result);
  }
  return results;
}

std::vector<std::span<const Series>> by_suite(std::span<const Series> all) {
  std::vector<std::span<const Series>> suites;
  std::string previous;
  for (const Result* result : results_of(all)) {
    const Plan& plan = result->plan;
    const std::string hash = plan.suite.hash();
    if (hash != std::exchange(previous, hash)) suites.push_back(all.first(0));
    const std::size_t count = plan.entrants.size() * plan.budgets.size();
    suites.back() = {suites.back().data(), suites.back().size() + count};
    all = all.subspan(count);
  }
  return suites;
}

std::vector<const Series*> ranked(std::span<const Series> all) {
  std::vector<const Series*> order;
  for (const Series& series : all) order.push_back(&series);
  std::ranges::stable_sort(order, {}, [](const Series* series) {
    return std::tuple(series->status, series->score ? -series->score->value : 0,
                      series->time_to_record_s.value_or(std::numeric_limits<double>::max()));
  });
  return order;
}

std::vector<std::span<const Series>> by_entrant(std::span<const Series> all) {
  std::vector<std::span<const Series>> entrants;
  for (; !all.empty(); all = all.subspan(entrants.back().size())) {
    entrants.push_back(all.first(all.front().result->plan.budgets.size()));
  }
  return entrants;
}

std::optional<double> sufficient_budget(std::span<const Series> entrant, std::size_t instance) {
  for (const Series& series : entrant) {
    const Cell& cell = series.cells[instance];
    if (cell.hits > 0 && cell.hits * 100 >= cell.trials.size() * 95) return cell.budget_s;
  }
  return std::nullopt;
}

std::vector<std::string> notices(std::span<const Series> all) {
  std::map<std::string, std::int64_t> verified;
  for_each_board(all, [&](const Series&, const Instance& instance, const Trial& trial) {
    verified[instance.id] = std::max(verified[instance.id], trial.value);
  });

  std::set<std::string> found;
  for_each_board(all, [&](const Series& series, const Instance& instance, const SavedTrial& trial) {
    const std::int64_t best = verified[instance.id];
    if (trial.value == best && best > instance.record.value_or(0)) {
      found.insert(above_record(series, instance, trial));
    }
    const bool published = instance.status != RecordStatus::formula;
    const std::int64_t bound = trial.claim("upper_bound").value_or(INT64_MAX);
    if (bound < best || (published && bound < instance.record.value_or(0))) {
      found.insert(fmt::format(
          "CONTRADICTED: {} claims an upper bound of {} on instance {}, but {} has {}.",
          series.label, bound, instance.id, bound < best ? "a verified board" : "the record",
          bound < best ? best : instance.record.value_or(0)));
    }
  });
  return {found.begin(), found.end()};
}

}  // namespace truce
