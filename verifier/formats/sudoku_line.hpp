// A whole Sudoku on one line, perhaps among other fields, as in "name,puzzle,solution".
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace truce {

inline bool is_sudoku_side(std::size_t side) { return side == 4 || side == 9; }

std::string wrong_sudoku_size(std::size_t cells);

/// Sets `digits`, with 0 for a blank, from the first field that resembles a puzzle. Returns false
/// if none does, and throws an InputError without a place if that field cannot be read.
bool read_sudoku_line(std::string_view line, std::vector<std::uint8_t>& digits);

}  // namespace truce
