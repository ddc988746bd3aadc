// The board that --start hands to a solver.
#pragma once

#include "verifier/problem.hpp"

namespace truce {

inline constexpr const char* kStartHelp = "A board for the solver to improve";

/// The file's only board. It is an InputError unless that is a valid board for the task.
Board read_start_board(const std::string& file, const Task& task);

}  // namespace truce
