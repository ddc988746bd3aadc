#include <benchmark/benchmark.h>

#include "verifier/formats/board_reader.hpp"
#include "verifier/problem.hpp"

namespace truce {
namespace {

/// Two triangles at peace, with about as many queens as half a record board.
Board two_triangles(int n) {
  Board queens;
  for (int row = 0; row < n / 2; ++row) {
    for (int col = row + 1; row + col < n - 1 && col < n / 2; ++col) {
      queens.push_back({row, col, 0});
      queens.push_back({n - 1 - row, n - 1 - col, 1});
    }
  }
  return queens;
}

void verify_board(benchmark::State& state) {
  const Shape shape{static_cast<int>(state.range(0)), 2};
  const Board queens = two_triangles(shape.n);
  for ([[maybe_unused]] auto round : state) {
    if (!kPeaceable.check(shape, queens, {}).valid()) state.SkipWithError("the board is invalid");
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(queens));
}
BENCHMARK(verify_board)->Arg(30)->Arg(256)->Arg(kMaxN)->Unit(benchmark::kMicrosecond);

void read_grid(benchmark::State& state) {
  const Shape shape{static_cast<int>(state.range(0)), 2};
  Text text;
  kPeaceable.print(shape, two_triangles(shape.n), text.content);
  for ([[maybe_unused]] auto round : state) {
    read_boards(text, kPeaceable, [](TextBoard board) { benchmark::DoNotOptimize(board); });
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(text.content));
}
BENCHMARK(read_grid)->Arg(30)->Arg(kMaxN)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace truce
