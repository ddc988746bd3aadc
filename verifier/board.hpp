// Boards, and what a judge says of one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace truce {

inline constexpr int kMaxN = 4096;

/// A queen of one army, or a Sudoku digit less one. Until it is checked, any field may be wild.
struct Piece {
  std::int32_t row = 0;
  std::int32_t col = 0;
  std::int32_t kind = 0;

  bool operator==(const Piece&) const = default;
};

using Board = std::vector<Piece>;
using BoardView = std::span<const Piece>;

/// The empty board, and how many kinds of piece go on it.
struct Shape {
  int n = 0;
  int kinds = 0;
  bool torus = false;

  bool operator==(const Shape&) const = default;

  std::size_t squares() const { return static_cast<std::size_t>(n) * n; }
  std::size_t square(const Piece& piece) const { return (piece.row * std::size_t(n)) + piece.col; }
  bool has_square(const Piece& piece) const {
    return piece.row >= 0 && piece.row < n && piece.col >= 0 && piece.col < n;
  }
  bool admits(const Piece& piece) const {
    return has_square(piece) && piece.kind >= 0 && piece.kind < kinds;
  }
};

/// A puzzle: for each square in reading order, 0 if it is blank and else its kind + 1.
/// Empty where a problem has no clues.
using Clues = std::span<const std::uint8_t>;

/// Puzzles of one size, end to end.
struct Puzzles {
  int n = 0;
  std::vector<std::uint8_t> cells;
  std::string summary;  ///< of the reading, if any line of their file was passed over

  std::size_t size() const { return cells.size() / Shape{n}.squares(); }
  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(cells.data()), cells.size()};
  }
  Clues operator[](std::size_t index) const {
    const std::size_t squares = Shape{n}.squares();
    return Clues(cells).subspan(index * squares, squares);
  }
};

struct Verdict {
  std::int64_t value = 0;
  std::string fault;          ///< the rule that was broken, and where; empty for a valid board
  Board culprits;             ///< the pieces that the fault names
  bool only_unequal = false;  ///< whether trimming the armies would make the board valid

  bool valid() const { return fault.empty(); }
};

/// The verdict on a piece that `shape` does not admit.
Verdict reject_stray(const Shape& shape, const Piece& piece);

/// "(3,4)"
std::string square_name(const Piece& piece);

/// "white", "black" or, among more than two, "army 2"
std::string army_name(const Shape& shape, int kind);

/// The digits of an n x n grid as pieces.
Board filled_cells(int n, Clues grid);

/// Drops queens from the larger armies until all are as small as the smallest.
void trim_armies(const Shape& shape, Board& board);

}  // namespace truce
