#include "harness/schedule/strategies.hpp"

#include "harness/schedule/engine.hpp"
#include "reports/analysis/budgets.hpp"
#include "reports/analysis/gate.hpp"
#include "reports/analysis/race.hpp"

namespace truce {
namespace {

/// A round has at most this many times the trials of all before it.
constexpr double kMostGrowth = 4;

bool any_place(const Place& /*place*/) { return true; }

}  // namespace

std::vector<std::size_t> Rounds::pending(const Result& result, const Wanted& wanted) const {
  std::vector<std::size_t> trials = pending_trials(result);
  std::erase_if(trials, [&](std::size_t index) {
    return !wanted(result.plan.place_of(index)) || handed_out_.contains(index);
  });
  return trials;
}

std::vector<std::size_t> Rounds::all(const Result& result, const Wanted& wanted) {
  const std::vector<std::size_t> trials = pending(result, wanted);
  handed_out_.insert(trials.begin(), trials.end());
  return trials;
}

std::vector<std::size_t> Rounds::in_time(const Result& result, const Wanted& wanted) {
  std::vector<std::size_t> trials = pending(result, wanted);
  if (trials.empty()) return trials;
  const auto seed_of = [&](std::size_t index) { return result.plan.place_of(index).seed; };

  std::size_t end_seed = seed_of(trials.front()) + 1;
  const auto now = std::chrono::steady_clock::now();
  if (timed_ == 0) {
    start_ = now;
  } else {
    const double spent_s = std::chrono::duration<double>(now - start_).count();
    const double growth = std::clamp((max_time_s_ - spent_s) / spent_s, 0.0, kMostGrowth);
    const auto fit = static_cast<std::size_t>(growth * static_cast<double>(timed_));
    end_seed = fit < trials.size() ? seed_of(trials[fit]) : result.plan.seeds;
  }
  std::erase_if(trials, [&](std::size_t index) { return seed_of(index) >= end_seed; });
  timed_ += trials.size();
  handed_out_.insert(trials.begin(), trials.end());
  return trials;
}

std::vector<std::size_t> GateStrategy::operator()(const Result& result) {
  if (saved != nullptr) Gate::keep_baseline(*std::exchange(saved, nullptr), result);
  if (!result.plan.adaptive) return rounds.all(result, any_place);
  const Gate gate(result);
  if (!gate.needs_more_seeds()) return {};
  const std::size_t seeds = next_look(gate.seeds_run());
  return rounds.in_time(result, [&](const Place& place) { return place.seed < seeds; });
}

std::vector<std::size_t> BaselineStrategy::operator()(const Result& result) {
  if (!result.plan.adaptive) return rounds.all(result, any_place);
  if (result.has_failure()) return {};
  return rounds.in_time(result, any_place);
}

std::vector<std::size_t> SweepStrategy::operator()(const Result& result) {
  const Plan& plan = result.plan;
  const std::vector<Series> sweep = summarise(result);
  const std::vector<Race> all = races(sweep);
  const std::vector<std::size_t> due = seeds_due(sweep, all);
  std::vector<std::size_t> trials = rounds.all(result, [&](const Place& place) {
    return place.seed < due[(place.entrant * plan.budgets.size()) + place.budget];
  });
  if (!trials.empty() || plan.seeds < kAdviceSeeds) return trials;

  // For each winner and instance, the budget to sample.
  std::map<std::pair<std::size_t, std::size_t>, std::optional<std::size_t>> budgets;
  const std::vector<std::span<const Series>> entrants = by_entrant(sweep);
  for (const Race& race : all) {
    for (std::size_t i = 0; race.winner != nullptr && i < plan.suite.instances.size(); ++i) {
      const std::size_t entrant = race.winner->place.entrant;
      budgets[{entrant, i}] = budget_to_sample(entrants[entrant], i);
    }
  }
  return rounds.in_time(result, [&](const Place& place) {
    const auto budget = budgets.find({place.entrant, place.instance});
    return place.seed < kAdviceSeeds && budget != budgets.end() && budget->second == place.budget;
  });
}

}  // namespace truce
