// Label lines, not squares.
//
// Give every row, column, diagonal and anti-diagonal to one army. A square holds a queen when its
// four lines agree. Every labelling is a legal board, and every optimal board comes from one.
#pragma once

#include <truce/plugin.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace truce {

using Army = std::uint8_t;
inline constexpr Army kWhite = 0;
inline constexpr Army kBlack = 1;

/// The army of each line. On a torus, label lines i and i + n of a diagonal family alike.
struct Labelling {
  explicit Labelling(int size, Army army = kWhite)
      : n(size),
        rows(size, army),
        cols(size, army),
        diagonals((2 * size) - 1, army),
        anti_diagonals((2 * size) - 1, army) {}

  /// Gives each queen of a legal board its four lines, so that the labels allow at least that
  /// board.
  void claim_lines(std::span<const truce_piece> queens, bool torus = false) {
    const auto claim = [&](std::vector<Army>& family, int line, Army army) {
      family[line] = army;
      if (torus && line != n - 1) family[line < n ? line + n : line - n] = army;
    };
    for (const auto [row, col, kind] : queens) {
      const auto army = static_cast<Army>(kind);
      rows[row] = cols[col] = army;
      claim(diagonals, col - row + n - 1, army);
      claim(anti_diagonals, row + col, army);
    }
  }

  /// The queens that the labels allow, with every army cut down to the smallest.
  [[nodiscard]] std::vector<truce_piece> board(int armies = 2) const {
    std::vector<std::size_t> sizes(armies);
    for_each_queen([&](int, int, Army army) { ++sizes[army]; });
    const std::size_t size = std::ranges::min(sizes);

    std::vector<truce_piece> queens;
    queens.reserve(size * armies);
    std::ranges::fill(sizes, 0);
    for_each_queen([&](int row, int col, Army army) {
      if (sizes[army]++ < size) queens.push_back({row, col, army});
    });
    return queens;
  }

  /// Calls `visit(row, col, army)` for each square whose four lines agree.
  template <typename Visit>
  void for_each_queen(Visit visit) const {
    for (int row = 0; row < n; ++row) {
      const Army army = rows[row];
      for (int col = 0; col < n; ++col) {
        const int dissent = (cols[col] ^ army) | (diagonals[col - row + n - 1] ^ army) |
                            (anti_diagonals[row + col] ^ army);
        if (dissent == 0) visit(row, col, army);
      }
    }
  }

  int n;
  std::vector<Army> rows;
  std::vector<Army> cols;
  std::vector<Army> diagonals;       ///< by col - row + n - 1
  std::vector<Army> anti_diagonals;  ///< by row + col
};

}  // namespace truce
