#include "reports/analysis/gate_rule.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace truce {
namespace {

/// Before this many, a plugin that often loses a little may not yet have shown that it sometimes
/// gains a lot.
constexpr std::size_t kSeedsToFailEarly = 24;
/// A loss on 1 seed in 10 stays hidden for this many in 0.02% of gates.
constexpr std::size_t kSeedsToPassEarly = 80;
/// Evidence of a loss that is too weak to fail a gate, but too strong to pass it.
constexpr double kSuspicion = 10;

constexpr double kSmallLossInQueens = 0.2;
constexpr double kLeastLossInRatio = 1e-4;
constexpr double kLargeLossOfValue = 0.2;
constexpr double kLeastSlowdown = 0.01;
constexpr double kLargeSlowdown = std::numbers::ln2;

// A trial that is shorter is allowed the delay of one this long: a page fault is no regression.
constexpr double kShortSearch = 0.6e-3;
constexpr double kShortTrial = 4e-3;

/// Ten seeds give evidence of 1024 at most, so times need over half the weight to fail on ten.
constexpr double kWeightOfTimes = 0.75;
constexpr double kWeightOfLoading = 0.1;

/// Adds a share of each figure to a sum over the instances.
void add_share(Paired& sum, const Paired& part, double share) {
  sum.baseline.resize(part.baseline.size());
  sum.candidate.resize(part.candidate.size());
  for (std::size_t seed = 0; seed < part.baseline.size(); ++seed) {
    sum.baseline[seed] += share * part.baseline[seed];
    sum.candidate[seed] += share * part.candidate[seed];
  }
}

GateTest value_test(std::string subject, const Paired& values, double unit, double tolerance) {
  GateTest test{.measure = Measure::value,
                .subject = std::move(subject),
                .unit = unit,
                .baseline = mean_of(values.baseline),
                .candidate = mean_of(values.candidate),
                .tolerance = tolerance};
  for (std::size_t seed = 0; seed < values.baseline.size(); ++seed) {
    test.losses.push_back((values.baseline[seed] - values.candidate[seed]) / unit);
  }
  return test;
}

double geometric_mean_s(std::vector<double> times_s) {
  for (double& time : times_s) time = log_time_ratio(time, 1);
  return std::exp(mean_of(times_s));
}

/// A time that is shorter than `short_s` has a wider tolerance.
GateTest time_test(std::string subject, const Paired& times, double tolerance, double short_s) {
  GateTest test{.measure = Measure::time,
                .subject = std::move(subject),
                .baseline = geometric_mean_s(times.baseline),
                .candidate = geometric_mean_s(times.candidate)};
  test.tolerance = std::log1p(tolerance * std::max(1.0, short_s / test.baseline));
  for (std::size_t seed = 0; seed < times.baseline.size(); ++seed) {
    test.losses.push_back(log_time_ratio(times.candidate[seed], times.baseline[seed]));
  }
  return test;
}

/// Half of the weight goes to the instances, and half to their mean.
void add_value_tests(std::vector<GateTest>& tests, std::span<const PairedInstance> instances,
                     double tolerance, double weight) {
  const double share = 1.0 / static_cast<double>(instances.size());
  Paired scores;
  for (const PairedInstance& instance : instances) {
    add_share(scores, instance.values, share / instance.record);
    GateTest& test = tests.emplace_back(
        value_test(instance.subject, instance.values, instance.record, tolerance));
    test.weight = weight * share / 2;
    const double small = std::max(kSmallLossInQueens / instance.record, kLeastLossInRatio);
    test.small_loss = tolerance + small;
    test.large_loss = tolerance + std::max(small, kLargeLossOfValue * test.baseline / test.unit);
  }
  GateTest& mean = tests.emplace_back(value_test("mean ratio", scores, 1, tolerance));
  mean.overall = true;
  mean.weight = weight / 2;
}

/// The time at one instance can fail a gate, but is too noisy to be asked to pass one.
void add_time_tests(std::vector<GateTest>& tests, const std::vector<const PairedInstance*>& timed,
                    double tolerance) {
  const auto count = static_cast<double>(timed.size());
  const double half = (kWeightOfTimes - kWeightOfLoading) / 2;
  Paired searches;
  Paired totals;
  for (const PairedInstance* instance : timed) {
    add_share(searches, instance->search_s, 1);
    add_share(totals, instance->total_s, 1);
    tests.push_back(time_test(instance->subject, instance->search_s, tolerance, kShortSearch));
    tests.back().weight = half / count;
  }
  const auto add_overall = [&](GateTest test, double weight) {
    test.overall = true;
    test.weight = weight;
    test.small_loss = test.tolerance + std::max(test.tolerance / 2, kLeastSlowdown);
    test.large_loss = std::max(*test.small_loss, test.tolerance + kLargeSlowdown);
    tests.push_back(std::move(test));
  };
  add_overall(time_test("all instances", searches, tolerance, count * kShortSearch), half);
  add_overall(time_test("all, with loading", totals, tolerance, count * kShortTrial),
              kWeightOfLoading);
}

/// As in a ranking, time counts only where the candidate's boards are not clearly better.
bool is_timed(const PairedInstance& instance) {
  if (instance.search_s.baseline.empty()) return false;
  return evidence_below(value_test({}, instance.values, instance.record, 0).losses, 0) <
         kClearEvidence;
}

}  // namespace

std::vector<GateTest> gate_tests(std::span<const PairedInstance> instances,
                                 const Tolerances& tolerances) {
  std::vector<const PairedInstance*> timed;
  for (const PairedInstance& instance : instances) {
    if (is_timed(instance)) timed.push_back(&instance);
  }
  std::vector<GateTest> tests;
  const bool has_times = !instances.front().search_s.baseline.empty();
  add_value_tests(tests, instances, tolerances.ratio, has_times ? 1 - kWeightOfTimes : 1);
  if (!timed.empty()) add_time_tests(tests, timed, tolerances.time);
  return tests;
}

GateVerdict decide(std::span<const GateTest> tests, MoreSeeds more) {
  const bool last = more == MoreSeeds::none;
  const std::size_t seeds = tests.front().losses.size();
  if (seeds < (last ? kFewestGateSeeds : kSeedsToFailEarly)) return GateVerdict::undecided;

  double evidence = 0;
  for (const GateTest& test : tests) evidence += test.weight * test.evidence_of_loss();
  // While seeds can be had, asking for twice the evidence costs little and halves the false alarms.
  if (evidence >= (last ? 1 : 2) / kFalseAlarmRate) return GateVerdict::failed;

  const auto is_cleared = [&](const GateTest& test) {
    return test.rules_out(last ? test.large_loss : test.small_loss);
  };
  const bool passes = evidence < kSuspicion && (last || seeds >= kSeedsToPassEarly) &&
                      std::ranges::all_of(tests, is_cleared);
  return passes ? GateVerdict::passed : GateVerdict::undecided;
}

std::size_t next_look(std::size_t seeds) {
  for (const std::size_t milestone : {std::size_t{2}, kSeedsToFailEarly, kSeedsToPassEarly}) {
    if (seeds < milestone) return std::min(milestone, (seeds * 3) + 1);
  }
  return seeds * 3 / 2;
}

}  // namespace truce
