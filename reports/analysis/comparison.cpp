#include "reports/analysis/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace truce {
namespace {

// The stakes double from one that survives a time ratio of e^16 to one that goes all in on a
// single queen in a whole suite.
constexpr double kLeastStake = 1.0 / 16;
constexpr int kStakes = 20;

constexpr double kClockTick = 1e-6;
constexpr double kScoreRounding = 1e-12;

// Two copies of one file can differ in speed by 1%, and two single trials by far more.
constexpr double kSameSpeed = 1.02;
constexpr double kSameSpeedOnFewSeeds = 1.25;

/// The final wealth from betting that each difference is above `mean`; below, if `stake` < 0.
double wealth_at(double stake, std::span<const double> differences, double mean) {
  double wealth = 1;
  for (const double difference : differences) {
    const double winnings = stake * (difference - mean);
    if (winnings <= -1) return 0;
    wealth *= winnings < 1 ? 1 + winnings : 2;
  }
  return wealth;
}

double evidence_towards(int direction, std::span<const double> differences, double mean) {
  double total = 0;
  double stake = direction * kLeastStake;
  for (int i = 0; i < kStakes; ++i, stake *= 2) {
    const double wealth = wealth_at(stake, differences, mean);
    if (wealth == 0) break;  // and so is that of every higher stake
    total += wealth;
  }
  return total / kStakes;
}

/// By bisection: evidence against a mean only grows with its distance from the differences.
double interval_end(int direction, std::span<const double> differences, double inside) {
  const auto is_outside = [&](double mean) {
    return evidence_towards(-direction, differences, mean) >= kClearEvidence;
  };
  double outside = inside + (direction / kLeastStake);
  if (!is_outside(outside)) return direction * std::numeric_limits<double>::infinity();
  for (int step = 0; step < 28; ++step) {
    const double middle = (inside + outside) / 2;
    (is_outside(middle) ? outside : inside) = middle;
  }
  return outside;
}

/// Who leads by more than `slack`.
Lead lead_in(std::span<const double> gains, double slack) {
  if (gains.empty()) return Lead::none;
  if (gains.size() < kFewestSeeds) {
    const auto [least, most] = std::ranges::minmax(gains);
    if (least > slack) return Lead::ahead;
    return most < -slack ? Lead::behind : Lead::none;
  }
  if (evidence_above(gains, slack) >= kClearEvidence) return Lead::ahead;
  return evidence_below(gains, -slack) >= kClearEvidence ? Lead::behind : Lead::none;
}

using SeedPairs = std::vector<std::pair<SeedFigures, SeedFigures>>;

SeedPairs pair_seeds(std::span<const SeedFigures> solver, std::span<const SeedFigures> other) {
  SeedPairs pairs;
  for (const SeedFigures& own : solver) {
    const auto same = std::ranges::lower_bound(other, own.seed, {}, &SeedFigures::seed);
    if (same != other.end() && same->seed == own.seed) pairs.emplace_back(own, *same);
  }
  if (!pairs.empty()) return pairs;
  for (std::size_t i = 0; i < std::min(solver.size(), other.size()); ++i) {
    pairs.emplace_back(solver[i], other[i]);
  }
  return pairs;
}

}  // namespace

double evidence_above(std::span<const double> differences, double mean) {
  return evidence_towards(1, differences, mean);
}

double evidence_below(std::span<const double> differences, double mean) {
  return evidence_towards(-1, differences, mean);
}

Estimate estimate_difference(std::span<const double> differences) {
  const double mean = mean_of(differences);
  return {mean, interval_end(-1, differences, mean), interval_end(1, differences, mean)};
}

double log_time_ratio(double time_s, double other_s) {
  return std::log(std::max(time_s, kClockTick) / std::max(other_s, kClockTick));
}

double mean_score(std::span<const SeedFigures> seeds) {
  double sum = 0;
  for (const SeedFigures& seed : seeds) sum += seed.score;
  return seeds.empty() ? 0 : sum / static_cast<double>(seeds.size());
}

std::optional<Estimate> Comparison::speedup() const {
  if (log_speedups.empty()) return std::nullopt;
  const auto [value, low, high] = estimate_difference(log_speedups);
  return Estimate{std::exp(value), std::exp(low), std::exp(high)};
}

Comparison compare(std::span<const SeedFigures> solver, std::span<const SeedFigures> other) {
  Comparison comparison;
  bool reached = false;
  for (const auto& [own, theirs] : pair_seeds(solver, other)) {
    comparison.score_gains.push_back(own.score - theirs.score);
    // Giving up early is not speed.
    double gain = log_time_ratio(theirs.time_s, own.time_s);
    if (!own.reached && own.score <= theirs.score) gain = std::min(gain, 0.0);
    if (!theirs.reached && theirs.score <= own.score) gain = std::max(gain, 0.0);
    comparison.log_speedups.push_back(gain);
    reached |= own.reached || theirs.reached;
  }
  if (!reached) comparison.log_speedups.clear();

  comparison.lead = lead_in(comparison.score_gains, kScoreRounding);
  if (comparison.lead != Lead::none) return comparison;
  const double same = comparison.is_provisional() ? kSameSpeedOnFewSeeds : kSameSpeed;
  comparison.lead = lead_in(comparison.log_speedups, std::log(same));
  if (comparison.lead != Lead::none) comparison.by = Measure::time;
  return comparison;
}

}  // namespace truce
