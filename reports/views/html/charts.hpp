#pragma once

#include "reports/analysis/standings.hpp"
#include "reports/views/html/markup.hpp"

namespace truce {

/// Best value against time on a log axis: one chart of the mean ratio, then one for each instance.
/// The series are over the same instances.
void add_progress_charts(Element parent, const std::vector<const Series*>& lines);

/// An entrant's instances against its budgets.
void add_heat_map(Element parent, std::span<const Series> entrant);

}  // namespace truce
