#pragma once

#include <truce/plugin.h>

#include "../common/answers.hpp"

namespace truce::sudoku {

/// Gives `answers` the puzzle's solutions until it wants no more. Compiled for each vector width.
template <int Bits>
void search(const truce_task& puzzle, Answers& answers);

}  // namespace truce::sudoku
