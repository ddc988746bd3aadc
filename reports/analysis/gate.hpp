// Has a plugin got worse? Paired sign tests over the seeds, at one false-alarm rate for them all.
#pragma once

#include "reports/analysis/baseline.hpp"

namespace truce {

inline constexpr double kFalseAlarmRate = 0.002;

/// One thing that was compared.
struct GateCheck {
  enum class Measure { value, time };

  Measure measure = Measure::value;
  std::string subject;  ///< "n = 16", "mean"
  std::string baseline;
  std::string candidate;
  std::size_t losses = 0;  ///< pairs that are worse by more than the tolerance
  std::size_t pairs = 0;
  double p = 1;
  std::string regression;  ///< what was lost; empty if the check passed
};

struct Judgement {
  std::string title;
  std::string method;
  std::vector<GateCheck> checks;

  bool passed() const;
};

/// Against saved values. Times are never compared, since machines differ.
Judgement judge(const Series& candidate, const Baseline& baseline, const Tolerances& tolerances);

/// Against a plugin that ran side by side with it.
Judgement judge(const Series& candidate, const Series& rival, const Tolerances& tolerances);

}  // namespace truce
