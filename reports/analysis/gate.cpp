#include "reports/analysis/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "reports/views/summaries.hpp"
#include "support/format.hpp"

namespace truce {
namespace {

using Measure = GateCheck::Measure;

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kLevelOfMean = kFalseAlarmRate / 2;
constexpr double kRoundingError = 1e-12;
/// Times that differ by less are the machine's noise, whatever their ratio.
constexpr double kLeastDelay = 20e-6;

/// One figure of the baseline and of the candidate, seed by seed.
struct Pairs {
  std::vector<double> baseline;
  std::vector<double> candidate;

  void add(double from_baseline, double from_candidate) {
    baseline.push_back(from_baseline);
    candidate.push_back(from_candidate);
  }
};

/// `excess(baseline, candidate)` is how much worse than the tolerance allows a pair is.
template <typename Excess>
GateCheck test_pairs(Measure measure, std::string subject, const Pairs& pairs, Excess excess) {
  GateCheck check{measure, std::move(subject)};
  check.pairs = pairs.baseline.size();
  std::size_t wins = 0;
  for (std::size_t i = 0; i < check.pairs; ++i) {
    const double worse = excess(pairs.baseline[i], pairs.candidate[i]);
    check.losses += worse > kRoundingError;
    wins += worse < -kRoundingError;
  }
  check.p = sign_test(check.losses, wins);
  return check;
}

class Judge {
 public:
  Judge(const Series& candidate, const std::string& against, const Tolerances& tolerances,
        bool side_by_side)
      : candidate_(candidate),
        tolerances_(tolerances),
        seeds_(candidate.runs.size()),
        side_by_side_(side_by_side) {
    const std::size_t instances = candidate.cells.size();
    const std::size_t tests = instances + 1 + (side_by_side ? instances + 3 : 0);
    level_ = (kFalseAlarmRate - kLevelOfMean) / static_cast<double>(tests - 1);
    const auto enough = static_cast<std::size_t>(std::ceil(-std::log2(level_)));
    by_value_ = seeds_ < enough;

    judgement.title = fmt::format("{} against {}: {}", candidate.label, against,
                                  describe(candidate.result->plan));
    judgement.method =
        by_value_ ? fmt::format(
                        "Too few seeds for a test ({} where it needs {}), so compared value "
                        "by value: any loss fails.",
                        seeds_, enough)
                  : fmt::format("{} paired sign tests, at a false-alarm rate of {:g}% together.",
                                tests, kFalseAlarmRate * 100);
    judgement.method += fmt::format(" Tolerance: {:g} of the ratio", tolerances.ratio);
    judgement.method += side_by_side
                            ? fmt::format(", {:g}% of the time to record.", tolerances.time * 100)
                            : ". Times are not compared with saved ones.";
  }

  /// Fails the gate for each instance on which the series has a failed or missing trial.
  bool require_sound(const Series& series, std::string_view whose) {
    for (const Cell& cell : series.cells) {
      if (!cell.failed() && cell.trials.size() == seeds_) continue;
      GateCheck& check = judgement.checks.emplace_back(
          GateCheck{Measure::value, instance_title(*cell.instance), "-", "-"});
      check.regression = cell.failed()
                             ? fmt::format("{} failed, {}: {}", whose, name_of(cell.shown->status),
                                           cell.shown->detail)
                             : "trials are missing";
    }
    return series.status == RunStatus::ok;
  }

  void compare_values(const Baseline& baseline) {
    Pairs means{std::vector<double>(seeds_), std::vector<double>(seeds_)};
    Pairs all;
    const auto instances = static_cast<double>(candidate_.cells.size());
    for (const Cell& cell : candidate_.cells) {
      const Instance& instance = *cell.instance;
      const std::vector<std::int64_t>& before = baseline.values_on(instance);
      Pairs ratios;
      for (std::size_t seed = 0; seed < seeds_; ++seed) {
        ratios.add(instance.ratio(before[seed]).value_or(0),
                   instance.ratio(cell.trials[seed]->value).value_or(0));
        all.add(ratios.baseline[seed], ratios.candidate[seed]);
        means.baseline[seed] += ratios.baseline[seed] / instances;
        means.candidate[seed] += ratios.candidate[seed] / instances;
      }
      check_ratios(instance_title(instance), ratios, level_, instance.record.value_or(0));
    }
    check_ratios("mean ratio", means, kLevelOfMean);
    // Against saved values, a slower machine would sway all the pairs together.
    if (side_by_side_) check_ratios("every trial", all, level_);
  }

  void compare_times(const Series& rival) {
    Pairs searches;
    Pairs totals;
    for (std::size_t i = 0; i < rival.cells.size(); ++i) {
      Pairs here;
      for (std::size_t seed = 0; seed < seeds_; ++seed) {
        const Trial& before = *rival.cells[i].trials[seed];
        const Trial& after = *candidate_.cells[i].trials[seed];
        if (!before.time_to_record_s && !after.time_to_record_s) continue;
        const double was = before.time_to_record_s.value_or(kNever);
        const double is = after.time_to_record_s.value_or(kNever);
        totals.add(was, is);
        for (Pairs* pairs : {&here, &searches}) pairs->add(was - before.load_s, is - after.load_s);
      }
      check_times(instance_title(*rival.cells[i].instance), here);
    }
    check_times("all instances", searches);
    check_times("all, with loading", totals);
  }

  Judgement judgement;

 private:
  /// With a record, the figures are shown as values.
  void check_ratios(std::string subject, const Pairs& ratios, double level,
                    std::int64_t record = 0) {
    const auto scale = static_cast<double>(std::max<std::int64_t>(record, 1));
    const int decimals = record == 0 ? 4 : 2;
    GateCheck check =
        test_pairs(Measure::value, std::move(subject), ratios,
                   [&](double was, double is) { return was - is - tolerances_.ratio; });
    const double was = estimate_mean(ratios.baseline).value * scale;
    const double is = estimate_mean(ratios.candidate).value * scale;
    check.baseline = fmt::format("{:.{}f}", was, decimals);
    check.candidate = fmt::format("{:.{}f}", is, decimals);
    if (by_value_ ? check.losses > 0 : check.p <= level) {
      check.regression = fmt::format("lost {:.{}f} on average, from {} to {}; worse on {} of {}",
                                     was - is, decimals, check.baseline, check.candidate,
                                     check.losses, counted(check.pairs, "pair"));
    }
    judgement.checks.push_back(std::move(check));
  }

  void check_times(std::string subject, const Pairs& times) {
    if (times.baseline.empty()) return;
    GateCheck check =
        test_pairs(Measure::time, std::move(subject), times, [&](double was, double is) {
          return is - std::max(was * (1 + tolerances_.time), was + kLeastDelay);
        });
    const auto text = [](double time) { return std::isfinite(time) ? time_text(time) : "never"; };
    check.baseline = text(median(times.baseline));
    check.candidate = text(median(times.candidate));
    if (check.p <= level_) {
      check.regression =
          fmt::format("slower to the record, from a median of {} to {}; worse in {} of {}",
                      check.baseline, check.candidate, check.losses, counted(check.pairs, "pair"));
    }
    judgement.checks.push_back(std::move(check));
  }

  const Series& candidate_;
  Tolerances tolerances_;
  std::size_t seeds_;
  bool side_by_side_;
  double level_ = 0;  ///< of each test but the mean's, by Bonferroni's rule
  bool by_value_ = false;
};

}  // namespace

bool Judgement::passed() const {
  return !checks.empty() &&
         std::ranges::all_of(checks, &std::string::empty, &GateCheck::regression);
}

Judgement judge(const Series& candidate, const Baseline& baseline, const Tolerances& tolerances) {
  Judge judge(candidate, "the saved " + baseline.plan.entrants[0].label, tolerances, false);
  if (judge.require_sound(candidate, "a trial")) judge.compare_values(baseline);
  return judge.judgement;
}

Judgement judge(const Series& candidate, const Series& rival, const Tolerances& tolerances) {
  Judge judge(candidate, rival.label, tolerances, true);
  if (judge.require_sound(candidate, "a trial") && judge.require_sound(rival, "the baseline")) {
    judge.compare_values(baseline_of(rival));
    judge.compare_times(rival);
  }
  return judge.judgement;
}

}  // namespace truce
