// Sudoku by bit-parallel propagation and backtracking. Start reading at search.cpp.
#include <truce/solver.hpp>
#include <truce/vectors.hpp>

#include "../common/answers.hpp"
#include "search.hpp"

namespace truce::sudoku {
namespace {

constexpr truce_option kOptions[] = {kVectorBitsOption, {}};

void solve(const truce_task& task, Host host) {
  // Chosen once a trial, which may hold millions of puzzles.
  static const auto widest_search =
      with_widest_vectors(host, [](auto bits) { return &search<bits>; });
  Answers answers(task, host);
  widest_search(task, answers);
  answers.finish();
}

}  // namespace
}  // namespace truce::sudoku

const truce_plugin truce_entry = truce::make_plugin<truce::sudoku::is_sudoku, truce::sudoku::solve>(
    "sudoku-backtrack", "Sudoku by bit-parallel propagation and backtracking",
    truce::sudoku::kOptions);
