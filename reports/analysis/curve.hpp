// How far a solver had got at each moment of its own time.
#pragma once

#include "reports/analysis/standings.hpp"

namespace truce {

/// What is followed: the best value so far, its ratio to the record, or whether it has reached it.
enum class Attainment { value, ratio, record };

struct Curve {
  struct Step {
    double time_s = 0;
    double level = 0;
  };

  /// The rises that came in time. The last step is at the budget, or in the grace just after it.
  std::vector<Step> steps;
  /// The last rise of all, if it came after the grace.
  std::optional<Step> late;
  double budget_s = 0;  ///< the largest of its instances
};

/// The mean over the seeds, and then over the instances. A failed trial counts as 0. Instances
/// that were not run, or lack a record that is needed, are left out; and there are no steps if
/// that leaves only failures. Rises within a few percent in time are merged into the last of them.
Curve curve_of(std::span<const Cell> cells, Attainment attainment);

}  // namespace truce
