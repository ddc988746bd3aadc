// N-Queens: n queens, no two on a line.
#include <fmt/format.h>

#include <algorithm>

#include "verifier/formats/grid_writer.hpp"
#include "verifier/problem.hpp"
#include "verifier/problems/queen_lines.hpp"

namespace truce {
namespace {

/// A solution is written as its column in each row, so lists stop where these digits do.
constexpr std::string_view kColumns = "0123456789abcdefghijklmnopqrstuv";

Verdict check_nqueens(const Shape& shape, BoardView queens, Clues /*clues*/) {
  for (const Piece& queen : queens) {
    if (!shape.admits(queen)) return reject_stray(shape, queen);
  }
  if (const auto clash = find_clash(shape, queens, [](auto&, auto&) { return true; })) {
    const auto& [a, b, line] = *clash;
    if (a == b) return {0, fmt::format("{} is used twice", square_name(a)), {a}};
    return {
        0, fmt::format("queens {} and {} share {}", square_name(a), square_name(b), line), {a, b}};
  }
  if (std::ssize(queens) != shape.n) {
    return {0, fmt::format("{} queens, where {} are needed", queens.size(), shape.n)};
  }
  return {1};
}

std::string nqueens_objection(const Shape& shape, Goal goal) {
  if (shape.kinds != 1) return "N-Queens has one kind of queen";
  if (shape.torus) return "N-Queens is played on a flat board";
  if (goal != Goal::best && shape.n > std::ssize(kColumns)) {
    return fmt::format("boards are listed and counted up to n = {}", kColumns.size());
  }
  return {};
}

void write_columns(const Shape& shape, BoardView queens, std::string& line) {
  line.resize(shape.n);
  for (const Piece& queen : queens) line[queen.row] = kColumns[queen.col];
}

Board read_columns(const Shape& /*shape*/, std::string_view line) {
  Board queens;
  for (const char column : line) {
    queens.push_back({static_cast<int>(queens.size()), static_cast<int>(kColumns.find(column))});
  }
  return queens;
}

}  // namespace

constinit const Problem kNQueens = {
    .id = ProblemId::nqueens,
    .name = "nqueens",
    .symbols = "Q",
    .kinds = [](int /*n*/) { return 1; },
    .objection = nqueens_objection,
    .check = check_nqueens,
    .print = [](const Shape& shape, BoardView queens,
                std::string& out) { write_grid(shape, queens, "Q", out); },
    .notation = {write_columns, read_columns},
};

}  // namespace truce
