// Sudoku as graph colouring.
//
// The empty cells are the vertices, two are joined if they share a row, column or box, and the
// digits are the colours. A clue is not a vertex: it forbids its colour to the cells that it sees.
// A vertex is named by its cell, row x n + col.
#pragma once

#include <truce/plugin.h>

#include <array>
#include <span>

#include "answers.hpp"
#include "cell_set.hpp"

namespace truce::sudoku {

inline constexpr int kMaxCells = kMaxSize * kMaxSize;

/// A set of vertices for each colour.
using SetsByColour = std::array<CellSet, kMaxSize>;

/// For each cell, the others in its row, column and box. `order` is the side of a box.
constexpr std::array<CellSet, kMaxCells> peers_in_grid(int order) {
  const int n = order * order;
  const auto box = [&](int cell) { return (cell / n / order * order) + (cell % n / order); };
  std::array<CellSet, kMaxCells> peers{};
  for (int a = 0; a < n * n; ++a) {
    for (int b = 0; b < n * n; ++b) {
      if (a != b && (a / n == b / n || a % n == b % n || box(a) == box(b))) peers[a] |= only(b);
    }
  }
  return peers;
}

class Graph {
 public:
  explicit Graph(const truce_task& puzzle)
      : n_(puzzle.n),
        clues_(puzzle.givens, puzzle.given_count),
        peers_(n_ == kMaxSize ? kLargePeers : kSmallPeers),
        vertices_(only(n_ * n_) - 1) {
    for (const truce_piece& clue : clues_) vertices_ &= ~only(cell_of(clue));
    for (int colour = 0; colour < n_; ++colour) allowed_[colour] = vertices_;
    for (const truce_piece& clue : clues_) allowed_[clue.kind] &= ~peers_[cell_of(clue)];
  }

  [[nodiscard]] int colours() const { return n_; }
  [[nodiscard]] CellSet vertices() const { return vertices_; }
  [[nodiscard]] CellSet neighbours(int vertex) const { return peers_[vertex] & vertices_; }

  /// The vertices to which the clues allow each colour.
  [[nodiscard]] const SetsByColour& allowed() const { return allowed_; }

  /// The clues and a colouring of every vertex as pieces, which last until the next call.
  std::span<const truce_piece> board(const SetsByColour& colouring) {
    for (const truce_piece& clue : clues_) board_[cell_of(clue)] = clue;
    for (int colour = 0; colour < n_; ++colour) {
      for_each_cell(colouring[colour],
                    [&](int cell) { board_[cell] = {cell / n_, cell % n_, colour}; });
    }
    return std::span(board_).first(n_ * n_);
  }

 private:
  static constexpr auto kSmallPeers = peers_in_grid(2);
  static constexpr auto kLargePeers = peers_in_grid(3);

  [[nodiscard]] int cell_of(const truce_piece& clue) const { return (clue.row * n_) + clue.col; }

  int n_;
  std::span<const truce_piece> clues_;
  std::span<const CellSet> peers_;
  CellSet vertices_;
  SetsByColour allowed_{};
  std::array<truce_piece, kMaxCells> board_;
};

}  // namespace truce::sudoku
