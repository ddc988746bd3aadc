// From a plan to a saved result, for `run`, `sweep` and `gate` alike.
#pragma once

#include "harness/cli/common/planning.hpp"
#include "reports/analysis/standings.hpp"

namespace truce {

/// A result with its summary, which points into it.
struct Finished {
  std::unique_ptr<const Result> result;
  std::vector<Series> series;
};

/// Runs a plan, or under --resume what is left of it, and writes its report and its rows.
Finished carry_out(Plan plan, const std::vector<Plugin>& plugins, const PlanFlags& flags);

void show(std::span<const Series> all, Format format);

}  // namespace truce
