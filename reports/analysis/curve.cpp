#include "reports/analysis/curve.hpp"

#include <algorithm>
#include <cmath>

namespace truce {
namespace {

constexpr double kStepsPerDecade = 60;
constexpr double kEarliestTime = 1e-6;

double level_of(const Instance& instance, std::int64_t value, Attainment attainment) {
  if (attainment == Attainment::record) return instance.is_reached_by(value) ? 1 : 0;
  const std::optional<double> ratio = instance.ratio(value);
  return attainment == Attainment::ratio && ratio ? *ratio : static_cast<double>(value);
}

/// Sums rises by the interval of log time that they fall in.
class Rises {
 public:
  void add(const Cell& cell, const Trial& trial, Attainment attainment, double weight) {
    double before = 0;
    const auto rise_to = [&](double time_s, std::int64_t value) {
      const double level = level_of(*cell.instance, value, attainment);
      if (level <= before) return;
      time_s = std::max(time_s, kEarliestTime);
      Curve::Step& rise = time_s > kOnTime * cell.budget_s
                              ? late_
                              : in_time_[std::lround(std::log10(time_s) * kStepsPerDecade)];
      rise.time_s = std::max(rise.time_s, time_s);
      rise.level += weight * (level - std::exchange(before, level));
    };
    for (const auto& [time_s, value] : trial.improvements) rise_to(time_s, value);
    rise_to(trial.own_s(), trial.value);  // a list's last few boards are not timed one by one
  }

  Curve up_to(double budget_s) const {
    Curve curve{.budget_s = budget_s};
    Curve::Step last;
    for (const auto& [interval, rise] : in_time_) {
      last = curve.steps.emplace_back(rise.time_s, last.level + rise.level);
    }
    if (last.time_s < budget_s) curve.steps.push_back({budget_s, last.level});
    if (late_.level > 0) curve.late = {late_.time_s, last.level + late_.level};
    return curve;
  }

 private:
  std::map<long, Curve::Step> in_time_;
  Curve::Step late_;
};

}  // namespace

Curve curve_of(std::span<const Cell> cells, Attainment attainment) {
  const auto counts = [&](const Cell& cell) {
    return !cell.trials.empty() && (cell.instance->record || attainment == Attainment::value);
  };
  const auto instances = static_cast<double>(std::ranges::count_if(cells, counts));
  Rises rises;
  double budget_s = 0;
  for (const Cell& cell : cells) {
    if (!counts(cell)) continue;
    for (const Trial* trial : cell.trials) {
      if (trial->failed()) continue;
      budget_s = std::max(budget_s, cell.budget_s);
      rises.add(cell, *trial, attainment, 1 / instances / static_cast<double>(cell.trials.size()));
    }
  }
  return budget_s > 0 ? rises.up_to(budget_s) : Curve{};
}

}  // namespace truce
