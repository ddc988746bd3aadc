#pragma once

#include "reports/views/html/markup.hpp"
#include "verifier/problem.hpp"

namespace truce {

/// Adds an SVG picture of a board, which may be invalid, and returns it. Culprits are ringed, and
/// the line that two of them share is drawn. More than two armies get a key.
Element add_board_picture(Element parent, const Problem& problem, const Shape& shape,
                          BoardView board, BoardView culprits = {}, Clues clues = {});

/// The same, as a file of its own.
std::string board_svg(const Problem& problem, const Shape& shape, BoardView board,
                      BoardView culprits);

}  // namespace truce
