#pragma once

#include "reports/analysis/standings.hpp"
#include "reports/views/html/blocks.hpp"

namespace truce {

/// For each instance, the best board or the longest list of solutions; of equals, the earliest in
/// `ranked`. Returns the name of each board's figure, by the id of its instance.
std::map<std::string, std::string> add_boards(Element parent, Figures& figures,
                                              const std::vector<const Series*>& ranked);

/// The board that made a trial a wrong answer, if there is one to draw.
void add_wrong_board(Element parent, Figures& figures, const Result& result,
                     const SavedTrial& trial);

}  // namespace truce
