// Boards of queens as text grids: reading them as people publish them, and writing them.
#pragma once

#include <algorithm>
#include <functional>

#include "support/text.hpp"
#include "verifier/board.hpp"
#include "verifier/formats/grid_line.hpp"

namespace truce {

/// A square of symbols, in reading order, with '.' for an empty square.
struct Grid {
  int n = 0;
  std::size_t line = 0;
  std::string cells;

  /// The different symbols of the queens, sorted.
  std::string symbols() const;

  template <typename KindOf>
  Board pieces(KindOf kind_of) const {
    Board board;
    board.reserve(cells.size() - std::ranges::count(cells, '.'));
    for (int row = 0; row < n; ++row) {
      for (int col = 0; col < n; ++col) {
        const char symbol = cells[(row * n) + col];
        if (symbol != '.') board.push_back({row, col, static_cast<int>(kind_of(symbol))});
      }
    }
    return board;
  }
};

/// Hands each grid of a text to `sink`, passing over titles and remarks. Telling rows from remarks
/// is guesswork, but a grid must be square, so a wrong guess is an InputError and not a misreading.
void read_grids(const Text& text, const std::function<void(const Grid&)>& sink);

/// Appends a bare grid. Pieces that the shape does not admit are left out.
void write_grid(const Shape& shape, BoardView board, std::string_view symbols, std::string& out);

/// A numbered grid with the culprits in brackets. Of a large board, the part around them.
std::string draw_fault(const Shape& shape, BoardView board, std::string_view symbols,
                       BoardView culprits);

}  // namespace truce
