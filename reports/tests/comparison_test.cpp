#include "reports/analysis/comparison.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "reports/analysis/budgets.hpp"
#include "reports/analysis/ranking.hpp"

namespace truce {
namespace {

std::vector<SeedFigures> steady(std::size_t seeds, double score, double time_s) {
  std::vector<SeedFigures> figures(seeds);
  for (std::size_t seed = 0; seed < seeds; ++seed) figures[seed] = {seed, score, time_s};
  return figures;
}

TEST(Comparison, HasAnIntervalThatHoldsHoweverOftenItIsLookedAt) {
  std::mt19937 random(1);
  std::normal_distribution<double> difference(0.1, 0.3);
  int missed = 0;
  for (int repeat = 0; repeat < 400; ++repeat) {
    std::vector<double> differences;
    bool outside = false;
    while (differences.size() < 50) {
      differences.push_back(difference(random));
      outside |= std::max(evidence_above(differences, 0.1), evidence_below(differences, 0.1)) >=
                 kClearEvidence;
    }
    missed += outside;
    const auto [value, low, high] = estimate_difference(differences);
    EXPECT_TRUE(low < value && value < high && high - low < 0.6);
    EXPECT_TRUE(outside || (low < 0.1 && 0.1 < high));
  }
  EXPECT_LE(missed, 20);
}

TEST(Comparison, PutsScoreBeforeTime) {
  const Comparison better = compare(steady(30, 1, 9), steady(30, 0.99, 1));
  EXPECT_TRUE(better.lead == Lead::ahead && better.by == Measure::value);
  EXPECT_NEAR(better.score_gain().low, 0.01, 1e-4);

  const Comparison slower = compare(steady(30, 1, 2), steady(30, 1, 1));
  EXPECT_TRUE(slower.lead == Lead::behind && slower.by == Measure::time);
  EXPECT_NEAR(slower.speedup().value_or(Estimate{}).high, 0.5, 1e-3);
  EXPECT_EQ(compare(steady(30, 1, 1.01), steady(30, 1, 1)).lead, Lead::none);
}

TEST(Comparison, SeesOneQueenInASuiteOnTheFewestSeeds) {
  for (const std::size_t seeds : {kFewestSeeds - 1, kFewestSeeds}) {
    const Comparison comparison = compare(steady(seeds, 1, 1), steady(seeds, 1 - (1.0 / 1965), 1));
    EXPECT_EQ(comparison.lead, Lead::ahead);
    EXPECT_EQ(comparison.is_provisional(), seeds < kFewestSeeds);
  }
  EXPECT_TRUE(std::isinf(compare(steady(3, 1, 1), steady(3, 0, 1)).score_gain().low));
}

TEST(Comparison, PairsSeedsByNumberOrElseInOrder) {
  const std::vector<SeedFigures> all = steady(20, 1, 1);
  EXPECT_EQ(compare(std::span(all).first(12), std::span(all).last(12)).seeds(), 4);
  EXPECT_EQ(compare(std::span(all).first(9), std::span(all).last(10)).seeds(), 9);
}

TEST(Comparison, TakesNoQuickMissForSpeed) {
  std::vector<SeedFigures> quitter = steady(1, 1, 0.1);
  quitter[0].reached = false;
  EXPECT_EQ(compare(quitter, steady(1, 1, 1)).lead, Lead::none);
}

TEST(Ranking, GroupsRivalsThatCannotBeToldApart) {
  std::vector<SeedFigures> one_miss = steady(30, 1, 1);
  one_miss[7] = {7, 0.99, 20, false};
  const std::vector rivals = {steady(30, 0.9, 0.1), steady(30, 1, 10), steady(30, 1, 10.1),
                              one_miss};
  const std::vector<std::vector<std::size_t>> groups = {{3}, {1, 2}, {0}};
  EXPECT_EQ(rank_groups({rivals.begin(), rivals.end()}), groups);
}

/// The share of 2000 sweeps whose advice is from 1 to 2 times the 95th percentile.
template <typename Distribution>
double share_advised_well(Distribution time, double percentile) {
  std::mt19937 random(1);
  int good = 0;
  for (int sweep = 0; sweep < 2000; ++sweep) {
    std::vector<double> times(kAdviceSeeds);
    for (double& it : times) it = time(random) / 1000;
    const double advice = advise_from_times(times, 1).value_or(BudgetAdvice{}).budget_s * 1000;
    good += percentile <= advice && advice <= 2 * percentile;
  }
  return good / 2000.0;
}

TEST(Advice, IsEnoughAndAtMostTwiceThat) {
  EXPECT_GE(share_advised_well(std::exponential_distribution(1.0), -std::log(0.05)), 0.99);
  EXPECT_GE(share_advised_well(std::lognormal_distribution(0.0, 0.5), std::exp(0.8224)), 0.99);
  EXPECT_EQ(share_advised_well(std::uniform_real_distribution(1.0, 1.01), 1.0095), 1);
}

TEST(Advice, NeedsEnoughSeedsAndFewEnoughMisses) {
  std::vector<double> times(kAdviceSeeds, 0.01);
  std::fill_n(times.begin(), 3, INFINITY);
  EXPECT_EQ(advise_from_times(times, 1), (BudgetAdvice{0.014, kAdviceSeeds, true}));
  EXPECT_EQ(advise_from_times(times, 0.012), (BudgetAdvice{0.012, kAdviceSeeds, true}));
  times[3] = INFINITY;
  EXPECT_EQ(advise_from_times(times, 1), std::nullopt);
  EXPECT_EQ(advise_from_times({0.005, 0.01}, 1), (BudgetAdvice{0.014, 2, false}));
}

}  // namespace
}  // namespace truce
