#pragma once

#include "reports/analysis/log/history.hpp"
#include "reports/views/html/blocks.hpp"

namespace truce {

/// The experiments in order: the best so far, charts of score and time, and the log with its notes.
/// Returns the section's title.
std::string add_history(Element parent, Figures& figures, const History& history);

}  // namespace truce
