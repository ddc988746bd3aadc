// The board that --start hands to a solver.
#pragma once

#include "verifier/problem.hpp"

namespace truce {

inline constexpr const char* kStartHelp = "A board for the solver to improve";

/// The text's only board. It is an InputError unless that is a valid board for the task.
Board read_start_board(const Text& text, const Task& task);

}  // namespace truce
