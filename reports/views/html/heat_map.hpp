#pragma once

#include "reports/analysis/standings.hpp"
#include "reports/views/html/markup.hpp"

namespace truce {

/// An entrant's instances against its budgets, after the budget that is advised for each.
void add_heat_map(Element parent, std::span<const Series> entrant);

}  // namespace truce
