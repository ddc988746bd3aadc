// The charts of a page, as plots that have yet to be drawn.
#pragma once

#include "reports/analysis/curve.hpp"
#include "reports/analysis/gate.hpp"
#include "reports/views/html/plot.hpp"

namespace truce {

/// The series of one entrant, from its smallest budget to its largest.
using Entry = std::span<const Series>;

/// Each entrant at its largest budget, against time: over the suite, or on one instance.
Plot progress_plot(std::span<const Entry> entries, Attainment attainment,
                   std::optional<std::size_t> instance = std::nullopt);

/// The advised budget against the instance, for the entrants of sweeps.
Plot budget_plot(std::span<const Entry> entries);

/// A gate's change at each instance, with its interval, against the tolerance.
Plot gate_plot(const Judgement& judgement, Measure measure);

}  // namespace truce
