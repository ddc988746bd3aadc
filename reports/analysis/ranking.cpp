#include "reports/analysis/ranking.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace truce {
namespace {

using Group = std::vector<std::size_t>;

/// The time spent for each seed that reached every record.
double expected_time_s(std::span<const SeedFigures> seeds) {
  double spent = 0;
  double hits = 0;
  for (const SeedFigures& seed : seeds) {
    spent += seed.time_s;
    hits += seed.reached;
  }
  return hits > 0 ? spent / hits : std::numeric_limits<double>::infinity();
}

/// Sorts by `keys`, and starts a new group with each rival that is behind the first of the last.
template <typename IsBehind>
std::vector<Group> split_group(Group all, const std::vector<double>& keys, IsBehind is_behind) {
  std::ranges::stable_sort(all, {}, [&](std::size_t rival) { return keys[rival]; });
  std::vector<Group> groups;
  for (const std::size_t rival : all) {
    if (groups.empty() || is_behind(rival, groups.back().front())) groups.emplace_back();
    groups.back().push_back(rival);
  }
  return groups;
}

}  // namespace

std::vector<Group> rank_groups(const std::vector<std::span<const SeedFigures>>& rivals) {
  std::vector<double> shortfalls;
  std::vector<double> times;
  for (const std::span<const SeedFigures> seeds : rivals) {
    shortfalls.push_back(-mean_score(seeds));
    times.push_back(expected_time_s(seeds));
  }
  const auto is_behind = [&](std::size_t rival, std::size_t leader) {
    return compare(rivals[rival], rivals[leader]).lead == Lead::behind;
  };
  const auto scores_less = [&](std::size_t rival, std::size_t leader) {
    const Comparison comparison = compare(rivals[rival], rivals[leader]);
    return comparison.lead == Lead::behind && comparison.by == Measure::value;
  };
  Group all(rivals.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<Group> groups;
  for (const Group& equal_scores : split_group(all, shortfalls, scores_less)) {
    std::ranges::move(split_group(equal_scores, times, is_behind), std::back_inserter(groups));
  }
  return groups;
}

std::vector<Ranked> ranks(std::span<const Series> all) {
  std::vector<const Series*> sound;
  std::vector<std::span<const SeedFigures>> figures;
  for (const Series& series : all) {
    if (series.status != RunStatus::ok) continue;
    sound.push_back(&series);
    figures.emplace_back(series.figures);
  }
  std::vector<Ranked> order;
  for (const Group& group : rank_groups(figures)) {
    const std::size_t rank = order.size() + 1;
    for (const std::size_t rival : group) order.push_back({sound[rival], rank, group.size() > 1});
  }
  for (const RunStatus status : {RunStatus::incomplete, RunStatus::failed}) {
    for (const Series& series : all) {
      if (series.status == status) order.push_back({&series});
    }
  }
  return order;
}

std::vector<const Series*> ranked(std::span<const Series> all) {
  std::vector<const Series*> order;
  for (const Ranked& place : ranks(all)) order.push_back(place.series);
  return order;
}

std::optional<Duel> leading_duel(std::span<const Series> all) {
  if (all.front().result->plan.command == Command::prove) return std::nullopt;
  const std::vector<Ranked> order = ranks(all);
  const auto rival = std::ranges::find_if(order, [&](const Ranked& it) {
    return it.rank && &it.series->entrant() != &order.front().series->entrant();
  });
  if (rival == order.end()) return std::nullopt;
  const Series* leader = order.front().series;
  return Duel{leader, rival->series, compare(leader->figures, rival->series->figures)};
}

}  // namespace truce
