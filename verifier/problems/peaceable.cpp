// Peaceable queens: equal armies, no two of which share a line. The value is one army's size.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "verifier/formats/grid_writer.hpp"
#include "verifier/problem.hpp"
#include "verifier/problems/queen_lines.hpp"

namespace truce {
namespace {

constexpr std::string_view kSymbols = "WBRGYCMKADEFHJLNPSTUVXZ";

/// A queen on a square that is already taken. Bucketing by row avoids an n x n table.
const Piece* find_repeat(int n, BoardView queens) {
  std::vector<std::uint32_t> row_ends(n + 1);
  for (const Piece& queen : queens) ++row_ends[queen.row + 1];
  std::partial_sum(row_ends.begin(), row_ends.end(), row_ends.begin());
  std::vector<std::uint32_t> by_row(queens.size());
  for (std::uint32_t i = 0; i < queens.size(); ++i) by_row[row_ends[queens[i].row]++] = i;

  std::vector<int> last_row_in_col(n, -1);
  for (const std::uint32_t i : by_row) {
    const Piece& queen = queens[i];
    if (std::exchange(last_row_in_col[queen.col], queen.row) == queen.row) return &queen;
  }
  return nullptr;
}

Verdict check_peaceable(const Shape& shape, BoardView queens, Clues /*clues*/) {
  std::vector<std::int64_t> sizes(shape.kinds);
  for (const Piece& queen : queens) {
    if (!shape.admits(queen)) return reject_stray(shape, queen);
    ++sizes[queen.kind];
  }
  if (const Piece* repeat = find_repeat(shape.n, queens)) {
    return {0, fmt::format("{} is used twice", square_name(*repeat)), {*repeat}};
  }
  const auto enemies = [](const Piece& a, const Piece& b) { return a.kind != b.kind; };
  if (auto clash = find_clash(shape, queens, enemies)) {
    auto& [a, b, line] = *clash;
    if (a.kind > b.kind) std::swap(a, b);
    return {0,
            fmt::format("{} {} and {} {} share {}", army_name(shape, a.kind), square_name(a),
                        army_name(shape, b.kind), square_name(b), line),
            {a, b}};
  }
  if (std::ranges::min(sizes) != std::ranges::max(sizes)) {
    std::vector<std::string> counts;
    counts.reserve(shape.kinds);
    for (int kind = 0; kind < shape.kinds; ++kind) {
      counts.push_back(fmt::format("{} has {}", army_name(shape, kind), sizes[kind]));
    }
    return {0, fmt::format("unequal armies: {}", fmt::join(counts, ", ")), {}, true};
  }
  return {sizes[0]};
}

std::string peaceable_objection(const Shape& shape, Goal /*goal*/) {
  if (shape.kinds >= 2 && shape.kinds <= std::ssize(kSymbols)) return {};
  return fmt::format("there must be 2 to {} armies, not {}", kSymbols.size(), shape.kinds);
}

}  // namespace

constinit const Problem kPeaceable = {
    .id = ProblemId::peaceable,
    .name = "peaceable",
    .symbols = kSymbols,
    .best = TaskKind::optimise,
    .kinds = [](int /*n*/) { return 2; },
    .objection = peaceable_objection,
    .check = check_peaceable,
    .print = [](const Shape& shape, BoardView queens,
                std::string& out) { write_grid(shape, queens, kSymbols, out); },
};

}  // namespace truce
