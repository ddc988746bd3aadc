// N-Queens as the column of each row's queen, from 0 or from 1: "[1, 3, 0, 2]" or "2 4 1 3".
#pragma once

#include "verifier/formats/grid_reader.hpp"

namespace truce {

/// Reads the lines at the front that hold as many numbers as the first. If those are a table,
/// they are counted in `rows`. With `alone`, a line must plainly be a list whatever follows it.
Block read_column_lists(Lines lines, bool alone);

}  // namespace truce
