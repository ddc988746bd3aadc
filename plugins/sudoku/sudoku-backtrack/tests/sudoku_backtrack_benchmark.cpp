// Puzzles a second for the bare solver: no worker, no verifier and no text.
//
//   sudoku_backtrack_benchmark [FILE...]
//
// Times the first 100,000 9 x 9 puzzles of each file, one a line. The default is the suite
// `sudoku`.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <fstream>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "plugins/sudoku/common/tests/local_solver.hpp"

namespace truce::sudoku {
namespace {

using Puzzles = std::vector<std::vector<truce_piece>>;

Puzzles read_puzzles(const std::string& path) {
  Puzzles puzzles;
  std::ifstream file(path);
  for (std::string word; puzzles.size() < 100'000 && file >> word;) {
    if (word.size() == 81) puzzles.push_back(clues_of(word));
  }
  return puzzles;
}

void solve_all(benchmark::State& state, const Puzzles& puzzles, int goal) {
  std::int64_t solved = 0;
  LocalHost host(truce_entry, [&](std::span<const truce_piece>) { return ++solved != 0; });
  while (state.KeepRunning()) {
    for (const auto& clues : puzzles) host.solve(task_for(9, clues, goal, 2));
  }
  state.SetItemsProcessed(solved);
}

}  // namespace
}  // namespace truce::sudoku

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered.
int main(int argc, char** argv) {
  using truce::sudoku::solve_all;
  benchmark::Initialize(&argc, argv);
  std::vector<std::string> paths(argv + 1, argv + argc);
  if (paths.empty()) paths.emplace_back(SUDOKU_SUITE);
  for (const std::string& path : paths) {
    const auto puzzles = truce::sudoku::read_puzzles(path);
    if (puzzles.empty()) {
      std::cerr << path << ": no 9 x 9 puzzle could be read\n";
      return 2;
    }
    const std::string name = path.substr(path.rfind('/') + 1);
    benchmark::RegisterBenchmark(("solve/" + name).c_str(), solve_all, puzzles, TRUCE_BEST);
    benchmark::RegisterBenchmark(("show_unique/" + name).c_str(), solve_all, puzzles, TRUCE_COUNT);
  }
  benchmark::RunSpecifiedBenchmarks();
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
