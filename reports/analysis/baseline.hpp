// What a gate compares with: the settings of some runs, and the value of each of their trials.
#pragma once

#include "reports/analysis/standings.hpp"

namespace truce {

struct Baseline {
  Plan plan;                                      ///< one entrant at one budget
  std::vector<std::vector<std::int64_t>> values;  ///< by instance, then by seed

  /// The values on an instance with the same id, task and record. Throws if there is none.
  const std::vector<std::int64_t>& values_on(const Instance& instance) const;
};

/// Throws an InputError unless every run of the series has a score, and some trial a value.
Baseline baseline_of(const Series& series);

/// Only an update, which takes the settings and not the values, may accept a suite that has
/// changed.
enum class ChangedSuite { refuse, accept };

Baseline read_baseline(const std::filesystem::path& path,
                       ChangedSuite changed = ChangedSuite::refuse);

/// An instance a line, and no times, so that it changes only when the scores do.
void write_baseline(const Baseline& baseline, const std::filesystem::path& path);

/// Whether writing a baseline there would replace nothing else.
bool is_free_for_baseline(const std::filesystem::path& path);

}  // namespace truce
