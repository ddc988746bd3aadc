// Sudoku grids as people save them: one a line, or a row a line, with titles, rules and columns of
// other data around them. A blank is '.', '0', '_', '-', '*' or 'x'.
#pragma once

#include <functional>

#include "support/text.hpp"
#include "verifier/board.hpp"

namespace truce {

using SudokuSink = std::function<void(std::size_t line, int n, Clues grid)>;

/// Hands each grid to `sink`. Throws InputError at a line that is a damaged grid or row.
void read_sudoku_grids(const Text& text, const SudokuSink& sink);

}  // namespace truce
