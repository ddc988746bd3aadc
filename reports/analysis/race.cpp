#include "reports/analysis/race.hpp"

#include <algorithm>

namespace truce {
namespace {

constexpr std::size_t kFewestFreshSeeds = 40;

/// The settings that are in a race.
using Field = std::vector<const Series*>;

/// The figures of the seeds from `first` to before `end`, counted from the plan's first.
std::span<const SeedFigures> figures_between(const Series& series, std::size_t first,
                                             std::size_t end) {
  const auto at = [&](std::size_t seed) {
    return std::ranges::partition_point(series.figures, [&](const SeedFigures& it) {
      return it.seed - series.result->plan.first_seed < seed;
    });
  };
  return {at(first), at(end)};
}

bool has_failed(const Series* series) { return series->status == RunStatus::failed; }

bool have_run(const Field& settings, std::size_t seeds) {
  return std::ranges::all_of(settings, [&](const Series* series) {
    return has_failed(series) || figures_between(*series, 0, seeds).size() == seeds;
  });
}

/// Best first on those seeds, without the settings that failed on one of them.
Field in_order(Field settings, std::size_t first, std::size_t end) {
  std::erase_if(settings, [&](const Series* series) {
    return figures_between(*series, first, end).size() < end - first;
  });
  std::vector<std::span<const SeedFigures>> figures;
  for (const Series* series : settings) figures.push_back(figures_between(*series, first, end));
  Field order;
  for (const std::vector<std::size_t>& group : rank_groups(figures)) {
    for (const std::size_t position : group) order.push_back(settings[position]);
  }
  return order;
}

Duel duel_between(const Series* one, const Series* other, std::size_t first, std::size_t end) {
  return {one, other,
          compare(figures_between(*one, first, end), figures_between(*other, first, end))};
}

/// Fills in all but the final. The second stays to the end, so that the final has two.
void run_heats(Race& race, Field alive, std::size_t most) {
  for (std::size_t seeds = alive.size() > 2 ? kFewestSeeds : most;; seeds += seeds / 2) {
    seeds = std::min(seeds, most);
    for (const Series* series : alive) race.seeds_due[series] = seeds;
    if (!have_run(alive, seeds)) return;
    alive = in_order(alive, 0, seeds);
    if (seeds == most) break;
    for (std::size_t i = alive.size(); i-- > 2;) {
      if (duel_between(alive[i], alive[0], 0, seeds).comparison.lead != Lead::behind) continue;
      race.dropped.push_back(alive[i]);
      alive.erase(alive.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  alive.resize(std::min<std::size_t>(alive.size(), 2));
  race.finalists = alive;
}

std::size_t end_of_final(const Plan& plan) {
  return std::min(plan.seeds, plan.grid_seeds + fresh_seeds(plan.grid_seeds));
}

Race replay(const Field& settings) {
  const Plan& plan = settings.front()->result->plan;
  Race race;
  run_heats(race, settings, plan.grid_seeds);
  Field best = race.finalists;
  const std::size_t end = end_of_final(plan);
  if (best.size() == 2 && end > plan.grid_seeds) {
    if (!have_run(best, end)) return race;
    best = in_order(best, plan.grid_seeds, end);
    if (best.size() == 2) race.final = duel_between(best[0], best[1], plan.grid_seeds, end);
  }
  if (!best.empty()) race.winner = best.front();
  return race;
}

}  // namespace

std::size_t fresh_seeds(std::size_t race_seeds) { return std::max(race_seeds, kFewestFreshSeeds); }

std::vector<Race> races(std::span<const Series> result) {
  const Plan& plan = result.front().result->plan;
  if (plan.command != Command::sweep || !plan.adaptive || plan.grid_seeds == 0) return {};
  std::vector<Field> plugins;
  for (const std::span<const Series> entrant : by_entrant(result)) {
    const Series& series = entrant.back();
    if (plugins.empty() || plugins.back().back()->entrant().path != series.entrant().path) {
      plugins.emplace_back();
    }
    plugins.back().push_back(&series);
  }
  std::vector<Race> all;
  std::ranges::transform(plugins, std::back_inserter(all), replay);
  return all;
}

const Series* best_of_sweep(std::span<const Series> sweep) {
  const std::vector<Race> all = races(sweep);
  for (const Ranked& place : ranks(sweep)) {
    const auto has_won = [&](const Race& race) {
      return race.winner != nullptr && race.winner->place.entrant == place.series->place.entrant;
    };
    if (place.rank && (all.empty() || std::ranges::any_of(all, has_won))) return place.series;
  }
  return nullptr;
}

std::vector<std::size_t> seeds_due(std::span<const Series> sweep, const std::vector<Race>& all) {
  const Plan& plan = sweep.front().result->plan;
  std::vector<std::size_t> due(sweep.size());
  for (const Race& race : all) {
    for (const auto& [series, seeds] : race.seeds_due) {
      const auto largest = due.begin() + (series - sweep.data());
      std::fill_n(largest - static_cast<std::ptrdiff_t>(series->place.budget), plan.budgets.size(),
                  seeds);
    }
    if (race.finalists.size() < 2) continue;
    for (const Series* series : race.finalists) due[series - sweep.data()] = end_of_final(plan);
  }
  return due;
}

}  // namespace truce
