// Grids, with a row on each line: bare or framed, labelled or not, or from a spreadsheet.
#pragma once

#include <vector>

#include "verifier/formats/line.hpp"
#include "verifier/problem.hpp"

namespace truce {

/// What the lines at the front of a text turned out to be.
struct Block {
  std::size_t lines = 0;  ///< how many were read: none if they are no board, or damaged
  std::vector<TextBoard> boards;
  bool waits = false;    ///< only further lines can tell
  std::size_t rows = 0;  ///< the sound rows of a damaged board, or those of a table
  std::size_t fault_line = 0;
  std::string fault;  ///< empty unless they resemble a board and cannot be read
};

/// With `more`, other lines may follow, and a board is read as soon as it is square.
Block read_grid(Lines lines, const Problem& problem, bool more);

}  // namespace truce
