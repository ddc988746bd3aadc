#pragma once

#include "reports/analysis/standings.hpp"
#include "reports/views/html/markup.hpp"

namespace truce {

/// For each instance, the best board or the list of solutions that the highest of `ranked` found.
void add_boards(Element parent, const std::vector<const Series*>& ranked);

/// The board that made a trial a wrong answer, if there is one to draw.
void add_wrong_board(Element parent, const Result& result, const SavedTrial& trial);

}  // namespace truce
