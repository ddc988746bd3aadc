// Calls the Sudoku plugin that a test or tool is linked with, in process, on a line of text.
#pragma once

#include <truce/plugin.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plugins/sdk/tests/local_host.hpp"

namespace truce::sudoku {

/// The side of a puzzle that is written as one character a cell.
inline int side_of(std::string_view puzzle) { return puzzle.size() == 16 ? 4 : 9; }

/// Anything but a digit from 1 up is a blank.
inline std::vector<truce_piece> clues_of(std::string_view puzzle) {
  const int n = side_of(puzzle);
  std::vector<truce_piece> clues;
  for (int cell = 0; cell < n * n; ++cell) {
    const int digit = puzzle[cell] - '1';
    if (digit >= 0 && digit < n) clues.push_back({cell / n, cell % n, digit});
  }
  return clues;
}

inline truce_task task_for(int n, std::span<const truce_piece> clues, int goal,
                           std::uint64_t max_solutions) {
  return {.size = sizeof(truce_task),
          .problem = TRUCE_SUDOKU,
          .goal = goal,
          .n = n,
          .kinds = n,
          .threads = 1,
          .given_count = static_cast<std::uint32_t>(clues.size()),
          .givens = clues.data(),
          .max_solutions = max_solutions};
}

struct Outcome {
  std::vector<std::string> solutions;
  decltype(LocalHost::reported) reported;
};

struct Request {
  int goal = TRUCE_BEST;
  std::uint64_t max_solutions = 0;
  std::uint64_t seed = 0;
  bool stop_at_first_board = false;  ///< as if the time ran out then
};

inline Outcome solve_locally(std::string_view puzzle, const Request& request = {}) {
  const int n = side_of(puzzle);
  Outcome outcome;
  LocalHost host(truce_entry, [&](std::span<const truce_piece> board) {
    std::string& text = outcome.solutions.emplace_back(puzzle.size(), '.');
    for (const auto [row, col, digit] : board) text.at((row * n) + col) = '1' + digit;
    return !request.stop_at_first_board;
  });
  const std::vector<truce_piece> clues = clues_of(puzzle);
  truce_task task = task_for(n, clues, request.goal, request.max_solutions);
  task.seed = request.seed;
  host.solve(task);
  outcome.reported = std::move(host.reported);
  return outcome;
}

}  // namespace truce::sudoku
