#include "verifier/board.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace truce {

std::string square_name(const Piece& piece) { return fmt::format("({},{})", piece.row, piece.col); }

std::string army_name(const Shape& shape, int kind) {
  if (shape.kinds > 2) return fmt::format("army {}", kind);
  return kind == 0 ? "white" : "black";
}

Verdict reject_stray(const Shape& shape, const Piece& piece) {
  if (!shape.has_square(piece)) {
    return {0, fmt::format("{0} is off the {1} x {1} board", square_name(piece), shape.n), {piece}};
  }
  return {0,
          fmt::format("{} has unknown kind {}; kinds run from 0 to {}", square_name(piece),
                      piece.kind, shape.kinds - 1),
          {piece}};
}

Board filled_cells(int n, Clues grid) {
  Board cells;
  cells.reserve(grid.size());
  for (int i = 0; const std::uint8_t digit : grid) {
    if (digit != 0) cells.push_back({i / n, i % n, digit - 1});
    ++i;
  }
  return cells;
}

void trim_armies(const Shape& shape, Board& board) {
  std::vector<std::size_t> sizes(shape.kinds);
  for (const Piece& queen : board) ++sizes.at(queen.kind);
  const std::size_t smallest = std::ranges::min(sizes);
  std::ranges::fill(sizes, 0);
  std::erase_if(board, [&](const Piece& queen) { return ++sizes[queen.kind] > smallest; });
}

}  // namespace truce
