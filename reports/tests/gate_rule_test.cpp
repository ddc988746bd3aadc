// Thousands of simulated gates for each kind of candidate. The rates are printed, and docs/gate.md
// quotes them.
#include "reports/analysis/gate_rule.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

namespace truce {
namespace {

/// A number from 0 to 1 for each solver and seed, which all instances share.
using Luck = double;

struct Solver {
  std::function<double(Luck)> queens_lost = [](Luck) { return 0; };
  std::function<double(Luck)> work = [](Luck) { return 1; };
};

constexpr double kRecord = 131;
constexpr double kSearch = 1e-3;
constexpr double kLoading = 3e-4;

struct Setting {
  bool saved = false;
  std::size_t instances = 1;
  bool last_only = false;  ///< the candidate differs from the baseline at one instance alone
  bool busy = true;
  std::size_t seeds = 0;  ///< as --seeds
  Tolerances tolerances;
  int gates = 1000;
};

struct Rates {
  double passed = 0;
  double failed = 0;
};

class Simulation {
 public:
  Simulation(Solver candidate, Solver baseline, Setting setting)
      : candidate_(std::move(candidate)), baseline_(std::move(baseline)), setting_(setting) {}

  Rates run(std::string_view name) {
    std::array<int, 3> counts{};
    for (int gate = 0; gate < setting_.gates; ++gate) ++counts[static_cast<int>(one_gate())];
    const double gates = setting_.gates;
    fmt::print("{}, against {}, {} n: {} passed, {} failed, {} undecided; {:.0f} seeds each\n",
               name, setting_.saved ? "a file" : "a plugin", setting_.instances, counts[0],
               counts[1], counts[2], static_cast<double>(seeds_used_) / gates);
    return {counts[0] / gates, counts[1] / gates};
  }

 private:
  double uniform() { return std::ldexp(static_cast<double>(random_()) + 0.5, -32); }

  /// Jitter, and now and then a stall of up to twice the trial's length.
  double measured(double time_s) {
    const double jitter = (uniform() - 0.5) * (setting_.busy ? 0.2 : 0.04);
    const double stall = uniform() < (setting_.busy ? 0.03 : 0.003) ? 2 * uniform() : 0;
    return time_s * (1 + jitter + stall);
  }

  void add_seed(std::vector<PairedInstance>& instances) {
    const Luck before = uniform();
    const Luck after = uniform();
    for (PairedInstance& instance : instances) {
      const bool same = setting_.last_only && &instance != &instances.back();
      const Solver& solver = same ? baseline_ : candidate_;
      instance.values.add(kRecord - baseline_.queens_lost(before),
                          kRecord - solver.queens_lost(after));
      if (setting_.saved) continue;
      const double was = measured(kSearch * baseline_.work(before));
      const double is = measured(kSearch * solver.work(after));
      instance.search_s.add(was, is);
      instance.total_s.add(was + kLoading, is + kLoading);
    }
    ++seeds_used_;
  }

  GateVerdict one_gate() {
    std::vector<PairedInstance> instances(setting_.instances, {.record = kRecord});
    const std::size_t usual = setting_.saved ? kBaselineSeeds : kMostGateSeeds;
    const std::size_t most = setting_.seeds > 0 ? setting_.seeds : usual;
    for (std::size_t seeds = 0;;) {
      // No verdict is given on the first few looks, so they are skipped.
      const std::size_t look = std::min(next_look(std::max<std::size_t>(seeds, 12)), most);
      for (; seeds < (setting_.seeds > 0 ? most : look); ++seeds) add_seed(instances);
      const MoreSeeds more = seeds < most ? MoreSeeds::available : MoreSeeds::none;
      const GateVerdict verdict = decide(gate_tests(instances, setting_.tolerances), more);
      if (verdict != GateVerdict::undecided || more == MoreSeeds::none) return verdict;
    }
  }

  Solver candidate_;
  Solver baseline_;
  Setting setting_;
  std::mt19937 random_{1};
  std::size_t seeds_used_ = 0;
};

Rates simulate(std::string_view name, const Solver& candidate, const Setting& setting,
               const Solver& baseline = {}) {
  return Simulation(candidate, baseline, setting).run(name);
}

Solver losing(double queens, double share) {
  return {.queens_lost = [=](Luck luck) { return luck < share ? queens : 0; }};
}

Solver slower(double factor, double share = 1) {
  return {.work = [=](Luck luck) { return luck < share ? factor : 1; }};
}

/// Against a plugin and a file; at one n, and on a suite.
std::vector<Setting> four_settings(Tolerances tolerances = {}) {
  return {{.tolerances = tolerances},
          {.saved = true, .tolerances = tolerances},
          {.instances = 15, .tolerances = tolerances, .gates = 100},
          {.saved = true, .instances = 15, .tolerances = tolerances, .gates = 100}};
}

void expect_failure(std::string_view name, const Solver& candidate) {
  for (const Setting& setting : four_settings()) {
    EXPECT_GE(simulate(name, candidate, setting).failed, 0.998);
  }
  for (const bool saved : {false, true}) {
    const Setting setting{.saved = saved, .instances = 15, .last_only = true, .gates = 100};
    EXPECT_EQ(simulate(fmt::format("{} at one n", name), candidate, setting).failed, 1);
  }
}

TEST(SimulatedGates, FailACollapseOn9SeedsIn20) {
  expect_failure("collapse on 9 in 20", losing(kRecord, 0.45));
}

TEST(SimulatedGates, FailACollapseOn1SeedIn10) {
  expect_failure("collapse on 1 in 10", losing(kRecord, 0.1));
}

TEST(SimulatedGates, FailOneQueenLessOn1SeedIn4) {
  expect_failure("one queen less on 1 in 4", losing(1, 0.25));
}

TEST(SimulatedGates, FailHalfTheValueUnderATinyTolerance) {
  for (const Setting& setting : four_settings({.ratio = 1e-6})) {
    EXPECT_EQ(simulate("half on 14 in 20", losing(kRecord / 2, 0.7), setting).failed, 1);
  }
}

TEST(SimulatedGates, FailThirtyTimesSlower) {
  EXPECT_EQ(simulate("30 times slower on half", slower(30, 0.5), {.gates = 2000}).failed, 1);
  EXPECT_EQ(simulate("30 times slower, 10 seeds", slower(30), {.seeds = 10, .gates = 2000}).failed,
            1);
  const Setting at_one_n{.instances = 15, .last_only = true, .gates = 100};
  EXPECT_EQ(simulate("twice as slow at one n", slower(2), at_one_n).failed, 1);
}

TEST(SimulatedGates, FailTenPercentMoreWork) {
  EXPECT_GE(simulate("10% more work, idle", slower(1.1), {.busy = false}).failed, 0.99);
  EXPECT_GE(simulate("10% more work, busy", slower(1.1), {}).failed, 0.99);
  const Setting strict{.busy = false, .tolerances = {.time = 0.02}};
  EXPECT_GE(simulate("5% more work, tolerance 2%", slower(1.05), strict).failed, 0.99);
}

TEST(SimulatedGates, PassTheSamePluginAndABetterOne) {
  for (const Setting& setting : four_settings()) {
    EXPECT_EQ(simulate("the same", {}, setting).passed, 1);
    EXPECT_EQ(simulate("better", {}, setting, losing(1, 0.25)).passed, 1);
  }
  EXPECT_EQ(simulate("better but slower", slower(30), {}, losing(1, 1)).passed, 1);
}

TEST(SimulatedGates, SeldomFailAnEquallyGoodPlugin) {
  Solver lucky = losing(1, 0.3);
  lucky.work = [](Luck luck) { return 0.5 + luck; };
  for (const Setting& setting : four_settings()) {
    const Rates rates = simulate("equal, with its own luck", lucky, setting, lucky);
    EXPECT_LE(rates.failed, kFalseAlarmRate);
    EXPECT_GE(rates.passed, 0.98);
  }
  const Solver fragile = losing(kRecord, 0.1);
  EXPECT_LE(simulate("equal, and both collapse", fragile, {.saved = true}, fragile).failed,
            kFalseAlarmRate);
}

TEST(SimulatedGates, WeighRareGainsAgainstCommonLosses) {
  const Rates rates =
      simulate("equal, but worse on 2 in 3", losing(3, 2.0 / 3), {.saved = true}, losing(2, 1));
  EXPECT_LE(rates.failed, kFalseAlarmRate);
}

TEST(SimulatedGates, HeedBothSidesOfATolerance) {
  const Setting setting{.saved = true, .tolerances = {.ratio = 2 / kRecord}, .gates = 1};
  EXPECT_EQ(simulate("at the tolerance", losing(2, 1), setting).passed, 1);
  EXPECT_EQ(simulate("past the tolerance", losing(3, 1), setting).failed, 1);
  EXPECT_GE(simulate("4% more work", slower(1.04), {.busy = false, .gates = 200}).passed, 0.99);
}

TEST(SimulatedGates, NeverPassWhereALargeLossCouldHide) {
  EXPECT_EQ(simulate("the same, 9 seeds", {}, {.seeds = 9}).passed, 0);
  EXPECT_EQ(simulate("the same, 10 seeds", {}, {.busy = false, .seeds = 10, .gates = 1}).passed, 1);
  EXPECT_LE(simulate("collapse on 9 in 20, 10 seeds", losing(kRecord, 0.45), {.seeds = 10}).passed,
            0.01);
}

}  // namespace
}  // namespace truce
