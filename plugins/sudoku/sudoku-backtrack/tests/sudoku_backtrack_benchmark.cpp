// Puzzles a second for the bare solver: no worker, no verifier and no text.
//
//   sudoku_backtrack_benchmark [FILE...]
//
// Times the first 100,000 puzzles of each file, or else the instances of the suite `sudoku`.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "instances/catalogue.hpp"
#include "plugins/sudoku/common/local_solver.hpp"
#include "support/text.hpp"

namespace truce::sudoku {
namespace {

constexpr std::size_t kMostPuzzles = 100'000;

std::vector<std::vector<truce_piece>> as_pieces(const Puzzles& puzzles) {
  std::vector<std::vector<truce_piece>> pieces;
  for (std::size_t i = 0; i < std::min(puzzles.size(), kMostPuzzles); ++i) {
    std::string text;
    for (const std::uint8_t digit : puzzles[i]) text += static_cast<char>('0' + digit);
    pieces.push_back(clues_of(text));
  }
  return pieces;
}

void solve_all(benchmark::State& state, const Puzzles& puzzles, int goal) {
  const auto all_clues = as_pieces(puzzles);
  std::int64_t solved = 0;
  LocalHost host(truce_entry, [&](std::span<const truce_piece>) { return ++solved != 0; });
  while (state.KeepRunning()) {
    for (const auto& clues : all_clues) host.solve(task_for(puzzles.n, clues, goal, 2));
  }
  state.SetItemsProcessed(solved);
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered.
void add_benchmarks(const std::string& name, const Puzzles& puzzles) {
  benchmark::RegisterBenchmark(("solve/" + name).c_str(), solve_all, puzzles, TRUCE_BEST);
  benchmark::RegisterBenchmark(("show_unique/" + name).c_str(), solve_all, puzzles, TRUCE_COUNT);
}

void run(std::span<char*> files) {
  for (const std::filesystem::path file : files) {
    add_benchmarks(file.stem(), kSudoku.read_puzzles(read_text(file)));
  }
  if (files.empty()) {
    for (const Instance& instance : builtin_suite("sudoku").instances) {
      add_benchmarks(instance.id, *instance.task.puzzles);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace truce::sudoku

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  truce::sudoku::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
