// The unit of search: a colour for every row and column, with the diagonals left open.
//
// A square whose row and column are both white is a white candidate, and one whose row and column
// are both black is a black candidate. No other square can hold a queen.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>

namespace exact {

inline constexpr int kMaxSize = 32;

/// A set of rows and columns: row r is bit r, and column c is bit kMaxSize + c.
using Lines = std::uint64_t;

/// The white rows and the white columns. All the others are black.
using Pair = Lines;

constexpr Lines row_bit(int row) { return Lines{1} << row; }
constexpr Lines col_bit(int col) { return Lines{1} << (kMaxSize + col); }
constexpr Lines lines_through(int row, int col) { return row_bit(row) | col_bit(col); }

/// The rows, or the columns, from `first` up to but not including `last`.
constexpr Lines rows_between(int first, int last) { return row_bit(last) - row_bit(first); }
constexpr Lines cols_between(int first, int last) { return rows_between(first, last) << kMaxSize; }
constexpr Lines whole_board(int n) { return rows_between(0, n) | cols_between(0, n); }

constexpr Lines cols_of(Lines lines) { return lines & cols_between(0, kMaxSize); }
constexpr bool contains(Lines whole, Lines part) { return (part & ~whole) == 0; }

/// Calls `visit` with the bit number of each line.
constexpr void for_each_line(Lines lines, auto visit) {
  for (; lines != 0; lines &= lines - 1) visit(std::countr_zero(lines));
}

/// How many squares lie in both a row and a column of the set.
constexpr int squares_in(Lines lines) {
  const int cols = std::popcount(cols_of(lines));
  return (std::popcount(lines) - cols) * cols;
}

/// A number for each army.
struct ByArmy {
  int white = 0;
  int black = 0;
};

constexpr ByArmy candidates(int n, Pair pair) {
  return {squares_in(pair), squares_in(whole_board(n) & ~pair)};
}

/// Called every few microseconds. It ends a search by throwing, so that a search cut short can
/// never be taken for one that found nothing.
using Checkpoint = std::function<void()>;

}  // namespace exact
