#pragma once

#include "reports/analysis/standings.hpp"

namespace truce {

/// One self-contained HTML file, with no script, for the series of any results.
std::string html_report(std::span<const Series> all);

}  // namespace truce
