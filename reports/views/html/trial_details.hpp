// The parts of the page that are about single trials.
#pragma once

#include "reports/analysis/standings.hpp"
#include "reports/views/html/blocks.hpp"

namespace truce {

/// A card for each failed trial: its cause, output and bad board, and the command that reruns it.
void add_failures(Element page, Figures& figures, const std::vector<const Result*>& results);

/// What the solvers printed in the other trials.
void add_outputs(Element page, const std::vector<const Result*>& results);

}  // namespace truce
